"""Beesweeper's plain commands. Scripts compare every word of their answers byte for byte."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from random import Random
from typing import TypeAlias

from cluegrid import Hexagon, History, Honeycomb, Minefield, Rectangle, Rules, Status
from cluegrid._cli import progress
from cluegrid._cli.arguments import Cell
from cluegrid._cli.beesweeper.board import cell_at, column_of_label, draw
from cluegrid._cli.console import may_drop_game
from cluegrid.errors import IllegalMoveError, InvalidPuzzleError, UnknownCellError

COMMANDS = """\
  NEWREC COLUMNS ROWS BEES   start a game on a rectangle
  NEWCOMB ROWS BEES          start a game on a honeycomb; ROWS must be odd
  REVEAL COLUMN ROW          reveal a cell, as in REVEAL B 3
  MARK COLUMN ROW            put a flower on a cell
  UNMARK COLUMN ROW          take the flower off a cell
  PRINT                      show the board
  QUIT                       end the program"""

_MOST_CELLS = 4_000_000
_GAME_OVER_LINES = {Status.WON: "Congratulations, you win!", Status.LOST: "Sorry, you lose."}

# A command takes the words after its name. It returns the text to print, or None to quit.
_Command: TypeAlias = Callable[[list[str]], str | None]
_Move: TypeAlias = Callable[[Minefield[Cell], Cell], Minefield[Cell]]


class RefusedError(Exception):
    """A command is not carried out. The shell prints `Error! ` and then the message."""


class _GameKeptError(Exception):
    """The player chose not to give up an unsaved game."""


class Shell:
    """Answers one line at a time, and remembers the game."""

    def __init__(self, seed: int | None) -> None:
        self._seed = seed
        self._games_started = 0
        self._rules = Rules.BEESWEEPER
        self._history: History[Minefield[Cell]] | None = None
        self._commands: dict[str, _Command] = {
            "NEWREC": self._new_rectangle,
            "NEWCOMB": self._new_honeycomb,
            "PRINT": self._print,
            "REVEAL": partial(self._move, self._reveal),
            "MARK": partial(self._move, Minefield.flag),
            "UNMARK": partial(self._move, Minefield.unflag),
            "QUIT": self._quit,
        }

    def answer(self, line: str) -> str | None:
        """Carry out a command. Return the text to print, or None if the program is to end."""
        words = line.split()
        name = words[0] if words else ""
        # `upper` turns some other letters into ASCII ones, such as the dotless i into I.
        if not name.isascii() or name.upper() not in self._commands:
            return "Error! Invalid command."
        command = self._commands[name.upper()]
        try:
            return command(words[1:])
        except RefusedError as refusal:
            return f"Error! {refusal}"
        except _GameKeptError:
            return "The game goes on. Type SAVE FILE to keep it."

    def has_unsaved_game(self) -> bool:
        """Return whether the player has a game to save. It is always False in the plain shell."""
        return False

    def _ask_before_dropping(self) -> None:
        with progress.hidden():
            if self.has_unsaved_game() and not may_drop_game():
                raise _GameKeptError

    def _new_rectangle(self, arguments: list[str]) -> str:
        width, height, bees = parse_integers(arguments, 3)
        if min(width, height, bees) < 1 or bees >= width * height:
            raise RefusedError("Invalid input")
        return self._new_game(Rectangle(width=width, height=height), bees)

    def _new_honeycomb(self, arguments: list[str]) -> str:
        rows, bees = parse_integers(arguments, 2)
        try:
            honeycomb = Honeycomb(rows=rows)
        except InvalidPuzzleError:
            raise RefusedError("Honeycomb with these dimensions not possible.") from None
        return self._new_game(honeycomb, bees)

    def _new_game(self, board: Rectangle | Honeycomb | Hexagon, bees: int) -> str:
        if bees < 1:
            raise RefusedError("Invalid input")
        if bees >= board.cell_count:
            raise RefusedError("Not enough fields for bees.")
        if board.cell_count > _MOST_CELLS:
            raise _invalid_arguments(f"a board may have at most {_MOST_CELLS:,} cells")
        self._ask_before_dropping()
        self._games_started += 1
        field = Minefield.random(board, mines=bees, seed=self._game_seed(), rules=self._rules)
        return self._begin(field)

    def _begin(self, field: Minefield[Cell]) -> str:
        """Make `field` the game, with nothing to undo, and return its board as text."""
        return self._go_to(History(field))

    def _game_seed(self) -> Random | None:
        """Return a generator seeded by `--seed` and the game's number, or None without a seed."""
        if self._seed is None:
            return None
        return Random(f"{self._seed}/{self._games_started}")

    def _print(self, arguments: list[str]) -> str:
        field = self._running_game().current
        expect_count(arguments, 0)
        return draw(field)

    def _move(self, move: _Move, arguments: list[str]) -> str:
        history = self._running_game()
        expect_count(arguments, 2)
        column_word, row_word = arguments
        row = _parse_integer(row_word) - 1
        column = _parse_column(column_word)
        try:
            cell = cell_at(history.current.topology, row, column)
            field = move(history.current, cell)
        except UnknownCellError:
            raise _invalid_arguments(f"there is no cell {column_word.upper()} {row_word}") from None
        except IllegalMoveError:
            raise RefusedError("Not possible.") from None
        return self._go_to(history.push(field))

    def _reveal(self, field: Minefield[Cell], cell: Cell) -> Minefield[Cell]:
        return field.reveal(cell)

    def _quit(self, arguments: list[str]) -> None:
        expect_count(arguments, 0)
        self._ask_before_dropping()

    def _running_game(self) -> History[Minefield[Cell]]:
        """Return the game's history, or refuse the command if no game is running."""
        if self._history is None or self._history.current.status is not Status.PLAYING:
            raise RefusedError("No active game running.")
        return self._history

    def _go_to(self, history: History[Minefield[Cell]]) -> str:
        """Make `history` the game, and return its board as text, with any final result."""
        self._history = history
        field = history.current
        if field.status is Status.PLAYING:
            return draw(field)
        return f"{draw(field)}\n{_GAME_OVER_LINES[field.status]}"


def _invalid_arguments(cause: str) -> RefusedError:
    return RefusedError(f"Invalid arguments: {cause}")


def expect_count(arguments: list[str], count: int) -> None:
    """Refuse the command unless it has exactly `count` arguments."""
    if len(arguments) != count:
        raise _invalid_arguments(f"expected {count}, got {len(arguments)}")


def parse_integers(arguments: list[str], count: int) -> list[int]:
    """Return a command's arguments as integers. Refuse it unless it has exactly `count` of them."""
    expect_count(arguments, count)
    return [_parse_integer(word) for word in arguments]


def _parse_integer(word: str) -> int:
    if not re.fullmatch("[+-]?[0-9]+", word):
        raise _invalid_arguments(f"{word!a} is not an integer")
    return int(Decimal(word))  # int() alone refuses a very long number


def _parse_column(word: str) -> int:
    if not (word.isascii() and word.isalpha()):
        raise _invalid_arguments(f"{word!a} is not a column letter")
    return column_of_label(word)
