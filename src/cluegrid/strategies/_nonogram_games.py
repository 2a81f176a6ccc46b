"""Strategies for nonograms in play: judged games, and worksheets."""

from hypothesis import note
from hypothesis import strategies as st

from cluegrid._core.status import Status
from cluegrid.nonogram import Nonogram, Picture, Puzzle, Worksheet
from cluegrid.nonogram._internal import solution_of
from cluegrid.strategies._choices import paint, statuses
from cluegrid.strategies._puzzles import (
    GIVEN_SHARE,
    checked_colors,
    painted_picture,
    puzzle_with_givens,
)
from cluegrid.strategies._source import puzzle_source, worksheet_source
from cluegrid.strategies._topologies import C, boards_of
from cluegrid.topology import LinedTopology
from cluegrid.topology._internal import Numbering, board_of

_SLIP_SHARE = 0.2
_HINT, _HURRY = 1, 2


def nonograms(
    topology: LinedTopology[C] | st.SearchStrategy[LinedTopology[C]] | None = None,
    *,
    colors: int = 1,
    fresh: bool = False,
    status: Status | None = Status.PLAYING,
) -> st.SearchStrategy[Nonogram[C]]:
    """Draw games. They may be strict, and have givens and marks of every origin.

    They shrink as `pictures` do, and to the fewest moves.

    >>> from hypothesis import find
    >>> find(nonograms(), lambda game: True)
    <Nonogram on Rectangle(width=1, height=1), mistakes=0, playing>

    Args:
        topology: A board, or a strategy for boards. By default, `topologies(lined=True)`.
        colors: The highest colour that a cell may have.
        fresh: Draw only games in which no move has been made.
        status: How the games stand. With None, they may be won or still being played.

    Raises:
        InvalidPuzzleError: The topology has no lines or breaks a law, or `colors` is out of range.
        TypeError: `topology` is no topology, or `fresh` is no bool.
        ValueError: A game is to be lost, or a fresh one to be won.
    """
    endings = statuses(status, Status.PLAYING, Status.WON, fresh=fresh)
    return _nonograms(boards_of(topology, lined=True), checked_colors(colors), fresh, endings)


def worksheets(
    topology: LinedTopology[C] | st.SearchStrategy[LinedTopology[C]] | None = None,
    *,
    colors: int = 1,
    fresh: bool = False,
    status: Status | None = Status.PLAYING,
) -> st.SearchStrategy[Worksheet[C]]:
    """Draw worksheets. They may have givens, wrong marks and broken lines.

    They shrink as `pictures` do, and to the fewest marks.

    >>> from hypothesis import find
    >>> find(worksheets(), lambda game: True)
    <Worksheet of <Puzzle on Rectangle(width=1, height=1)>, playing>

    Args:
        topology: A board, or a strategy for boards. By default, `topologies(lined=True)`.
        colors: The highest colour that a cell may have.
        fresh: Draw only games in which no move has been made.
        status: How the games stand. With None, they may be won or still being played.

    Raises:
        InvalidPuzzleError: The topology has no lines or breaks a law, or `colors` is out of range.
        TypeError: `topology` is no topology, or `fresh` is no bool.
        ValueError: A game is to be lost, or a fresh one to be won.
    """
    endings = statuses(status, Status.PLAYING, Status.WON, fresh=fresh)
    return _worksheets(boards_of(topology, lined=True), checked_colors(colors), fresh, endings)


@st.composite
def _unfinished(draw: st.DrawFn, board: Numbering[C], colors: int) -> tuple[Puzzle[C], Picture[C]]:
    """Draw a puzzle and its goal. With no cell left to fill, it would be won from the start."""
    painted = draw(paint(board, colors=colors)) or {0: 1}
    given = draw(paint(board, share=GIVEN_SHARE)).keys() - {min(painted)}
    goal = painted_picture(board, painted)
    return puzzle_with_givens(goal, given), goal


@st.composite
def _nonograms(
    draw: st.DrawFn,
    boards: st.SearchStrategy[Numbering[C]],
    colors: int,
    fresh: bool,
    endings: st.SearchStrategy[Status],
) -> Nonogram[C]:
    strict, board = draw(st.booleans()), draw(boards)
    puzzle, goal = draw(_unfinished(board, colors))
    game = Nonogram.start(puzzle, strict=strict)
    source = [f"Nonogram.start({puzzle_source(puzzle)}{', strict=True' * strict})"]
    # Paint counts from 1, and a mark from 0.
    marks = {} if fresh else draw(paint(board, colors=len(puzzle.palette)))
    odd = {} if fresh else draw(paint(board, colors=2, share=GIVEN_SHARE))
    for index, dab in marks.items():
        if game.view[board.cell(index)] is None:
            later, move = _moved(game, goal, index, dab - 1, odd.get(index))
            if later.status is Status.PLAYING:
                game = later
                source.append(move)
    if draw(endings) is Status.WON:
        game = _won(game, source)
    note(".".join(source))
    return game


def _moved(
    game: Nonogram[C], goal: Picture[C], index: int, color: int, odd: int | None
) -> tuple[Nonogram[C], str]:
    """Mark a cell, or for an `odd` one, ask for a hint or leave no time to judge. Give the code."""
    cell = board_of(goal).cell(index)
    if odd == _HINT:
        return game.uncover(seed=index), f"uncover(seed={index})"
    # An unproven mark shows the solution in hand, which after a search is the solver's choice.
    if odd == _HURRY and solution_of(game) == tuple(goal.values()):
        code = f"mark([{cell!r}], color={color}, timeout=0)"
        return game.mark([cell], color=color, timeout=0), code
    code = f"fill({cell!r}, {color})" if color else f"cross({cell!r})"
    return game.mark([cell], color=color), code


def _won(game: Nonogram[C], source: list[str]) -> Nonogram[C]:
    """Fill in the goal. Where the marks have left it, the game corrects that, and so still ends."""
    assert game.puzzle.goal is not None
    # The empty cells come last, as most games are won without them.
    for cell, color in sorted(game.puzzle.goal.items(), key=lambda item: not item[1]):
        if game.status is Status.PLAYING and game.view[cell] is None:
            game = game.mark([cell], color=color)
            source.append(f"mark([{cell!r}], color={color})")
    return game


@st.composite
def _worksheets(
    draw: st.DrawFn,
    boards: st.SearchStrategy[Numbering[C]],
    colors: int,
    fresh: bool,
    endings: st.SearchStrategy[Status],
) -> Worksheet[C]:
    board = draw(boards)
    puzzle, goal = draw(_unfinished(board, colors))
    sheet, marks = Worksheet.start(puzzle), {}
    if not fresh:  # most of a player's marks are right
        marks = {cell: goal[cell] for cell in map(board.cell, draw(paint(board)))}
        share = draw(st.sampled_from([_SLIP_SHARE, 1.0]))
        slips = draw(paint(board, colors=len(puzzle.palette), share=share))
        marks |= {board.cell(index): dab - 1 for index, dab in slips.items()}
    is_won = draw(endings) is Status.WON
    for cell, color in marks.items():
        sheet = sheet.mark([cell], color)
    if is_won and sheet.status is not Status.WON:
        for cell, color in goal.items():
            sheet = sheet.mark([cell], color) if color or sheet[cell] else sheet
    elif not is_won and sheet.status is Status.WON:
        filled = next(cell for cell in sheet if sheet[cell] and cell not in puzzle.givens)
        sheet = sheet.erase([filled])
    note(worksheet_source(sheet))
    return sheet
