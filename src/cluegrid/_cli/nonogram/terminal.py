"""The game with typed moves."""

import re
from collections.abc import Sequence

from cluegrid import Nonogram, PuzzleError, Status
from cluegrid._cli import console
from cluegrid._cli.arguments import Cell
from cluegrid._cli.nonogram.session import RefusedError, Session

_HELP = """\
fill ROW CELL [ROW CELL]    fill a cell, or a streak up to the second one: fill 2 1 2 4
cross ROW CELL [ROW CELL]   say that they are empty
color N                     fill with this colour; the clue 3:2 is a 3 in colour 2
{commands}
explain                     get a free hint
save, new, help, quit       the first letter will do; x is cross
Rows count from the top and a row's cells from the left, from 1.
_ unmarked  # filled  . empty  {signs}  * finished run"""
_JUDGED_HELP = _HELP.format(
    commands="uncover                     give a cell away, for one mistake",
    signs="! mistake  h uncovered  ? not judged in time",
)
_FREE_HELP = _HELP.format(
    commands="erase ROW CELL [ROW CELL]   take their marks off\n"
    "undo, redo                  take back a move, or make it again; also z and y",
    signs="! broken line",
)

_SHORT = {name[0]: name for name in ("fill", "uncover", "explain", "save", "new", "quit")}
_SPELLINGS = {**_SHORT, "x": "cross", "c": "cross", "colour": "color", "?": "help"}
_SPELLINGS |= {"h": "uncover", "hint": "uncover"}  # the window's key, and the word behind it
_SPELLINGS |= {"z": "undo", "y": "redo"}


class MistypedError(Exception):
    """A line is no command."""


def play(session: Session) -> None:
    print(_help(session), _board(session), sep="\n\n")
    for line in console.typed_lines("> ", lambda: session.has_unsaved_work):
        name, *words = line.lower().replace(",", " ").split() or [""]
        command = _SPELLINGS.get(name, name)
        try:
            if command == "quit":
                _ask_before_dropping(session)
                return
            print(_answer(session, command, words))
        except RefusedError as refusal:
            print(refusal)
        except (MistypedError, PuzzleError) as error:
            print(f"Error: {error}.")


def _answer(session: Session, command: str, words: list[str]) -> str:
    marks = {"fill": session.color, "cross": 0, "erase": None}
    match command, _numbers(words):
        case _, numbers if command in marks:
            return _mark(session, numbers, marks[command])
        case "uncover" | "undo" | "redo", []:
            getattr(session, command)()
        case "new", []:
            _ask_before_dropping(session)
            session.deal()
        case "color", [color]:
            return _pick(session, color)
        case "explain", []:
            return _explain(session)
        case "save", []:
            return session.save()
        case "help", []:
            return _help(session)
        case _ if command:
            raise MistypedError("that is no command; type help")
    return _board(session)


def _ask_before_dropping(session: Session) -> None:
    if session.has_unsaved_work and not console.may_drop_game():
        raise RefusedError("The game goes on. Type save to keep it.")


def _help(session: Session) -> str:
    return _FREE_HELP if session.is_free else _JUDGED_HELP


def _mark(session: Session, numbers: list[int] | None, color: int | None) -> str:
    before = session.game
    session.mark(_streak(session, numbers), color)
    if session.game is not before:
        return _board(session)
    if before.status is Status.WON:
        return "The puzzle is solved."
    return "Nothing to erase." if color is None else "Already marked."


def _explain(session: Session) -> str:
    step = session.advice()
    reasons = [each.explanation for each in step.premises]
    reasons += [f"Under that supposition: {link.explanation}" for link in step.because]
    listed = (f"  Reason {number}. {reason}" for number, reason in enumerate(reasons, start=1))
    return "\n".join([step.explanation, *listed])


def _pick(session: Session, color: int) -> str:
    if color not in session.colors:
        raise MistypedError(f"the colours are 1 to {session.colors[-1]}")
    session.color = color
    return f"Filling with colour {color}."


def _numbers(words: list[str]) -> list[int] | None:
    are_numbers = all(re.fullmatch("[0-9]{1,9}", word) for word in words)
    return list(map(int, words)) if are_numbers else None


def _streak(session: Session, numbers: list[int] | None) -> Sequence[Cell]:
    if numbers is None or len(numbers) not in (2, 4):
        raise MistypedError("give a row and a cell as numbers, or two such pairs for a streak")
    lines = session.game.topology.lines()
    rows = [line.cells for line in lines if line.axis == "row"]
    start, end = _cell(rows, *numbers[:2]), _cell(rows, *numbers[-2:])
    for line in lines:
        if start in line.cells and end in line.cells:
            first, last = line.cells.index(start), line.cells.index(end)
            return line.cells[first : last + 1] or line.cells[last : first + 1][::-1]
    raise MistypedError("a streak must follow one line")


def _cell(rows: Sequence[Sequence[Cell]], row: int, place: int) -> Cell:
    if not 1 <= row <= len(rows):
        raise MistypedError(f"the rows are 1 to {len(rows)}")
    if not 1 <= place <= len(rows[row - 1]):
        raise MistypedError(f"the cells of row {row} are 1 to {len(rows[row - 1])}")
    return rows[row - 1][place - 1]


def _board(session: Session) -> str:
    game = session.game
    if not isinstance(game, Nonogram):
        return f"{game}\nSolved! Type new or quit." if game.status is Status.WON else str(game)
    if game.status is Status.PLAYING:
        return f"{game}\nMistakes: {game.mistakes}"
    plural = "" if game.mistakes == 1 else "s"
    score = f"Solved, with {game.mistakes} mistake{plural}." if game.mistakes else "Perfect!"
    return f"{game}\n{score} Type new or quit."
