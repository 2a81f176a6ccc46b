"""The words for the cells, runs and colours of a line. People count them from 1."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from cluegrid._core.words import listed
from cluegrid.nonogram._explain.tactics.reading import KEEP_APART, Anchor, Premise, Reading
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._solve.lines.bits import positions, span, stretches
from cluegrid.nonogram._solve.lines.line import Options, undecided

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_MOST_RUNS = 3  # of more, a sentence names only the first and the last


class Words:
    """Words for a puzzle whose dense colours stand for `colors`."""

    def __init__(self, colors: Sequence[int], *, in_color: bool) -> None:
        self._colors = colors
        self._in_color = in_color

    def color(self, color: int) -> str:
        if color == EMPTY:
            return "empty"
        return f"colour {self._colors[color]}" if self._in_color else "filled"

    def colors(self, colors: Iterable[int]) -> str:
        return " or ".join(map(self.color, colors))

    def any_run(self, color: int | None) -> str:
        return f"run of {self.color(color)}" if self._in_color and color else "run"

    def run(self, reading: Reading, place: int) -> str:
        """Name a run as a player would: `the 5`, or among equals, `the second 3`."""
        clue, run = reading.clue, reading.clue[place]
        name = f"{run.length} of {self.color(run.color)}" if self._in_color else str(run.length)
        if clue.count(run) == 1:
            return f"the {name}"
        before = clue[:place].count(run)
        if run not in clue[place + 1 :]:
            return f"the {'second' if before == 1 else 'last'} {name}"
        if before < len(_ORDINALS):
            return f"the {_ORDINALS[before]} {name}"
        return f"run {place + 1} (a {name})"

    def runs(self, reading: Reading, places: Sequence[int]) -> str:
        if len(places) > _MOST_RUNS:
            return f"a run from {self.run(reading, places[0])} to {self.run(reading, places[-1])}"
        return " or ".join(self.run(reading, place) for place in places)

    def premise(self, reading: Reading, premise: Premise) -> str:
        if premise is KEEP_APART:
            return "a run cannot stop right beside a block, as the two would merge"
        return self.anchor(reading, premise)

    def anchor(self, reading: Reading, anchor: Anchor) -> str:
        """Say which runs can cover a block, and if it is plain to see, why."""
        block, runs = anchor
        names, where = self.runs(reading, runs), cells(block.cells)
        alike = [run for run in reading.clue if run.color == block.color]
        if len(alike) == len(runs):
            return f"{names} must cover {where}"
        if not reading.open_cells & span(0, block.start):
            return f"counting from the start, {names} must cover {where}"
        if not reading.open_cells >> block.stop:
            return f"counting from the end, {names} must cover {where}"
        if sum(run.length >= block.length for run in alike) == len(runs):
            return f"only {names} is long enough to cover {where}"
        return f"only {names} can cover {where}"

    def outcome(self, before: Options, after: Options, *, by_elimination: bool = False) -> str:
        """Say what has changed between two states of a line."""
        decided = undecided(before) & ~undecided(after)
        forced = [(mask & decided, color) for color, mask in enumerate(after) if mask & decided]
        forced.sort(key=lambda each: each[1] == EMPTY)
        losers: defaultdict[tuple[int, ...], int] = defaultdict(int)
        lost = [old & ~new for old, new in zip(before, after, strict=True)]
        for position in positions(undecided(before) if by_elimination else undecided(after)):
            if colors := tuple(c for c, mask in enumerate(lost) if mask >> position & 1):
                losers[colors] |= 1 << position
        parts = [f"{cells(mask)} cannot be {self.colors(lost)}" for lost, mask in losers.items()]
        if by_elimination and forced:
            left = ", and ".join(f"{cells(mask)} {self.color(color)}" for mask, color in forced)
            return f"{', and '.join(parts)}. That leaves {left}"
        return ", and ".join([*(f"{are(mask)} {self.color(c)}" for mask, c in forced), *parts])


def cells(mask: int) -> str:
    """Write positions as in `cells 1, 2 and 5 to 9`."""
    parts: list[str] = []
    for start, stop in stretches(mask):
        if stop - start > 2:
            parts.append(f"{start + 1} to {stop}")
        else:
            parts += map(str, range(start + 1, stop + 1))
    return f"{'cells' if mask.bit_count() > 1 else 'cell'} {listed(parts)}"


def are(mask: int) -> str:
    return f"{cells(mask)} {'are' if mask.bit_count() > 1 else 'is'}"
