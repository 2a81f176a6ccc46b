"""The errors that cluegrid raises.

A wrong option, such as a negative `timeout`, is a plain `ValueError`. An argument of the wrong type
is a `TypeError`. A file that cannot be opened is an `OSError`. A missing extra is a
`ModuleNotFoundError` that says what to install.
"""

__all__ = [
    "BudgetExceededError",
    "FormatError",
    "IllegalMoveError",
    "InvalidPuzzleError",
    "PuzzleError",
    "UnknownCellError",
    "WrongKindError",
]


class PuzzleError(Exception):
    """The base class of every error about a board, a move, a file or a search."""


class InvalidPuzzleError(PuzzleError, ValueError):
    """The board, layout or clues that were asked for cannot exist."""


class IllegalMoveError(PuzzleError, ValueError):
    """The rules forbid this move in this position."""


class UnknownCellError(PuzzleError, KeyError):
    """A cell is not on the board.

    Attributes:
        cell: The value that was given as a cell.
    """

    def __init__(self, cell: object) -> None:
        super().__init__(cell)
        self.cell = cell

    def __str__(self) -> str:
        way_out = "; give a tuple, not a list" if isinstance(self.cell, list) else ""
        return f"{self.cell!r} is not a cell of the board{way_out}"


class FormatError(PuzzleError, ValueError):
    """A file cannot be read as what was asked for, or a value cannot be written in its format.

    Attributes:
        reason: What is wrong.
        file: The name of the file, if it has one.
        line: The number of the line at fault, counted from 1, or None if no single line is.
    """

    def __init__(self, reason: str, *, file: str | None = None, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.file = file
        self.line = line

    def __str__(self) -> str:
        if self.line is None:
            return f"{self.file}: {self.reason}" if self.file else self.reason
        place = f"{self.file}:{self.line}" if self.file else f"line {self.line}"
        return f"{place}: {self.reason}"


class WrongKindError(FormatError):
    """A save is undamaged, but holds a different kind of value from the one that was asked for."""


class BudgetExceededError(PuzzleError):
    """A search ran out of time, or of another budget, before it had an answer."""
