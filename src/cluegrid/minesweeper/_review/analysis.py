"""Judging a game's moves, each by what its player could see."""

from enum import StrEnum
from fractions import Fraction
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid._core.status import Status
from cluegrid._core.words import member_repr
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._model.view import HIDDEN, View
from cluegrid.minesweeper._play.game import Minefield
from cluegrid.minesweeper._play.move import Action, Move
from cluegrid.minesweeper._play.replay import Replay
from cluegrid.minesweeper._review.frontier import Frontier
from cluegrid.minesweeper._review.statistics import statistics
from cluegrid.minesweeper._solve.constraints import Constraint
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position

_NO_RISK = Fraction(0)


class MoveKind(StrEnum):
    """How `analyze` classes a move that opens cells.

    Attributes:
        OPENING: The move was the first reveal of the game.
        SAFE: The move could not lose.
        FORCED_GUESS: The move could lose, and no cell was certainly safe.
        NEEDLESS_GUESS: The move could lose, though some cell was certainly safe.
        BLUNDER: The move was certain to lose, as it opened a cell that the numbers showed to be a
            mine, or a chord opened cells of which one had to be.
    """

    OPENING = "opening"
    SAFE = "safe"
    FORCED_GUESS = "forced_guess"
    NEEDLESS_GUESS = "needless_guess"
    BLUNDER = "blunder"

    __repr__ = member_repr


@attrs.frozen
class Judgement(Generic[C]):
    """A reveal or a chord that opened cells, and how risky it was.

    Attributes:
        move: The move.
        kind: Whether the move was safe, a guess or a blunder.
        risk: The exact chance that the move would open a mine.
        least_risk: The chance that the safest cell on the board was a mine.
        index: The move's place among the replay's moves, from 0.
        view: What the player saw before the move. After a needless guess,
            `hint(view, flags=False)` is the step that was missed.
    """

    move: Move[C]
    kind: MoveKind
    risk: Fraction
    least_risk: Fraction
    index: int
    view: View[C] = attrs.field(repr=False)


@attrs.frozen
class Analysis(Generic[C]):
    """How well a game was played, move by move and as a whole. `analyze` returns this.

    Attributes:
        judgements: A judgement of each reveal or chord that opened a cell, in order.
        efficiency: The throughput (ThrP): the 3BV cleared, divided by the effective clicks, or 0
            if there are none. The effective clicks are the reveals of safe cells, the chords that
            open cells, and the first flag on each mine. This is not IOE, which divides by all
            clicks.
        three_bv_per_second: The 3BV cleared, divided by the time of the last move, or None if no
            time passed.
    """

    judgements: tuple[Judgement[C], ...]
    efficiency: float
    three_bv_per_second: float | None

    @property
    def survival(self) -> Fraction:
        """The chance of living through all the game's guesses. The lower, the luckier a win.

        The forced and the needless guesses count, but the opening and a blunder do not.
        """
        survival = Fraction(1)
        for judgement in self.judgements:
            if judgement.kind in (MoveKind.FORCED_GUESS, MoveKind.NEEDLESS_GUESS):
                survival *= 1 - judgement.risk
        return survival


def analyze(replay: Replay[C], *, timeout: float | None = None) -> Analysis[C]:
    """Judge each move of a game: was it safe, a forced guess, a needless guess or a blunder?

    >>> moves = [Move("reveal", (0, 1)), Move("reveal", (0, 0))]
    >>> last = analyze(Replay(Minefield.from_rows(["*..."]), moves)).judgements[-1]
    >>> last.kind, last.risk, last.least_risk
    (MoveKind.NEEDLESS_GUESS, Fraction(1, 2), Fraction(0, 1))

    Args:
        replay: The game and its moves.
        timeout: The seconds after which to give up, or None for no limit.

    Returns:
        A judgement of each move that opened a cell, and the player's efficiency and speed.

    Raises:
        BudgetExceededError: The time ran out, or counting the layouts needs too much memory.
        ValueError: `timeout` is negative.
    """
    expect(replay, Replay, "replay")
    deadline = Deadline(timeout)
    judgements = []
    frontier = Frontier(replay.start.view._board.offsets, deadline)
    for index, (field, move) in enumerate(replay._positions()):
        deadline.check()
        cells = _opened_by(move, field)
        if cells:
            risk, least_risk = _risks(field.view, cells, frontier, deadline)
            kind = _kind(field, risk, least_risk)
            judgements.append(Judgement(move, kind, risk, least_risk, index, field.view))
    cleared = statistics(replay.final).three_bv_done - statistics(replay.start).three_bv_done
    clicks = _effective_clicks(replay, judgements)
    seconds = replay.times[-1] if replay.times else 0
    return Analysis(
        judgements=tuple(judgements),
        efficiency=cleared / clicks if clicks else 0.0,
        three_bv_per_second=cleared / seconds if seconds else None,
    )


def _effective_clicks(replay: Replay[C], judgements: list[Judgement[C]]) -> int:
    """Count the moves that opened cells, except a losing reveal, plus the mines ever flagged."""
    clicks = len(judgements)
    # ms-toollib leaves out a reveal that loses, but counts a chord that does.
    is_lost = replay.final.status is Status.LOST
    if is_lost and judgements and judgements[-1].move.action is Action.REVEAL:
        clicks -= 1
    flagged = {move.cell for move in replay.moves if move.action is Action.FLAG}
    return clicks + len(flagged & replay.start.mine_cells())


def _kind(field: Minefield[C], risk: Fraction, least_risk: Fraction) -> MoveKind:
    if not field.revealed:
        return MoveKind.OPENING
    if risk == 0:
        return MoveKind.SAFE
    if risk == 1:
        return MoveKind.BLUNDER
    if least_risk == 0:
        return MoveKind.NEEDLESS_GUESS
    return MoveKind.FORCED_GUESS


def _opened_by(move: Move[C], field: Minefield[C]) -> frozenset[int]:
    """Return the indices of the hidden cells that a move opens, apart from any cascade."""
    board = field.view._board
    index = board.index(move.cell)
    if move.action is Action.REVEAL:
        return frozenset([index])
    if move.action is Action.CHORD:
        neighbors = board.neighbors(index)
        return frozenset(cell for cell in neighbors if field.view._codes[cell] == HIDDEN)
    return frozenset()


def _risks(
    view: View[C], cells: frozenset[int], frontier: Frontier, deadline: Deadline
) -> tuple[Fraction, Fraction]:
    """Return the chance of a mine among `cells`, and the chance of a mine on the safest cell."""
    if all(frontier.proves_safe(view, cell) for cell in cells):
        return _NO_RISK, _NO_RISK
    position = Position.from_view(view, deadline)
    odds = Odds(position)
    frontier.add_safe(odds.safe)
    least_risk = min(group.risk for group in odds.groups)
    risky = cells - odds.safe
    if len(risky) < 2:
        # The odds already hold the risk of a single cell, so nothing has to be counted again.
        for group in odds.groups:
            if not risky.isdisjoint(group.cells):
                return group.risk, least_risk
        return _NO_RISK, least_risk
    try:
        safe_layouts = Odds(position.with_constraints([Constraint(risky, need=0)])).layout_count
    except InvalidPuzzleError:  # every layout has a mine among the cells
        safe_layouts = 0
    return 1 - Fraction(safe_layouts, odds.layout_count), least_risk
