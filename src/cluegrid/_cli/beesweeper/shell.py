"""Beesweeper's commands and its board. Scripts compare every word here byte for byte."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial
from random import Random
from string import ascii_uppercase

from cluegrid import Hexagon, History, Honeycomb, Minefield, Rectangle, Rules, Status, Topology
from cluegrid._cli.arguments import Cell
from cluegrid._cli.console import may_drop_game
from cluegrid.errors import IllegalMoveError, InvalidPuzzleError, UnknownCellError
from cluegrid.minesweeper import Cover

COMMANDS = """\
  NEWREC COLUMNS ROWS BEES   start a game on a rectangle
  NEWCOMB ROWS BEES          start a game on a honeycomb; ROWS is odd
  REVEAL COLUMN ROW          open a cell, such as REVEAL B 3
  MARK COLUMN ROW            put a flower on a cell
  UNMARK COLUMN ROW          take the flower back
  PRINT                      show the board
  QUIT                       leave"""

_MOST_CELLS = 4_000_000
_LAST_WORDS = {Status.WON: "Congratulations, you win!", Status.LOST: "Sorry, you lose."}


class RefusedError(Exception):
    """A command is not carried out. The text is what follows `Error! `."""


class _GameKeptError(Exception):
    """The player chose not to give up an unsaved game."""


class Shell:
    """Answers one line at a time, and remembers the game."""

    def __init__(self, seed: int | None) -> None:
        self._seed = seed
        self._games_started = 0
        self._rules = Rules.BEESWEEPER
        self._history: History[Minefield[Cell]] | None = None
        self._commands: dict[str, Callable[[list[str]], str | None]] = {
            "NEWREC": self._new_rectangle,
            "NEWCOMB": self._new_honeycomb,
            "PRINT": self._print,
            "REVEAL": partial(self._move, self._reveal),
            "MARK": partial(self._move, Minefield.flag),
            "UNMARK": partial(self._move, Minefield.unflag),
            "QUIT": self._quit,
        }

    def answer(self, line: str) -> str | None:
        """Carry out a command and return what to print, or None when it is time to leave."""
        name, *arguments = line.split() or [""]
        command = self._commands.get(name.upper()) if name.isascii() else None
        if command is None:
            return "Error! Invalid command."
        try:
            return command(arguments)
        except RefusedError as refusal:
            return f"Error! {refusal}"
        except _GameKeptError:
            return "The game goes on. Type SAVE FILE to keep it."

    def has_unsaved_game(self) -> bool:
        """Return whether saving would keep any moves. The plain shell cannot save."""
        return False

    def _ask_before_dropping(self) -> None:
        if self.has_unsaved_game() and not may_drop_game():
            raise _GameKeptError

    def _new_rectangle(self, arguments: list[str]) -> str:
        width, height, bees = map(integer, exactly(3, arguments))
        if min(width, height, bees) < 1 or bees >= width * height:
            raise RefusedError("Invalid input")
        return self._start(Rectangle(width=width, height=height), bees)

    def _new_honeycomb(self, arguments: list[str]) -> str:
        rows, bees = map(integer, exactly(2, arguments))
        try:
            honeycomb = Honeycomb(rows=rows)
        except InvalidPuzzleError:
            raise RefusedError("Honeycomb with these dimensions not possible.") from None
        return self._start(honeycomb, bees)

    def _start(self, board: Rectangle | Honeycomb | Hexagon, bees: int) -> str:
        if bees < 1:
            raise RefusedError("Invalid input")
        if bees >= board.cell_count:
            raise RefusedError("Not enough fields for bees.")
        if board.cell_count > _MOST_CELLS:
            raise _invalid(f"a board may have at most {_MOST_CELLS:,} cells")
        self._ask_before_dropping()
        self._games_started += 1
        field = Minefield.random(board, mines=bees, seed=self._game_seed(), rules=self._rules)
        return self._begin(field)

    def _begin(self, field: Minefield[Cell]) -> str:
        return self._show(History(field))

    def _game_seed(self) -> Random | None:
        return None if self._seed is None else Random(f"{self._seed}/{self._games_started}")

    def _print(self, arguments: list[str]) -> str:
        return drawn(self._looking(arguments))

    def _move(
        self, move: Callable[[Minefield[Cell], Cell], Minefield[Cell]], arguments: list[str]
    ) -> str:
        history = self._running()
        column, row = exactly(2, arguments)
        try:
            cell = cell_at(history.current.topology, integer(row) - 1, _column(column))
            return self._show(history.push(move(history.current, cell)))
        except UnknownCellError:
            raise _invalid(f"there is no cell {column.upper()} {row}") from None
        except IllegalMoveError:
            raise RefusedError("Not possible.") from None

    def _reveal(self, field: Minefield[Cell], cell: Cell) -> Minefield[Cell]:
        return field.reveal(cell)

    def _quit(self, arguments: list[str]) -> None:
        exactly(0, arguments)
        self._ask_before_dropping()

    def _running(self) -> History[Minefield[Cell]]:
        if self._history is None or self._history.current.status is not Status.PLAYING:
            raise RefusedError("No active game running.")
        return self._history

    def _looking(self, arguments: list[str]) -> Minefield[Cell]:
        """Return the running game, for a command that takes no arguments."""
        field = self._running().current
        exactly(0, arguments)
        return field

    def _show(self, history: History[Minefield[Cell]]) -> str:
        """Make `history` the game, and draw where it stands."""
        self._history, field = history, history.current
        if field.status is Status.PLAYING:
            return drawn(field)
        return f"{drawn(field)}\n{_LAST_WORDS[field.status]}"


def _invalid(cause: str) -> RefusedError:
    return RefusedError(f"Invalid arguments: {cause}")


def exactly(count: int, arguments: list[str]) -> list[str]:
    if len(arguments) != count:
        raise _invalid(f"expected {count}, got {len(arguments)}")
    return arguments


def integer(word: str) -> int:
    if not re.fullmatch("[+-]?[0-9]+", word):
        raise _invalid(f"{word!a} is not an integer")
    return int(Decimal(word))  # int() alone refuses a very long number


def _column(word: str) -> int:
    if not (word.isascii() and word.isalpha()):
        raise _invalid(f"{word!a} is not a column letter")
    return column_number(word)


_SIGNS: dict[int | Cover, str] = {
    Cover.HIDDEN: "*",
    Cover.FLAG: "F",
    Cover.MINE: "B",
    **{count: str(count) for count in range(9)},
}


def column_label(column: int) -> str:
    """Name a column as a spreadsheet does: 0 is A, and 26 is AA."""
    label = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        label = ascii_uppercase[letter] + label
        column -= 1
    return label


def column_number(label: str) -> int:
    number = 0
    for letter in label.upper():
        number = number * 26 + ascii_uppercase.index(letter) + 1
    return number - 1


def place_of(board: Topology[Cell], cell: Cell) -> Cell:
    """Return the row and column in which a cell is printed. A hexagon's cells skip columns."""
    if isinstance(board, Hexagon):
        q, r = cell
        return r + board.radius, 2 * (q + board.radius) + r
    return cell


