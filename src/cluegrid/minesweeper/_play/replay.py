"""A game as it was played: where it began, and its moves."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid.errors import IllegalMoveError, InvalidPuzzleError
from cluegrid.minesweeper._play.game import Minefield
from cluegrid.minesweeper._play.move import Move


@attrs.frozen(init=False, repr=False)
class Replay(Generic[C]):
    """A game and the moves that were made in it, for `analyze` or for a save.

    >>> replay = Replay(Minefield.from_rows(["*.."]), [Move("reveal", (0, 2))])
    >>> replay.final.status
    Status.WON

    Args:
        start: The game before the first move.
        moves: The moves, in order.
        times: For each move, the seconds on the game's clock when the move was made. Leave this
            empty for a game that was not timed.

    Attributes:
        start: The game before the first move.
        moves: The moves, in order.
        times: For each move, the seconds on the game's clock when the move was made. This is empty
            for a game that was not timed.
        final: The game after the last move.

    Raises:
        IllegalMoveError: The rules forbid one of the moves.
        InvalidPuzzleError: There are times, but not one for each move. Or a time is negative, is
            not finite, or is earlier than the time before it.
        UnknownCellError: The cell of a move is not on the board.
    """

    start: Minefield[C]
    moves: tuple[Move[C], ...]
    times: tuple[float, ...]
    final: Minefield[C] = attrs.field(eq=False)

    def __init__(
        self, start: Minefield[C], moves: Iterable[Move[C]], times: Iterable[float] = ()
    ) -> None:
        expect(start, Minefield, "start")
        moves = tuple(moves)
        times = tuple(map(float, times))
        _check_times(times, len(moves))
        final = start
        for number, move in enumerate(moves, start=1):
            try:
                final = final.play(move)
            except IllegalMoveError as error:
                raise IllegalMoveError(f"move {number}: {error}") from None
        self.__attrs_init__(start, moves, times, final)

    def _positions(self) -> Iterator[tuple[Minefield[C], Move[C]]]:
        """Yield the game before each move, together with that move."""
        field = self.start
        for move in self.moves:
            yield field, move
            field = field.play(move)

    def __repr__(self) -> str:
        return f"<Replay of {len(self.moves)} moves to {self.final!r}>"


def _check_times(times: Sequence[float], move_count: int) -> None:
    if times and len(times) != move_count:
        raise InvalidPuzzleError(f"there are {len(times)} times for {move_count} moves")
    previous = 0.0
    for time in times:
        if time < previous or not math.isfinite(time):
            raise InvalidPuzzleError("the times must count from 0, and never go backward")
        previous = time
