"""Beesweeper's commands. Scripts compare every word here byte for byte."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from random import Random

from cluegrid import (
    Honeycomb,
    IllegalMoveError,
    InvalidPuzzleError,
    Minefield,
    Rectangle,
    Rules,
    Status,
    UnknownCellError,
)
from cluegrid._apps.beesweeper.board import Cell, column_number, drawn

_MOST_CELLS = 4_000_000
_LAST_WORDS = {Status.WON: "Congratulations, you win!", Status.LOST: "Sorry, you lose."}


class RefusedError(Exception):
    """A command is not carried out. The text is what follows `Error! `."""


class Shell:
    """Answers one line at a time, and remembers the game."""

    def __init__(self, seed: int | None) -> None:
        self._seed = seed
        self._games_started = 0
        self._field: Minefield[Cell] | None = None
        self._commands: dict[str, Callable[[list[str]], str | None]] = {
            "NEWREC": self._new_rectangle,
            "NEWCOMB": self._new_honeycomb,
            "PRINT": self._print,
            "REVEAL": partial(self._move, Minefield.reveal),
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

    def _new_rectangle(self, arguments: list[str]) -> str:
        width, height, bees = map(_integer, _exactly(3, arguments))
        if min(width, height, bees) < 1 or bees >= width * height:
            raise RefusedError("Invalid input")
        return self._start(Rectangle(width=width, height=height), bees)

    def _new_honeycomb(self, arguments: list[str]) -> str:
        rows, bees = map(_integer, _exactly(2, arguments))
        try:
            honeycomb = Honeycomb(rows=rows)
        except InvalidPuzzleError:
            raise RefusedError("Honeycomb with these dimensions not possible.") from None
        if bees < 1:
            raise RefusedError("Invalid input")
        if bees >= honeycomb.cell_count:
            raise RefusedError("Not enough fields for bees.")
        return self._start(honeycomb, bees)

    def _start(self, board: Rectangle | Honeycomb, bees: int) -> str:
        if board.cell_count > _MOST_CELLS:
            raise _invalid(f"a board may have at most {_MOST_CELLS:,} cells")
        self._games_started += 1
        seed = None if self._seed is None else Random(f"{self._seed}/{self._games_started}")
        self._field = Minefield.random(board, mines=bees, seed=seed, rules=Rules.BEESWEEPER)
        return drawn(self._field)

    def _print(self, arguments: list[str]) -> str:
        field = self._running()
        _exactly(0, arguments)
        return drawn(field)

    def _move(
        self, move: Callable[[Minefield[Cell], Cell], Minefield[Cell]], arguments: list[str]
    ) -> str:
        field = self._running()
        column, row = _exactly(2, arguments)
        try:
            self._field = field = move(field, (_integer(row) - 1, _column(column)))
        except UnknownCellError:
            raise _invalid(f"there is no cell {column.upper()} {row}") from None
        except IllegalMoveError:
            raise RefusedError("Not possible.") from None
        if field.status is Status.PLAYING:
            return drawn(field)
        return f"{drawn(field)}\n{_LAST_WORDS[field.status]}"

    def _quit(self, arguments: list[str]) -> None:
        _exactly(0, arguments)

    def _running(self) -> Minefield[Cell]:
        if self._field is None or self._field.status is not Status.PLAYING:
            raise RefusedError("No active game running.")
        return self._field


def _invalid(cause: str) -> RefusedError:
    return RefusedError(f"Invalid arguments: {cause}")


def _exactly(count: int, arguments: list[str]) -> list[str]:
    if len(arguments) != count:
        raise _invalid(f"expected {count}, got {len(arguments)}")
    return arguments


def _integer(word: str) -> int:
    if not re.fullmatch("[+-]?[0-9]+", word):
        raise _invalid(f"{word!a} is not an integer")
    return int(Decimal(word))  # int() alone refuses a very long number


def _column(word: str) -> int:
    if not (word.isascii() and word.isalpha()):
        raise _invalid(f"{word!a} is not a column letter")
    return column_number(word)
