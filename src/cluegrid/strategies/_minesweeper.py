"""Strategies for minesweeper's games and views."""

from hypothesis import note
from hypothesis import strategies as st

from cluegrid._core.checks import expect, whole_number
from cluegrid._core.status import Status
from cluegrid.minesweeper import Cover, Minefield, Rules, View
from cluegrid.strategies._choices import paint, statuses_for
from cluegrid.strategies._player import Player
from cluegrid.strategies._source import minefield_source, view_source
from cluegrid.strategies._topologies import C, boards_of
from cluegrid.topology import Topology
from cluegrid.topology._internal import Numbering

# Shares of the board, for `paint`.
_MINE_SHARE = 0.5
_REVEALED_SHARE = 0.7  # below 1, to leave stretches of cells that no number touches
_STRAY_FLAG_SHARE = 0.05  # small, since most of a player's flags are right


def minefields(
    topology: Topology[C] | st.SearchStrategy[Topology[C]] | None = None,
    *,
    rules: Rules | None = None,
    fresh: bool = False,
    status: Status | str | None = Status.PLAYING,
) -> st.SearchStrategy[Minefield[C]]:
    """Return a strategy for minesweeper games, in any position that play can reach.

    The flags in a game may be wrong.

    >>> from hypothesis import find
    >>> from cluegrid import Rectangle
    >>> strip = Rectangle(width=3, height=1)
    >>> print(find(minefields(strip), lambda field: field.view[0, 1] == 1))
    .1.

    Args:
        topology: A board, or a strategy for boards. With None, the boards are `topologies()`.
        rules: The rules of every game. With None, the rules vary and shrink to `Rules.CLASSIC`.
        fresh: Whether to draw only games in which no move has been made.
        status: The status of every game: a `Status`, or "playing", "won" or "lost". With None, the
            games may have any status.

    Returns:
        A strategy whose games shrink toward the smallest board, the fewest mines and the fewest
        moves.

    Raises:
        InvalidPuzzleError: The topology breaks a law of topologies.
        ValueError: `status` is unknown, or is "won" or "lost" together with `fresh`.
    """
    expect(rules, Rules, "rules", optional=True)
    statuses = statuses_for(status, list(Status), fresh=fresh)
    return _minefields(boards_of(topology, lined=False), rules, fresh, statuses)


def views(
    topology: Topology[C] | st.SearchStrategy[Topology[C]] | None = None,
    *,
    max_hidden: int | None = None,
) -> st.SearchStrategy[View[C]]:
    """Return a strategy for what a minesweeper player might see.

    Every view is explained by some layout of mines that leaves a safe cell to reveal. The flags may
    be wrong. A 0 may have hidden neighbours, as it does under rules with no cascade.

    >>> from hypothesis import given
    >>> from cluegrid.minesweeper import probabilities
    >>> @given(views(max_hidden=12))
    ... def test_the_odds_add_up(view):
    ...     assert sum(probabilities(view).values()) == view.mines
    >>> test_the_odds_add_up()

    Args:
        topology: A board, or a strategy for boards. With None, the boards are `topologies()`.
        max_hidden: The most cells that may be hidden or flagged. A dozen is few enough to check
            against brute force. With None, there is no limit.

    Returns:
        A strategy whose views shrink toward the smallest board and the fewest mines.

    Raises:
        InvalidPuzzleError: The topology breaks a law of topologies, or `max_hidden` is not a
            positive integer.
    """
    if max_hidden is not None:
        max_hidden = whole_number(max_hidden, "max_hidden", least=1)
    return _views(boards_of(topology, lined=False), max_hidden)


@st.composite
def _any_rules(draw: st.DrawFn) -> Rules:
    # A boolean shrinks to False, so this shrinks to the classic rules, which have a cascade.
    cascade = not draw(st.booleans())
    limit_flags = draw(st.booleans())
    win_by_flags = draw(st.booleans())
    return Rules(cascade=cascade, limit_flags=limit_flags, win_by_flags=win_by_flags)


@st.composite
def _minefields(
    draw: st.DrawFn,
    boards: st.SearchStrategy[Numbering[C]],
    rules: Rules | None,
    fresh: bool,
    statuses: st.SearchStrategy[Status],
) -> Minefield[C]:
    if rules is None:
        rules = draw(_any_rules())
    status = draw(statuses)
    # Every game needs a safe cell, and a game that is to be lost needs a mine as well.
    if status is Status.LOST:
        boards = boards.filter(lambda board: board.size > 1)
    board = draw(boards)
    painted = draw(paint(board, share=_MINE_SHARE))
    mine_indices = sorted(painted)[: board.size - 1]
    if status is Status.LOST and not mine_indices:
        mine_indices = [0]
    mines = [board.cell(index) for index in mine_indices]

    player = Player(draw, Minefield.from_mines(board.topology, mines, rules=rules))
    if not fresh:
        player.play_rounds()
    if status is Status.WON:
        player.win()
    elif status is Status.LOST:
        player.lose()
    note(minefield_source(board.topology, mines, rules, player.moves))
    return player.field


@st.composite
def _views(
    draw: st.DrawFn, boards: st.SearchStrategy[Numbering[C]], max_hidden: int | None
) -> View[C]:
    board = draw(boards)
    possible_mines = set(draw(paint(board)))
    revealed = set(draw(paint(board, share=_REVEALED_SHARE))) - possible_mines
    unrevealed = [index for index in range(board.size) if index not in revealed]
    hidden = set(unrevealed[:max_hidden])
    # At least one cell must be both hidden and safe.
    if not hidden:
        hidden = {0}
    most_mines = len(hidden) - 1
    mines = set(sorted(hidden & possible_mines)[:most_mines])
    right_flags = mines.intersection(draw(paint(board)))
    stray_flags = hidden.intersection(draw(paint(board, share=_STRAY_FLAG_SHARE)))
    flags = right_flags | stray_flags

    shown: dict[C, int | Cover] = {}
    for index in range(board.size):
        if index in flags:
            shown[board.cell(index)] = Cover.FLAG
        elif index not in hidden:
            shown[board.cell(index)] = len(mines.intersection(board.neighbors(index)))
    view = View.from_numbers(board.topology, shown, mines=len(mines))
    note(view_source(view))
    return view
