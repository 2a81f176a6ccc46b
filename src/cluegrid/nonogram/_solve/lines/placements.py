"""Every way to lay a clue in a line."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cluegrid._core.checks import whole_number
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._model.clue import EMPTY, Clue, Run, as_clue
from cluegrid.nonogram._solve.lines.bits import positions, slide_up
from cluegrid.nonogram._solve.lines.line import Fit, fit_around


def placements(
    clue: Iterable[int | Run],
    length: int,
    *,
    known: Sequence[int | None] | Mapping[int, int] | None = None,
) -> Iterator[tuple[int, ...]]:
    """Yield every filling of one line that matches `clue`, lazily and leftmost first.

    >>> list(placements([2, 1], 5, known=[None, None, None, None, 1]))
    [(1, 1, 0, 0, 1), (0, 1, 1, 0, 1)]

    Args:
        clue: The runs of the line. If they do not fit, there is no filling.
        length: How many cells the line has.
        known: The colour of each cell, with None where it is open; or a mapping from some
            positions to their colours.

    Raises:
        InvalidPuzzleError: The clue is malformed, or `known` does not suit the line.
    """
    runs, length = as_clue(clue), whole_number(length, "length")
    found = fit_around(runs, length, _by_position(known, length))
    if found is None:
        return iter(())
    return (_painted(runs, length, starts) for starts in start_positions(runs, found))


def start_positions(clue: Clue, found: Fit) -> Iterator[tuple[int, ...]]:
    """Yield where each run starts, for every placement. It works like an odometer."""
    chosen: list[int] = []
    untried: list[int] = []  # for each chosen start, the later ones that could replace it
    while True:
        # Every start in `found` can be completed, so this meets no dead end.
        while len(chosen) < len(clue):
            _choose_first(_next_starts(clue, found, chosen), chosen, untried)
        yield tuple(chosen)
        while untried and not untried[-1]:
            del chosen[-1], untried[-1]
        if not untried:
            return
        chosen.pop()
        _choose_first(untried.pop(), chosen, untried)


def _choose_first(starts: int, chosen: list[int], untried: list[int]) -> None:
    first = positions(starts)[0]
    chosen.append(first)
    untried.append(starts ^ (1 << first))


def _next_starts(clue: Clue, found: Fit, chosen: list[int]) -> int:
    """Return where the run after the chosen ones can start."""
    index = len(chosen)
    if index == 0:
        return found.starts[0]
    end = 1 << (chosen[-1] + clue[index - 1].length)
    reach = slide_up(end, found.options[EMPTY])
    if clue[index].color == clue[index - 1].color:
        reach ^= end
    return reach & found.starts[index]


def _painted(clue: Clue, length: int, starts: Sequence[int]) -> tuple[int, ...]:
    line = [EMPTY] * length
    for run, start in zip(clue, starts, strict=True):
        line[start : start + run.length] = [run.color] * run.length
    return tuple(line)


def _by_position(
    known: Sequence[int | None] | Mapping[int, int] | None, length: int
) -> dict[int, int]:
    if known is None:
        return {}
    if not isinstance(known, Mapping):
        if len(known) != length:
            raise InvalidPuzzleError(f"known has {len(known)} cells, but the line has {length}")
        known = {position: color for position, color in enumerate(known) if color is not None}
    for position in known:
        if position not in range(length):
            raise InvalidPuzzleError(f"a line of {length} cells has no position {position!r}")
    return {int(position): whole_number(color, "a colour") for position, color in known.items()}