def cell_at(board: Topology[Cell], row: int, column: int) -> Cell:
    if isinstance(board, Hexagon):
        r = row - board.radius
        q, between_cells = divmod(column - r, 2)
        if between_cells:
            raise UnknownCellError((row, column))
        return q - board.radius, r
    return row, column


def name_of(board: Topology[Cell], cell: Cell) -> str:
    row, column = place_of(board, cell)
    return f"{column_label(column)} {row + 1}"


def drawn(field: Minefield[Cell], notes: Mapping[Cell, str] | None = None) -> str:
    """Draw the board, with any notes in place of the cloaks, and after the flowers."""
    board, rows = field.topology, defaultdict[int, list[str]](list)
    for cell, shown in field.view.items():
        row, column = place_of(board, cell)
        signs, sign = rows[row], _SIGNS[shown]
        if len(signs) < column:
            signs += [""] * (column - len(signs))
        signs.append(sign.strip("*") + notes[cell] if notes and cell in notes else sign)
    labels = [column_label(column) for column in range(max(map(len, rows.values())))]
    table = [labels, *rows.values()]
    margin, width = max(3, len(str(len(rows)))), 1 + max(max(map(len, row)) for row in table)
    lines = [
        str(number or "").rjust(margin) + "".join([sign.rjust(width) for sign in signs])
        for number, signs in enumerate(table)
    ]
    return "\n".join([*lines, f"Flowers left: {field.flags_left}"])
