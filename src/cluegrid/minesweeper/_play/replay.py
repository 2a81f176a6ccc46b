"""A game as it was played: where it began, and its moves."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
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

    Attributes:
        start: The game before the first move.
        moves: The moves, in order.
        times: For each move, the seconds on the game's clock when it was made; or none at all.
        final: The game after the last move.

    Raises:
        IllegalMoveError: The rules forbid one of the moves.
        InvalidPuzzleError: The times are not one to a move, or go backward.
        UnknownCellError: A move is not on the board.
    """

    start: Minefield[C]
    moves: tuple[Move[C], ...]
    times: tuple[float, ...]
    final: Minefield[C] = attrs.field(eq=False)

    def __init__(
        self, start: Minefield[C], moves: Iterable[Move[C]], times: Iterable[float] = ()
    ) -> None:
        expect(start, Minefield, "start")
        moves, times, final = tuple(moves), tuple(map(float, times)), start
        if times and len(times) != len(moves):
            raise InvalidPuzzleError(f"there are {len(times)} times for {len(moves)} moves")
        if not all(early <= late < math.inf for early, late in pairwise((0, *times))):
            raise InvalidPuzzleError("the times must count from 0, and never go backward")
        for number, move in enumerate(moves, start=1):
            try:
                final = final.play(move)
            except IllegalMoveError as error:
                raise IllegalMoveError(f"move {number}: {error}") from None
        self.__attrs_init__(start, moves, times, final)

    def _positions(self) -> Iterator[tuple[Minefield[C], Move[C]]]:
        """Yield each move with the game before it."""
        field = self.start
        for move in self.moves:
            yield field, move
            field = field.play(move)

    def __repr__(self) -> str:
        return f"<Replay of {len(self.moves)} moves to {self.final!r}>"
