"""Playing a minefield at random, to an ending if one is asked for."""

from contextlib import suppress
from typing import Generic

from hypothesis import strategies as st

from cluegrid._core.cells import C
from cluegrid._core.status import Status
from cluegrid.errors import IllegalMoveError
from cluegrid.minesweeper import Action, Cover, Minefield, Move
from cluegrid.strategies._paint import paint
from cluegrid.topology._internal import board_of

_FLAG_SHARE = 0.3
_UNFLAG_SHARE = 0.1


class Player(Generic[C]):
    """A game and the moves that led to it. Only `win` and `lose` ever end it."""

    def __init__(self, draw: st.DrawFn, field: Minefield[C]) -> None:
        self.field = field
        self.moves: list[Move[C]] = []
        self._draw = draw
        self._board = board_of(field.view)
        self._mines = field.mine_cells()

    def wander(self) -> None:
        """Play rounds of flags, reveals and unflags, which can spell any order of moves.

        Flags come first, so that a cascade may have to go around them. A chord that does not end
        the game is as good as some reveals.
        """
        shares = {Action.FLAG: _FLAG_SHARE, Action.REVEAL: 1.0, Action.UNFLAG: _UNFLAG_SHARE}
        while True:
            for action, share in shares.items():
                for index in self._draw(paint(self._board, share=share)):
                    self._try(Move(action, self._board.cell(index)))
            if self._draw(st.integers(0, 3)) < 3:
                return

    def win(self) -> None:
        """Take the wrong flags back, then reveal the rest, or flag it if that wins too."""
        by_flags = self.field.rules.win_by_flags and self._mines and self._draw(st.booleans())
        cells = list(self.field.view)
        safe = [cell for cell in cells if cell not in self._mines]
        rest = [cell for cell in cells if cell in self._mines] if by_flags else safe
        for cell in safe:
            self._play_on(Cover.FLAG, Action.UNFLAG, cell)
        for cell in rest:
            self._play_on(Cover.HIDDEN, Action.FLAG if by_flags else Action.REVEAL, cell)

    def lose(self) -> None:
        """Chord on a wrong flag, or else reveal a mine. There must be one."""
        view = self.field.view
        chords = [
            move
            for move in self.field.legal_moves()
            if move.action is Action.CHORD and self.field.play(move).status is Status.LOST
        ]
        if len(chords) > 0 and self._draw(st.booleans()):
            self._play(self._draw(st.sampled_from(chords)))
        else:
            mine = self._draw(st.sampled_from([cell for cell in view if cell in self._mines]))
            self._play_on(Cover.FLAG, Action.UNFLAG, mine)
            self._play(Move(Action.REVEAL, mine))

    def _try(self, move: Move[C]) -> None:
        with suppress(IllegalMoveError):
            if (later := self.field.play(move)).status is Status.PLAYING:
                self.field = later
                self.moves.append(move)

    def _play_on(self, cover: Cover, action: Action, cell: C) -> None:
        if self.field.view[cell] is cover and self.field.status is Status.PLAYING:
            self._play(Move(action, cell))

    def _play(self, move: Move[C]) -> None:
        self.field = self.field.play(move)
        self.moves.append(move)
