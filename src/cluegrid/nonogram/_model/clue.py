"""Runs, and the clues that list them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

from cluegrid._core.checks import safe_repr, whole_number
from cluegrid._kernel import twinned
from cluegrid.errors import InvalidPuzzleError

EMPTY = 0

# The kernel reads a run's length and its colour into C integers.
_LARGEST_NUMBER = 2**31 - 1


class Run(NamedTuple):
    """One number of a clue: a stretch of cells in one colour.

    Runs of the same colour need an empty cell between them. Runs of different colours may touch.

    Attributes:
        length: How many cells it covers.
        color: Their colour, counted from 1.
    """

    length: int
    color: int = 1


Clue: TypeAlias = tuple[Run, ...]
ClueLike: TypeAlias = Iterable[int | Run]

# Puzzles use few different runs, and looking one up is several times quicker than making it.
run_of = lru_cache(maxsize=4096)(Run)


def as_clue(written: ClueLike) -> Clue:
    """Check a clue as a caller wrote it, where a bare int is a run of colour 1."""
    if isinstance(written, str | Run) or not isinstance(written, Iterable):
        raise InvalidPuzzleError(f"a clue must be a list of runs, not {safe_repr(written)}")
    runs = [run if isinstance(run, tuple) and len(run) == 2 else (run, 1) for run in written]
    if len(runs) == 1 and runs[0][0] == 0:
        return ()
    return tuple(_as_run(length, color) for length, color in runs)


def _as_run(written_length: object, written_color: object) -> Run:
    length = whole_number(written_length, "a run", least=1)
    if length > _LARGEST_NUMBER:
        raise InvalidPuzzleError("a run is too long for any line")
    color = whole_number(written_color, "a colour", least=1)
    if color > _LARGEST_NUMBER:
        raise InvalidPuzzleError("a colour is too high for any palette")
    return run_of(length, color)


def unpadded(written: ClueLike) -> ClueLike:
    """Take the zeros off both ends of a clue. One that is no list is left for `as_clue`."""
    if isinstance(written, str | Run) or not isinstance(written, Iterable):
        return written
    runs = list(written)
    used = [place for place, run in enumerate(runs) if not (isinstance(run, Integral) and run == 0)]
    return runs[used[0] : used[-1] + 1] if used else []


def clue_of(colors: Iterable[int]) -> Clue:
    """Return the clue that describes a finished line."""
    return tuple([run_of(len([*run]), color) for color, run in groupby(colors) if color != EMPTY])


def room_needed(clue: Clue) -> int:
    gaps = sum(left.color == right.color for left, right in pairwise(clue))
    return sum(run.length for run in clue) + gaps


def spelled(clue: Clue, letters: Mapping[int, str] | None = None) -> str:
    """Write a clue for people: `2 1`, and in colour `2:3 1`, or with a file's letters `2r 1`."""
    if letters is None:
        letters = {color: "" if color == 1 else f":{color}" for _, color in clue}
    return " ".join(f"{length}{letters[color]}" for length, color in clue) or "0"


@twinned
class Tracer:
    """Reads the clue off a finished line. Solutions are checked with this, so no solver uses it."""

    def __init__(self, run_of: Callable[[int, int], Run]) -> None:
        self._run_of = run_of  # handed in, as the kernel imports nothing from either game

    def clue_along(self, colors: Sequence[int], cells: Sequence[int]) -> Clue:
        """Return the clue of the line through `cells`, in a picture with these colours by index."""
        stretches = groupby(map(colors.__getitem__, cells))
        return tuple([self._run_of(len([*run]), color) for color, run in stretches if color])

    def solves(self, colors: Sequence[int], lines: Iterable[Any], clues: Sequence[Clue]) -> bool:
        """Say whether a picture gives each of a board's lines its clue."""
        pairs = zip(lines, clues, strict=True)
        return all(self.clue_along(colors, line.cells) == clue for line, clue in pairs)


_TRACER = Tracer(run_of)
clue_along, solves = _TRACER.clue_along, _TRACER.solves
