"""Judging a game's moves, each by what its player could see."""

from enum import StrEnum
from fractions import Fraction
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid._core.words import member_repr
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._model.view import HIDDEN, View
from cluegrid.minesweeper._play.game import Minefield
from cluegrid.minesweeper._play.move import Action, Move
from cluegrid.minesweeper._play.replay import Replay
from cluegrid.minesweeper._review.statistics import statistics
from cluegrid.minesweeper._solve.constraints import Constraint
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position


class MoveKind(StrEnum):
    """What a move that opens cells was.

    Attributes:
        OPENING: The first reveal.
        SAFE: It could not lose.
        FORCED_GUESS: It could lose, and so could every other.
        NEEDLESS_GUESS: It could lose, though some cell was certainly safe.
    """

    OPENING = "opening"
    SAFE = "safe"
    FORCED_GUESS = "forced_guess"
    NEEDLESS_GUESS = "needless_guess"

    __repr__ = member_repr


@attrs.frozen
class Judgement(Generic[C]):
    """A reveal or a chord that opened cells, and how risky it was.

    Attributes:
        move: The move.
        kind: What it was.
        risk: The exact chance that it would open a mine.
        least_risk: That of the safest cell on the board.
        index: Its place among the replay's moves, from 0.
        view: What the player saw before it. `hint(view, flags=False)` is the step that they missed.
    """

    move: Move[C]
    kind: MoveKind
    risk: Fraction
    least_risk: Fraction
    index: int
    view: View[C] = attrs.field(repr=False)


@attrs.frozen
class Analysis(Generic[C]):
    """What `analyze` found.

    Attributes:
        judgements: One for each reveal or chord that opened a cell, in order.
        efficiency: The 3BV that the moves did, for each move. With no moves it is 0.
        three_bv_per_second: That 3BV over the time of the last move, or None if no time passed.
    """

    judgements: tuple[Judgement[C], ...]
    efficiency: float
    three_bv_per_second: float | None


def analyze(replay: Replay[C], *, timeout: float | None = None) -> Analysis[C]:
    """Judge each move of a game: was it safe, a forced guess or a needless one?

    >>> moves = [Move("reveal", (0, 1)), Move("reveal", (0, 0))]
    >>> last = analyze(Replay(Minefield.from_rows(["*..."]), moves)).judgements[-1]
    >>> last.kind, last.risk, last.least_risk
    (MoveKind.NEEDLESS_GUESS, Fraction(1, 2), Fraction(0, 1))

    Raises:
        BudgetExceededError: The time ran out, or a position is too wide to count.
    """
    expect(replay, Replay, "replay")
    deadline, judgements = Deadline(timeout), list[Judgement[C]]()
    for index, (field, move) in enumerate(replay._positions()):
        deadline.check()
        if cells := _opened_by(move, field):
            risk, least = _risks(field.view, cells, deadline)
            guess = MoveKind.FORCED_GUESS if least else MoveKind.NEEDLESS_GUESS
            kind = (guess if risk else MoveKind.SAFE) if field.revealed else MoveKind.OPENING
            judgements.append(Judgement(move, kind, risk, least, index, field.view))
    done = statistics(replay.final).three_bv_done - statistics(replay.start).three_bv_done
    seconds = replay.times[-1] if replay.times else 0
    return Analysis(
        tuple(judgements), done / (len(replay.moves) or 1), done / seconds if seconds else None
    )


def _opened_by(move: Move[C], field: Minefield[C]) -> frozenset[int]:
    board = field.view._board
    index = board.index(move.cell)
    cells = {Action.REVEAL: [index], Action.CHORD: board.neighbors(index)}.get(move.action, ())
    return frozenset(cell for cell in cells if field.view._codes[cell] == HIDDEN)


def _risks(view: View[C], cells: frozenset[int], deadline: Deadline) -> tuple[Fraction, Fraction]:
    """Return the chance that any of some cells is a mine, and that of the safest cell."""
    position = Position.seen_in(view, deadline)
    if cells <= position.safe:
        return Fraction(0), Fraction(0)
    odds = Odds(position)
    chances = [(Fraction(group.mined, group.out_of), group.cells) for group in odds.groups]
    least = min(chance for chance, _ in chances)
    if len(risky := cells - odds.safe) < 2:
        return next((own for own, among in chances if not risky.isdisjoint(among)), least), least
    try:
        survived = Odds(position.given([Constraint(risky, 0)])).layouts
    except InvalidPuzzleError:
        survived = 0
    return 1 - Fraction(survived, odds.layouts), least
