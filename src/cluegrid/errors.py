"""The errors that cluegrid raises.

A wrong option, such as a negative `timeout`, is a plain `ValueError`, and a value of the wrong kind
a `TypeError`. A file that cannot be opened is an `OSError`. A missing extra is a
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
    """The base of every error about a board, a move, a file or a search."""


class InvalidPuzzleError(PuzzleError, ValueError):
    """The board, layout or clues that were asked for cannot exist."""


class IllegalMoveError(PuzzleError, ValueError):
    """The rules forbid this move in this position."""


class UnknownCellError(PuzzleError, KeyError):
    """A cell is not on the board.

    Attributes:
        cell: What was given as a cell.
    """

    def __init__(self, cell: object) -> None:
        super().__init__(cell)
        self.cell = cell

    def __str__(self) -> str:
        way_out = "; give a tuple, not a list" if isinstance(self.cell, list) else ""
        return f"{self.cell!r} is not a cell of the board{way_out}"


class FormatError(PuzzleError, ValueError):
    """A file does not hold a well-formed puzzle.

    Attributes:
        reason: What is wrong.
        file: The name of the file, if it has one.
        line: The line at fault, counted from 1, if one is.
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
    """A save is sound, but holds another kind of value than the one that was asked for."""


class BudgetExceededError(PuzzleError):
    """A search used up its budget before it had an answer."""
