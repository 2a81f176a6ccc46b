"""The game in the terminal, with typed moves. A streak is a stretch of cells along one line."""

import re
from collections.abc import Sequence

from cluegrid import Nonogram, PuzzleError, Status
from cluegrid._cli import console, progress
from cluegrid._cli.arguments import Cell
from cluegrid._cli.names import colors_by_number
from cluegrid._cli.nonogram.session import EMPTY, RefusedError, Session

_MARKING_HELP = """\
fill ROW CELL [ROW CELL]    fill a cell, or all cells from one to another: fill 2 1 2 4
cross ROW CELL [ROW CELL]   mark cells as empty
color N                     fill with colour N; the clue 3:2 is a run of 3 in colour 2"""
_OTHER_HELP = """\
explain                     get a hint, which costs nothing
save, new, help, quit       save the game, start another, show this list, or leave
Rows count from the top and a row's cells from the left, both from 1."""
_JUDGED_HELP = f"""\
{_MARKING_HELP}
uncover                     give a cell away, which counts as one mistake
{_OTHER_HELP}
Short commands: f fill, x cross, u uncover, e explain, s save, n new, ? help, q quit
Signs: _ unmarked  # filled  . empty  * finished run
       ! mistake  h uncovered  ? not judged in time"""
_FREE_HELP = f"""\
{_MARKING_HELP}
erase ROW CELL [ROW CELL]   take the marks off cells
undo, redo                  take back a move, or make it again
{_OTHER_HELP}
Short commands: f fill, x cross, z undo, y redo, e explain, s save, n new, ? help, q quit
Signs: _ unmarked  # filled  . empty  * finished run  ! line that breaks its clue"""

_ALIASES = {
    "f": "fill",
    "x": "cross",
    "c": "cross",
    "colour": "color",
    "u": "uncover",
    # In the window, the key for uncovering is h, for "hint".
    "h": "uncover",
    "hint": "uncover",
    "z": "undo",
    "y": "redo",
    "e": "explain",
    "s": "save",
    "n": "new",
    "?": "help",
    "q": "quit",
}


class MistypedError(Exception):
    """A line is not a valid command. The terminal prints `Error: ` and then the message."""


def play(session: Session) -> None:
    with progress.showing("drawing the board"):
        print(_help(session), _board(session), sep="\n\n")
    for line in console.typed_lines("> ", lambda: session.has_unsaved_work):
        words = line.lower().replace(",", " ").split()
        if not words:
            print(_board(session))
            continue
        command = _ALIASES.get(words[0], words[0])
        try:
            if command == "quit":
                _ask_before_dropping(session)
                return
            with progress.showing(f"working on {command}"):
                print(_answer(session, command, _parse_numbers(words[1:])))
        except RefusedError as refusal:
            print(refusal)
        except (MistypedError, PuzzleError) as error:
            print(f"Error: {error}.")


def _parse_numbers(words: list[str]) -> list[int] | None:
    """Return the words as numbers, or None if any of them is not a number."""
    if all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        return [int(word) for word in words]
    return None


def _answer(session: Session, command: str, numbers: list[int] | None) -> str:
    """Carry out a command, and return the text to print."""
    colors = {"fill": session.color, "cross": EMPTY, "erase": None}
    if command in colors:
        return _mark(session, _streak(session, numbers), colors[command])
    match command, numbers:
        case "color", [color]:
            return _pick_color(session, color)
        case "explain", []:
            return _explain(session)
        case "save", []:
            return session.save()
        case "help", []:
            return _help(session)
        case "uncover", []:
            session.uncover()
        case "undo", []:
            session.undo()
        case "redo", []:
            session.redo()
        case "new", []:
            _ask_before_dropping(session)
            session.new_game()
        case _:
            raise MistypedError("that is not a command; type help for the list")
    return _board(session)


def _ask_before_dropping(session: Session) -> None:
    with progress.hidden():
        if session.has_unsaved_work and not console.may_drop_game():
            raise RefusedError("The game goes on. Type save to keep it.")


def _help(session: Session) -> str:
    return _FREE_HELP if session.is_free else _JUDGED_HELP


def _mark(session: Session, cells: Sequence[Cell], color: int | None) -> str:
    before = session.game
    session.mark(cells, color)
    if session.game is not before:
        return _board(session)
    if before.status is Status.WON:
        return "The puzzle is solved."
    return "Nothing to erase." if color is None else "Already marked."


def _explain(session: Session) -> str:
    step = session.hint(colors_by_number(session.game.puzzle.palette))
    reasons = [premise.explanation for premise in step.premises]
    for consequence in step.chain:
        reasons.append(f"Under that supposition: {consequence.explanation}")
    lines = [step.explanation]
    for number, reason in enumerate(reasons, start=1):
        lines.append(f"  Reason {number}. {reason}")
    return "\n".join(lines)


def _pick_color(session: Session, color: int) -> str:
    if color not in session.colors:
        raise MistypedError(f"the colours are 1 to {session.colors[-1]}")
    session.color = color
    return f"Filling with colour {color}."


def _streak(session: Session, numbers: list[int] | None) -> Sequence[Cell]:
    """Return the cell that a typed row and place name, or all cells from one such to another.

    The numbers count from 1. Raise `MistypedError` unless they name one cell, or two on one line.
    """
    if numbers is None or len(numbers) not in (2, 4):
        raise MistypedError("give a row and a cell as numbers, or two such pairs for several cells")
    lines = session.game.topology.lines()
    rows = [line.cells for line in lines if line.axis == "row"]
    first_cell = _cell_at(rows, numbers[0], numbers[1])
    last_cell = _cell_at(rows, numbers[-2], numbers[-1])
    for line in lines:
        if first_cell in line.cells and last_cell in line.cells:
            first = line.cells.index(first_cell)
            last = line.cells.index(last_cell)
            if first <= last:
                return line.cells[first : last + 1]
            return list(reversed(line.cells[last : first + 1]))
    raise MistypedError("the two cells must be on the same line")


def _cell_at(rows: Sequence[Sequence[Cell]], row: int, place: int) -> Cell:
    """Return the cell at a place in a row. Both numbers count from 1."""
    if not 1 <= row <= len(rows):
        raise MistypedError(f"the rows are 1 to {len(rows)}")
    cells = rows[row - 1]
    if not 1 <= place <= len(cells):
        raise MistypedError(f"the cells of row {row} are 1 to {len(cells)}")
    return cells[place - 1]


def _board(session: Session) -> str:
    """Return the board as text, and below it the result if the game is won.

    Until then the count of mistakes stands there, except in free play.
    """
    game = session.game
    if game.status is Status.PLAYING:
        return f"{game}\nMistakes: {game.mistakes}" if isinstance(game, Nonogram) else str(game)
    if not isinstance(game, Nonogram):
        score = "Solved!"
    elif game.mistakes:
        score = f"Solved, with {console.counted(game.mistakes, 'mistake')}."
    else:
        score = "Perfect!"
    return f"{game}\n{score} Type new or quit."
