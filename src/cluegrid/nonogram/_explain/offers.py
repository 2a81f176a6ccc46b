"""Which line has the easiest step, of all the steps that need only one line.

Line solving says at once which lines *offer* a step. Each offer waits in a queue at the easiest
rank that has not yet been tried on its line. So no line is tried for a hard tactic while another
line may yield to an easy tactic, and the first finding is the easiest.

`Offers` says only which step comes next, since a grade needs no more. `finding_at` gives the step
with its reason.
"""

from collections.abc import Sequence
from heapq import heappop, heappush, heapreplace
from itertools import count

from cluegrid._core.deadline import LINES_PER_CHECK, Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._explain.tactics.one_line import (
    TACTICS,
    Finding,
    by_placements,
    findings,
    newly_decided,
)
from cluegrid.nonogram._explain.tactics.ranks import RANKS, RANKS_IN_COLOR, Rank
from cluegrid.nonogram._explain.tactics.reading import Reading, plain_reading, readings
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options, undecided

# Each tactic before this rank settles a whole line or a whole colour.
_FIRST_PARTIAL_RANK = list(TACTICS).index(Tactic.CAP)
_LAST_TACTIC_OF_TIER = list(TACTICS)[-1]


def ranks_for(grid: Grid) -> Sequence[Rank]:
    """Return the ranks of a grid's one-line steps, from the easiest."""
    has_one_ink = len(grid.frame.colors) == 2
    return RANKS if has_one_ink else RANKS_IN_COLOR


def finding_at(rank: Rank, grid: Grid, line: int, deadline: Deadline) -> Finding:
    """Return, with its reason, the step that `Offers.easiest` has just found in a line."""
    plain = plain_reading(grid, line)
    assert plain is not None, "a line that offers a step can be solved"
    finding = _best_finding(rank, readings(plain, rank.anchors, deadline), deadline)
    assert finding is not None, "the line has a step of this rank"
    return finding


def _best_finding(rank: Rank, candidates: Sequence[Reading], deadline: Deadline) -> Finding | None:
    """Return the deduction by a rank's tactic that decides the most cells, in any of the readings.

    Among equals, the first wins. The result is None if there is no deduction, or if the rank must
    decide a cell and no deduction does.
    """
    if rank.tactic is Tactic.PLACEMENTS:
        return by_placements(candidates[0])
    best = None
    count_to_beat = 0 if rank.must_decide else -1
    for reading in candidates:
        deadline.check()
        for finding in findings(rank.tactic, reading):
            decided_count = newly_decided(finding.before, finding.after).bit_count()
            if decided_count > count_to_beat:
                best = finding
                count_to_beat = decided_count
    return best


class _Offer:
    """A line that line solving can narrow, while the ranks are tried on the line in turn.

    Attributes:
        decidable: The number of cells that line solving decides.
        rank: The position of the easiest rank that may still find something.
    """

    def __init__(self, plain: Reading) -> None:
        self._plain = plain
        self._readings_by_anchors: dict[int, list[Reading]] = {}
        self.decidable = newly_decided(plain.options, plain.solved).bit_count()
        self.rank = 0 if plain.settles_a_color else _FIRST_PARTIAL_RANK

    def try_rank(self, ranks: Sequence[Rank], deadline: Deadline) -> Finding | None:
        """Return what the line's current rank in `ranks` deduces, or None and go to the next."""
        rank = ranks[self.rank]
        finding = None
        if self.decidable or not rank.must_decide:
            finding = _best_finding(rank, self._readings(rank.anchors, deadline), deadline)
        if finding is None:
            self.rank += 1
        if finding is not None or rank.tactic is _LAST_TACTIC_OF_TIER:
            self._readings_by_anchors = {}  # a long line has too many readings to keep
        return finding

    def _readings(self, anchors: int, deadline: Deadline) -> list[Reading]:
        if anchors not in self._readings_by_anchors:
            self._readings_by_anchors[anchors] = readings(self._plain, anchors, deadline)
        return self._readings_by_anchors[anchors]


@twinned
class Offers:
    """What each line of a grid could tell a player next.

    Args:
        grid: What the player knows. After the first call of `easiest`, change it only by `narrow`.
        ranks: The result of `ranks_for`.
        deadline: When to give up.
    """

    def __init__(self, grid: Grid, ranks: Sequence[Rank], deadline: Deadline) -> None:
        self._grid = grid
        self._ranks = ranks
        self._deadline = deadline
        self._offers: dict[int, _Offer] = {}  # by line
        # A heap of the offers. An entry has the offer's rank, its negated number of decidable
        # cells, its line, a serial number that breaks any tie, and the offer itself.
        self._queue: list[tuple[int, int, int, int, _Offer]] = []
        self._serials = count()
        self._unfinished: set[int] = set()
        self._changed_since_easiest = set(range(len(grid.frame.lines)))
        self._changed_since_hunt = set(self._changed_since_easiest)

    def easiest(self) -> tuple[int, Rank, Options] | None:
        """Return the line and the rank of the easiest step, and the options that the step leaves.

        Of equally easy lines, take the one in which line solving decides the most cells, and then
        the first. The result is None if no line offers a step, or if a clue does not fit its line.
        """
        if not self._renew_offers():
            return None
        while self._offers:
            _, priority, line, serial, offer = self._queue[0]
            if self._offers.get(line) is not offer:  # the line has changed since this offer
                heappop(self._queue)
                continue
            finding = offer.try_rank(self._ranks, self._deadline)
            if finding is not None:
                return line, self._ranks[offer.rank], finding.after
            heapreplace(self._queue, (offer.rank, priority, line, serial, offer))
        return None

    def narrow(self, line: int, options: Options) -> None:
        """Rule out each colour of a line's cells that `options` lacks."""
        changed = {line, *self._grid.narrow(line, options)}
        self._changed_since_easiest |= changed
        self._changed_since_hunt |= changed

    def hunt(self) -> float:
        """Measure how hard a step is to find: the unfinished lines per line that offers a step.

        Call this right after `easiest`. If no line offers a step, the result is the number of
        unfinished lines.
        """
        for line in self._changed_since_hunt:
            if undecided(self._grid.options(line)):
                self._unfinished.add(line)
            else:
                self._unfinished.discard(line)
        self._changed_since_hunt.clear()
        return len(self._unfinished) / max(len(self._offers), 1)

    def _renew_offers(self) -> bool:
        """Solve the changed lines afresh, and queue those in which there is something to deduce.

        The grid stays as it is. Return False if a clue does not fit.
        """
        frame = self._grid.frame
        changed = self._changed_since_easiest
        narrowings = self._grid.narrowings(self._deadline.watching(changed, LINES_PER_CHECK))
        if narrowings is None:
            return False
        for line in self._offers.keys() & changed:
            del self._offers[line]
        for line, options, solved in self._deadline.watching(narrowings, LINES_PER_CHECK):
            plain = Reading(frame.clues[line], len(frame.lines[line]), list(options), list(solved))
            offer = _Offer(plain)
            self._offers[line] = offer
            heappush(self._queue, (offer.rank, -offer.decidable, line, next(self._serials), offer))
        changed.clear()
        return True
