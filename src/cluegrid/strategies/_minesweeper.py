"""Strategies for minesweeper."""

from contextlib import suppress
from typing import Generic

from hypothesis import note
from hypothesis import strategies as st

from cluegrid._core.checks import expect, whole_number
from cluegrid._core.status import Status
from cluegrid.errors import IllegalMoveError
from cluegrid.minesweeper import Action, Cover, Minefield, Move, Rules, View
from cluegrid.strategies._choices import paint, statuses
from cluegrid.strategies._source import topology_source, view_source
from cluegrid.strategies._topologies import C, boards_of
from cluegrid.topology import Topology
from cluegrid.topology._internal import Numbering, board_of

_MINE_SHARE = 0.5
_REVEALED_SHARE = 0.7
_STRAY_FLAG_SHARE = 0.05


def minefields(
    topology: Topology[C] | st.SearchStrategy[Topology[C]] | None = None,
    *,
    rules: Rules | None = None,
    fresh: bool = False,
    status: Status | None = Status.PLAYING,
) -> st.SearchStrategy[Minefield[C]]:
    """Draw any position that play can reach, with flags that may be wrong.

    They shrink to the smallest board, the fewest mines and the fewest moves.

    >>> from hypothesis import find
    >>> from cluegrid import Rectangle
    >>> strip = Rectangle(width=3, height=1)
    >>> print(find(minefields(strip), lambda field: field.view[0, 1] == 1))
    .1.

    Args:
        topology: A board, or a strategy for boards. By default, `topologies()`.
        rules: The rules of every game. By default they vary, and shrink to `Rules.CLASSIC`.
        fresh: Draw only games in which no move has been made.
        status: How the games stand. With None, they may be won, lost or still being played.

    Raises:
        InvalidPuzzleError: The topology breaks a law.
        TypeError: `topology` is no topology, or an option has the wrong type.
        ValueError: A fresh game is to be won or lost.
    """
    expect(rules, Rules, "rules", optional=True)
    endings = statuses(status, *Status, fresh=fresh)
    return _minefields(boards_of(topology, lined=False), rules, fresh, endings)


def views(
    topology: Topology[C] | st.SearchStrategy[Topology[C]] | None = None,
    *,
    max_hidden: int | None = None,
) -> st.SearchStrategy[View[C]]:
    """Draw what a minesweeper player might see, with flags that may be wrong.

    Some layout explains each view and leaves a safe cell to reveal. A 0 may have hidden
    neighbours, as it does under rules with no cascade.

    >>> from hypothesis import given
    >>> from cluegrid.minesweeper import probabilities
    >>> @given(views(max_hidden=12))
    ... def test_the_odds_add_up(view):
    ...     assert sum(probabilities(view).values()) == view.mines
    >>> test_the_odds_add_up()

    Args:
        topology: A board, or a strategy for boards. By default, `topologies()`.
        max_hidden: The most cells that are hidden or flagged. A dozen suits brute force.

    Raises:
        InvalidPuzzleError: The topology breaks a law, or `max_hidden` is not a positive integer.
        TypeError: `topology` is no topology.
    """
    if max_hidden is not None:
        max_hidden = whole_number(max_hidden, "max_hidden", least=1)
    return _views(boards_of(topology, lined=False), max_hidden)


@st.composite
def _any_rules(draw: st.DrawFn) -> Rules:
    switch = st.booleans()
    return Rules(cascade=not draw(switch), limit_flags=draw(switch), win_by_flags=draw(switch))


@st.composite
def _minefields(
    draw: st.DrawFn,
    boards: st.SearchStrategy[Numbering[C]],
    rules: Rules | None,
    fresh: bool,
    endings: st.SearchStrategy[Status],
) -> Minefield[C]:
    rules, status = rules or draw(_any_rules()), draw(endings)
    # A game that is lost needs a mine, and a cell without one.
    board = draw(boards.filter(lambda board: board.size > 1) if status is Status.LOST else boards)
    laid = sorted(draw(paint(board, share=_MINE_SHARE)))[: board.size - 1]
    mines = list(map(board.cell, laid or [0] * (status is Status.LOST)))
    player = Player(draw, Minefield.from_mines(board.topology, mines, rules=rules))
    if not fresh:
        player.wander()
    if status is Status.WON:
        player.win()
    elif status is Status.LOST:
        player.lose()
    options = "" if rules == Rules.CLASSIC else f", rules={rules}"
    moves = "".join(f".{move.action}({move.cell!r})" for move in player.moves)
    note(f"Minefield.from_mines({topology_source(board.topology)}, {mines}{options}){moves}")
    return player.field


@st.composite
def _views(
    draw: st.DrawFn, boards: st.SearchStrategy[Numbering[C]], max_hidden: int | None
) -> View[C]:
    board = draw(boards)
    indices, laid = range(board.size), draw(paint(board))
    # The smaller share leaves room for stretches that no number touches.
    revealed = draw(paint(board, share=_REVEALED_SHARE)).keys() - laid.keys()
    hidden = set([index for index in indices if index not in revealed][:max_hidden] or [0])
    mines = set(sorted(hidden.intersection(laid))[: len(hidden) - 1])
    # Most of a player's flags are right.
    flagged = mines.intersection(draw(paint(board)))
    flagged |= hidden.intersection(draw(paint(board, share=_STRAY_FLAG_SHARE)))
    shown: dict[C, int | Cover] = dict.fromkeys(map(board.cell, flagged), Cover.FLAG)
    for index in set(indices) - hidden:
        shown[board.cell(index)] = len(mines.intersection(board.neighbors(index)))
    view = View.from_numbers(board.topology, shown, mines=len(mines))
    note(view_source(view))
    return view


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
        can_flag = self.field.rules.win_by_flags and bool(self._mines)
        by_flags = can_flag and self._draw(st.booleans())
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
