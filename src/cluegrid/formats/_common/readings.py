"""Choosing among the ways in which one text can be read.

Text with no signature does not say what its lines are. The first line may be a size, a row of
labels or a row of cells, and the line `1 1` may be a clue or a part of a picture. So a reader does
not decide line by line. It tries each way of reading the whole text, and each try has an outcome:
a `Reading` if it accounts for all the text, or else a `MisfitError`. `choose` then returns the one
result, or says why there is none.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import attrs

from cluegrid.errors import FormatError

T = TypeVar("T")

ORDER_OPTIONS = "--rows-first or --columns-first (columns_first=False or True)"
PICTURE_OPTION = '--from text (format="text")'

# The weights of readings. Where several readings fit, only the heaviest count.
UNLIKELY = -1
ORDINARY = 0
MARKED = 1  # the text has a mark of this reading, which is too unusual to be there by chance


class Size(NamedTuple):
    """The size of a rectangular board, in cells."""

    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


class Progress(IntEnum):
    """How far a reading got before it failed."""

    NOWHERE = 0  # the text is something else altogether
    SIGNS = 1  # most of its signs are known, but not all
    SHAPE = 2  # its rows or clues have the wrong length or number
    SENSE = 3  # it is well formed, but contradicts itself


class MisfitError(FormatError):
    """The fault that rules out one way of reading a text."""

    def __init__(self, progress: Progress, reason: str, line: int | None) -> None:
        super().__init__(reason, line=line)
        self.progress = progress


@attrs.frozen(kw_only=True)
class Reading(Generic[T]):
    """One way of reading a text that accounts for all of it.

    Attributes:
        value: What the text holds, if it is read in this way.
        size: The size of the board.
        description: Completes the sentence "The file could be ...".
        line: The line to name in an error.
        weight: `UNLIKELY`, `ORDINARY`, `MARKED`, or a sum of them.
        is_possible: Says whether a game could lead to the value. That may take a solver, so it is
            asked only when there is a rival reading.
        columns_first: For clue lines, whether the first block is taken for the columns.
        passes_over_clues: Whether lines that could all be clues are taken for a picture.
        way_out: How to change the file, if a rival reading differs in nothing that an option says.
    """

    value: T
    size: Size
    description: str
    line: int
    weight: int = ORDINARY
    is_possible: Callable[[], bool] = lambda: True
    columns_first: bool | None = None
    passes_over_clues: bool = False
    way_out: str = "write one sign for each cell, with nothing around them"


Outcome: TypeAlias = Reading[T] | MisfitError


def choose(
    outcomes: Iterable[Outcome[T]], *, size: Size | None = None, columns_first: bool | None = None
) -> T:
    """Return the value of a text, given the outcome of each way to read it.

    Readings are ruled out if they contradict the caller's `size` or `columns_first`, where None
    allows any. Of the rest, only the likeliest tables and the likeliest readings as clues count.

    If none is left, raise the fault of the reading that got furthest, the first in a tie.
    If several are left and give different values, raise an error that names two readings.
    """
    readings: list[Reading[T]] = []
    misfits: list[MisfitError] = []
    for outcome in outcomes:
        if isinstance(outcome, MisfitError):
            misfits.append(outcome)
            continue
        conflict = _conflict_with_options(outcome, size, columns_first)
        if conflict is None:
            readings.append(outcome)
        else:
            misfits.append(conflict)
    if not readings:
        furthest = max(misfits, key=lambda misfit: misfit.progress)
        raise FormatError(furthest.reason, line=furthest.line)
    if not _agree(readings):
        # Weights do not decide between a table and clue lines.
        tables = [each for each in readings if each.columns_first is None]
        clue_lines = [each for each in readings if each.columns_first is not None]
        readings = _heaviest(tables) + _heaviest(clue_lines)
    if not _agree(readings):
        raise _ambiguity(readings)
    return readings[0].value


def wrong_size(found: object, given: Size) -> str:
    """Return the reason for refusing a board that is not of the size that the caller gave."""
    return f"the board is {found}, but --size (size=) says {given}"


def _conflict_with_options(
    reading: Reading[T], size: Size | None, columns_first: bool | None
) -> MisfitError | None:
    if columns_first is not None and reading.passes_over_clues:
        reason = f"these lines are not the clues of a puzzle; for a picture, give {PICTURE_OPTION}"
        return MisfitError(Progress.SIGNS, reason, reading.line)
    if columns_first is not None and reading.columns_first not in (None, columns_first):
        return MisfitError(Progress.NOWHERE, "the clues are in the other order", reading.line)
    if size is not None and reading.size != size:
        return MisfitError(Progress.SENSE, wrong_size(reading.size, size), reading.line)
    return None


def _agree(readings: Sequence[Reading[T]]) -> bool:
    """Return whether all the readings give the same value."""
    return all(reading.value == readings[0].value for reading in readings[1:])


def _heaviest(readings: Sequence[Reading[T]]) -> list[Reading[T]]:
    """Return the likeliest readings, by `weight`. A value that no game leads to weighs less."""
    weights = [each.weight + (ORDINARY if each.is_possible() else UNLIKELY) for each in readings]
    most = max(weights, default=ORDINARY)
    return [each for each, weight in zip(readings, weights, strict=True) if weight == most]


def _ambiguity(readings: Sequence[Reading[T]]) -> FormatError:
    """Return the error that names two ways to read a file, and says how to choose between them."""
    pictures = [each for each in readings if each.columns_first is None]
    rows_first = [each for each in readings if each.columns_first is False]
    columns_first = [each for each in readings if each.columns_first]
    clue_lines = rows_first + columns_first
    if pictures and clue_lines:
        first = pictures[0]
        second = clue_lines[0]
        way_out = f"give {PICTURE_OPTION} for the picture, or {ORDER_OPTIONS} for the clues"
    elif rows_first and columns_first:
        first = rows_first[0]
        second = columns_first[0]
        way_out = f"give {ORDER_OPTIONS}"
    else:
        first = readings[0]
        rivals = [each for each in readings if each.value != first.value]
        second = next((each for each in rivals if each.size != first.size), rivals[0])
        way_out = second.way_out
        if second.size != first.size:
            in_python = f"size={tuple(first.size)} or {tuple(second.size)}"
            way_out = f"give --size {first.size} or --size {second.size} ({in_python})"
    reason = f"the file could be {first.description}, or {second.description}; {way_out}"
    return FormatError(reason, line=min(first.line, second.line))
