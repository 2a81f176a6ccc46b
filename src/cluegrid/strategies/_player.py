"""A minesweeper player whose moves are drawn by Hypothesis."""

from typing import Generic

from hypothesis import strategies as st

from cluegrid._core.cells import C
from cluegrid._core.status import Status
from cluegrid.errors import IllegalMoveError
from cluegrid.minesweeper import Action, Cover, Minefield, Move
from cluegrid.strategies._choices import paint
from cluegrid.topology._internal import board_of

# The actions of one round, in order, each with its share of the board for `paint`. Flags come
# first, so that a cascade may have to go around them.
_SHARES = {Action.FLAG: 0.3, Action.REVEAL: 1.0, Action.UNFLAG: 0.1}


class Player(Generic[C]):
    """Plays one game, and records the moves. Only `win` and `lose` ever end the game.

    Attributes:
        field: The game after the moves so far.
        moves: The moves so far.
    """

    def __init__(self, draw: st.DrawFn, field: Minefield[C]) -> None:
        self.field = field
        self.moves: list[Move[C]] = []
        self._draw = draw
        self._board = board_of(field.view)
        self._mines = field.mine_cells()

    def play_rounds(self) -> None:
        """Play one or more rounds of flags, reveals and unflags.

        Enough rounds can make any sequence of moves. Chords are not needed, since a chord that does
        not end the game does the same as some reveals.
        """
        while True:
            for action, share in _SHARES.items():
                for index in self._draw(paint(self._board, share=share)):
                    self._try(Move(action, self._board.cell(index)))
            # Another round has a chance of one in four, and shrinks to none.
            plays_on = self._draw(st.integers(0, 3)) == 3
            if not plays_on:
                return

    def win(self) -> None:
        """Win the game: remove the wrong flags, and then reveal every safe cell.

        Where the rules let flags win, a draw may choose to flag every mine instead.
        """
        can_win_by_flags = self.field.rules.win_by_flags and bool(self._mines)
        wins_by_flags = can_win_by_flags and self._draw(st.booleans())
        safe_cells = [cell for cell in self.field.view if cell not in self._mines]
        for cell in safe_cells:
            self._play_if(Cover.FLAG, Move(Action.UNFLAG, cell))
        if wins_by_flags:
            for cell in self._mines_in_order():
                self._play_if(Cover.HIDDEN, Move(Action.FLAG, cell))
        else:
            for cell in safe_cells:
                self._play_if(Cover.HIDDEN, Move(Action.REVEAL, cell))

    def lose(self) -> None:
        """Lose by a chord beside a wrong flag, or by revealing a mine. There must be a mine."""
        chords = [move for move in self.field.legal_moves() if move.action is Action.CHORD]
        fatal_chords = [move for move in chords if self.field.play(move).status is Status.LOST]
        loses_by_a_chord = bool(fatal_chords) and self._draw(st.booleans())
        if loses_by_a_chord:
            self._play(self._draw(st.sampled_from(fatal_chords)))
        else:
            mine = self._draw(st.sampled_from(self._mines_in_order()))
            self._play_if(Cover.FLAG, Move(Action.UNFLAG, mine))
            self._play(Move(Action.REVEAL, mine))

    def _mines_in_order(self) -> list[C]:
        """Return the mines in the order of the board, since no draw may depend on a set's order."""
        return [cell for cell in self.field.view if cell in self._mines]

    def _try(self, move: Move[C]) -> None:
        """Make a move, unless it is illegal or would end the game."""
        try:
            later = self.field.play(move)
        except IllegalMoveError:
            return
        if later.status is Status.PLAYING:
            self.field = later
            self.moves.append(move)

    def _play_if(self, cover: Cover, move: Move[C]) -> None:
        """Make a move if its cell has this cover, and the game is not over."""
        if self.field.view[move.cell] is cover and self.field.status is Status.PLAYING:
            self._play(move)

    def _play(self, move: Move[C]) -> None:
        self.field = self.field.play(move)
        self.moves.append(move)
