"""Runs, and the clues that list them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cluegrid._core.checks import as_integer, safe_repr, whole_number
from cluegrid._kernel import twinned
from cluegrid.errors import InvalidPuzzleError

EMPTY = 0

# The kernel reads a run's length and its colour into C integers.
_LARGEST_NUMBER = 2**31 - 1


class Run(NamedTuple):
    """One number of a clue: a stretch of cells in one colour.

    Runs of the same colour need an empty cell between them. Runs of different colours may touch.

    >>> [Run(3), Run(1, color=2)]
    [Run(length=3, color=1), Run(length=1, color=2)]

    Attributes:
        length: The number of cells that the run covers.
        color: The colour of those cells, counted from 1.
    """

    length: int
    color: int = 1


Clue: TypeAlias = tuple[Run, ...]
ClueLike: TypeAlias = Iterable[int | Run]

_Color = TypeVar("_Color")  # a colour's number, or the name that a file has for the colour

# Puzzles use few different runs, and a look-up is several times quicker than making a new run.
run_of = lru_cache(maxsize=4096)(Run)


def as_clue(written: ClueLike) -> Clue:
    """Return a caller's list of runs as a clue, or raise `InvalidPuzzleError` if it is malformed.

    A bare int is a run of colour 1, and `[0]` is an empty line.
    """
    if not _is_list_of_runs(written):
        raise InvalidPuzzleError(f"a clue must be a list of runs, not {safe_repr(written)}")
    pairs = [run if isinstance(run, tuple) and len(run) == 2 else (run, 1) for run in written]
    if len(pairs) == 1:
        only_length, _ = pairs[0]
        if as_integer(only_length) == 0:  # people write [0] for an empty line
            return ()
    return tuple([_as_run(length, color) for length, color in pairs])


def _is_list_of_runs(written: object) -> bool:
    """Return whether a value can be a clue. A string and a single run are iterable, but cannot."""
    return isinstance(written, Iterable) and not isinstance(written, str | Run)


def _as_run(written_length: object, written_color: object) -> Run:
    length = whole_number(written_length, "a run", least=1)
    if length > _LARGEST_NUMBER:
        raise InvalidPuzzleError("a run is too long for any line")
    color = whole_number(written_color, "a colour", least=1)
    if color > _LARGEST_NUMBER:
        raise InvalidPuzzleError("a colour is too high for any palette")
    return run_of(length, color)


def without_padding(written: ClueLike) -> ClueLike:
    """Return a clue without the zeros at either end. A value that is no list is left as it is."""
    if not _is_list_of_runs(written):
        return written  # `as_clue` will refuse it, in an error that names the line
    runs = list(written)
    start = 0
    stop = len(runs)
    while start < stop and as_integer(runs[start]) == 0:
        start += 1
    while start < stop and as_integer(runs[stop - 1]) == 0:
        stop -= 1
    return runs[start:stop]


def clue_of(colors: Iterable[int]) -> Clue:
    """Return the clue that describes a finished line."""
    stretches = groupby(colors)
    return tuple([run_of(len(list(cells)), color) for color, cells in stretches if color != EMPTY])


def room_needed(clue: Clue) -> int:
    """Return the length of the shortest line that can hold a clue."""
    gaps = sum(1 for left, right in pairwise(clue) if left.color == right.color)
    return sum(run.length for run in clue) + gaps


def spelled(clue: Clue, letters: Mapping[int, str] | None = None) -> str:
    """Return a clue as text: `2 1`, in colour `2:3 1`, or with a file's `letters`, `2r 1`.

    `letters` maps each colour to its suffix. An empty clue is `0`.
    """
    if not clue:
        return "0"
    if letters is None:
        letters = {color: "" if color == 1 else f":{color}" for _, color in clue}
    return " ".join(f"{length}{letters[color]}" for length, color in clue)


@twinned
def colors_in(clues: Iterable[tuple[tuple[int, _Color], ...]]) -> list[_Color]:
    """Return each colour of the clues' runs once, in the order in which the colours appear."""
    return list({color: None for clue in clues for _, color in clue})


@twinned
class Tracer:
    """Makes clues: it reads the clue off a finished line, or gives clues other colours.

    Reading a line is the independent check of every solution, so no solver may be built on that.
    """

    def __init__(self, run_of: Callable[[int, int], Run]) -> None:
        self._run_of = run_of  # an argument, because the kernel imports nothing from either game

    def clue_along(self, colors: Sequence[int], cells: Sequence[int]) -> Clue:
        """Return the clue of the line through `cells`, in a picture with these colours by index."""
        stretches = groupby([colors[cell] for cell in cells])
        runs = [self._run_of(len(list(run)), color) for color, run in stretches if color != EMPTY]
        return tuple(runs)

    def solves(self, colors: Sequence[int], lines: Iterable[Any], clues: Sequence[Clue]) -> bool:
        """Return whether a picture with these colours gives each of a board's lines its clue."""
        pairs = zip(lines, clues, strict=True)
        return all(self.clue_along(colors, line.cells) == clue for line, clue in pairs)

    def recolored(
        self, clues: Iterable[tuple[tuple[int, _Color], ...]], colors: Mapping[_Color, int]
    ) -> tuple[Clue, ...]:
        """Return the clues with each run's colour `c` replaced by `colors[c]`, which is not 0."""
        new_clues = []
        for clue in clues:
            runs = [self._run_of(length, colors[color]) for length, color in clue]
            new_clues.append(tuple(runs))
        return tuple(new_clues)


_TRACER = Tracer(run_of)
clue_along = _TRACER.clue_along
solves = _TRACER.solves
recolored = _TRACER.recolored
