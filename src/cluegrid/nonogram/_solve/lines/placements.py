"""Listing every placement of a clue: every way to lay its runs in a line."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cluegrid._core.checks import safe_repr, whole_number
from cluegrid._core.words import counted
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._model.clue import EMPTY, Clue, Run, as_clue
from cluegrid.nonogram._solve.lines.bits import lowest, slide_up
from cluegrid.nonogram._solve.lines.line import Fit, fit_around


def placements(
    clue: Iterable[int | Run],
    length: int,
    *,
    known: Sequence[int | None] | Mapping[int, int] | None = None,
) -> Iterator[tuple[int, ...]]:
    """Yield every way to lay a clue's runs in one line.

    The arguments are checked at the call, and each placement is computed when you ask for it.

    >>> list(placements([2, 1], 5, known=[None, None, None, None, 1]))
    [(1, 1, 0, 0, 1), (0, 1, 1, 0, 1)]

    Args:
        clue: The runs of the line, in order. A bare int is the length of a run of colour 1. Both
            `[]` and `[0]` describe an empty line.
        length: How many cells the line has.
        known: The colours that cells must have, with 0 for empty. Give either an item for each
            cell, with None where any colour will do, or a mapping from positions to colours.
            Positions count from 0. The default of None means that no cell is known.

    Yields:
        Each placement, as a tuple of every cell's colour, with 0 for empty. The placement whose
        runs lie furthest left comes first. Nothing is yielded if the runs do not fit in the line,
        or cannot agree with `known`.

    Raises:
        InvalidPuzzleError: The clue is not a list of runs with positive integer lengths and
            colours; `length` or a colour in `known` is negative or not an integer; or `known` has
            the wrong number of cells, or a position that is not in the line.
    """
    runs = as_clue(clue)
    length = whole_number(length, "length")
    known_colors = _colors_by_position(known, length)

    # The line solver keeps a list with an item for each colour, so it needs small numbers.
    colors = sorted({EMPTY, *(run.color for run in runs), *known_colors.values()})
    rank = {color: place for place, color in enumerate(colors)}
    ranked_runs = tuple(Run(run.length, rank[run.color]) for run in runs)
    ranked_known = {position: rank[color] for position, color in known_colors.items()}
    line_fit = fit_around(ranked_runs, length, ranked_known)
    if line_fit is None:
        return iter(())
    return (_paint_line(runs, length, starts) for starts in start_positions(runs, line_fit))


def start_positions(clue: Clue, line_fit: Fit) -> Iterator[tuple[int, ...]]:
    """Yield the start of each run, for every placement. `line_fit` is `fit`'s result for `clue`.

    The starts advance like the wheels of an odometer: the last run that can move goes to its next
    start, and every run after it goes back to its first.
    """
    chosen: list[int] = []  # The start of each run that is laid so far.
    untried: list[int] = []  # For each of those runs, the set of its later starts.

    def choose_first(starts: int) -> None:
        first = lowest(starts)
        chosen.append(first)
        untried.append(starts & ~(1 << first))

    while True:
        # Every start in a fit belongs to some placement, so this loop meets no dead end.
        while len(chosen) < len(clue):
            choose_first(_next_run_starts(clue, line_fit, chosen))
        yield tuple(chosen)

        while untried and not untried[-1]:
            chosen.pop()
            untried.pop()
        if not untried:
            return
        chosen.pop()
        choose_first(untried.pop())


def _next_run_starts(clue: Clue, line_fit: Fit, chosen: list[int]) -> int:
    """Return the bit set of the next run's possible starts, after runs that start at `chosen`."""
    index = len(chosen)
    if index == 0:
        return line_fit.starts[0]
    previous_run = clue[index - 1]
    previous_end = 1 << (chosen[-1] + previous_run.length)
    reach = slide_up(previous_end, line_fit.options[EMPTY])
    if clue[index].color == previous_run.color:
        reach &= ~previous_end  # Runs of one colour cannot touch.
    return reach & line_fit.starts[index]


def _paint_line(clue: Clue, length: int, starts: Sequence[int]) -> tuple[int, ...]:
    """Return the colour of each cell of a line whose runs begin at `starts`."""
    line = [EMPTY] * length
    for run, start in zip(clue, starts, strict=True):
        line[start : start + run.length] = [run.color] * run.length
    return tuple(line)


def _colors_by_position(
    known: Sequence[int | None] | Mapping[int, int] | None, length: int
) -> dict[int, int]:
    """Check the `known` argument of `placements`, and return its colours by position."""
    if known is None:
        return {}
    if not isinstance(known, Mapping):
        if len(known) != length:
            found = counted(len(known), "cell")
            raise InvalidPuzzleError(f"known has {found}, but the line has {length}")
        known = {position: color for position, color in enumerate(known) if color is not None}
    colors = {}
    for key, color in known.items():
        position = whole_number(key, "a position in known")
        if position >= length:
            message = f"a line of {length} cells has no position {safe_repr(position)}"
            raise InvalidPuzzleError(message)
        colors[position] = whole_number(color, "a colour")
    return colors
