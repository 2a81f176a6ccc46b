"""Strategies for nonograms in play: judged games, and worksheets."""

from hypothesis import note
from hypothesis import strategies as st

from cluegrid._core.status import Status
from cluegrid.nonogram import Nonogram, Picture, Puzzle, Worksheet
from cluegrid.nonogram._internal import EMPTY, solution_of
from cluegrid.strategies._choices import paint, statuses_for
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

_POSSIBLE_STATUSES = (Status.PLAYING, Status.WON)  # a nonogram is never lost

# Shares of the board, for `paint`.
_UNUSUAL_MOVE_SHARE = 0.1
_FEW_SLIPS_SHARE = 0.2

# The two unusual moves, as the colours that `paint` draws for them.
_UNCOVER = 1
_MARK_WITH_NO_TIME = 2


def nonograms(
    topology: LinedTopology[C] | st.SearchStrategy[LinedTopology[C]] | None = None,
    *,
    colors: int = 1,
    fresh: bool = False,
    status: Status | str | None = Status.PLAYING,
) -> st.SearchStrategy[Nonogram[C]]:
    """Return a strategy for nonogram games, in which each mark is judged.

    A game may be strict, may have given cells, and may have marks of every `Origin`.

    >>> from hypothesis import find
    >>> find(nonograms(), lambda game: True)
    <Nonogram on Rectangle(width=1, height=1), mistakes=0, playing>

    Args:
        topology: A board with lines, or a strategy for such boards. With None, the boards are
            `topologies(lined=True)`.
        colors: The highest colour that a cell may have. With 1, every picture is black and white.
        fresh: Whether to draw only games in which no move has been made.
        status: The status of all the games: a `Status`, or "playing" or "won". With None, they
            may have either status.

    Returns:
        A strategy whose games shrink toward the smallest board, the fewest filled cells, the
        lowest colours and the fewest moves.

    Raises:
        InvalidPuzzleError: The topology has no lines or breaks a law of topologies, or `colors` is
            not an integer from 1 to 65535.
        ValueError: `status` is unknown, is "lost", or is "won" together with `fresh`.
    """
    statuses = statuses_for(status, _POSSIBLE_STATUSES, fresh=fresh)
    return _nonograms(boards_of(topology, lined=True), checked_colors(colors), fresh, statuses)


def worksheets(
    topology: LinedTopology[C] | st.SearchStrategy[LinedTopology[C]] | None = None,
    *,
    colors: int = 1,
    fresh: bool = False,
    status: Status | str | None = Status.PLAYING,
) -> st.SearchStrategy[Worksheet[C]]:
    """Return a strategy for worksheets, which are nonograms in free play.

    A worksheet may have given cells, wrong marks and broken lines.

    >>> from hypothesis import find
    >>> find(worksheets(), lambda sheet: True)
    <Worksheet of <Puzzle on Rectangle(width=1, height=1)>, playing>

    Args:
        topology: A board with lines, or a strategy for such boards. With None, the boards are
            `topologies(lined=True)`.
        colors: The highest colour that a cell may have. With 1, every picture is black and white.
        fresh: Whether to draw only worksheets in which no move has been made.
        status: The status of all the worksheets: a `Status`, or "playing" or "won". With None, they
            may have either status.

    Returns:
        A strategy whose worksheets shrink toward the smallest board, the fewest filled cells, the
        lowest colours and the fewest marks.

    Raises:
        InvalidPuzzleError: The topology has no lines or breaks a law of topologies, or `colors` is
            not an integer from 1 to 65535.
        ValueError: `status` is unknown, is "lost", or is "won" together with `fresh`.
    """
    statuses = statuses_for(status, _POSSIBLE_STATUSES, fresh=fresh)
    return _worksheets(boards_of(topology, lined=True), checked_colors(colors), fresh, statuses)


@st.composite
def _playable_puzzles(
    draw: st.DrawFn, board: Numbering[C], colors: int
) -> tuple[Puzzle[C], Picture[C]]:
    """Draw a puzzle and its goal, with at least one cell that the player must fill."""
    painted = draw(paint(board, colors=colors))
    if not painted:
        painted = {0: 1}
    given_indices = set(draw(paint(board, share=GIVEN_SHARE)))
    given_indices.discard(min(painted))
    goal = painted_picture(board, painted)
    return puzzle_with_givens(goal, given_indices), goal


def _draw_marks(draw: st.DrawFn, puzzle: Puzzle[C], share: float = 1.0) -> dict[int, int]:
    """Draw any colour of the puzzle, or the empty colour, for some cells by index.

    With a smaller `share`, from 0 to 1, fewer cells tend to be marked.
    """
    painted = draw(paint(board_of(puzzle), colors=len(puzzle.palette), share=share))
    # The colours of `paint` start at 1, and the colours of marks start at 0.
    return {index: color - 1 for index, color in painted.items()}


@st.composite
def _nonograms(
    draw: st.DrawFn,
    boards: st.SearchStrategy[Numbering[C]],
    colors: int,
    fresh: bool,
    statuses: st.SearchStrategy[Status],
) -> Nonogram[C]:
    strict = draw(st.booleans())
    board = draw(boards)
    puzzle, goal = draw(_playable_puzzles(board, colors))
    game = Nonogram.start(puzzle, strict=strict)
    options = ", strict=True" if strict else ""
    calls = [f"Nonogram.start({puzzle_source(puzzle)}{options})"]  # the source code of each step
    if not fresh:
        marks = _draw_marks(draw, puzzle)
        unusual_moves = draw(paint(board, colors=2, share=_UNUSUAL_MOVE_SHARE))
        for index, color in marks.items():
            if game.view[board.cell(index)] is not None:
                continue
            later, call = _make_move(game, goal, index, color, unusual_moves.get(index))
            if later.status is Status.PLAYING:
                game = later
                calls.append(call)
    if draw(statuses) is Status.WON:
        game = _play_to_the_end(game, goal, calls)
    note(".".join(calls))
    return game


def _make_move(
    game: Nonogram[C], goal: Picture[C], index: int, color: int, unusual_move: int | None
) -> tuple[Nonogram[C], str]:
    """Mark the cell at `index`, and return the new game and the source code of the call.

    An `unusual_move` of `_UNCOVER` uncovers a random cell instead. `_MARK_WITH_NO_TIME` marks with
    a timeout of 0, but only while the game's solution is the `goal`.
    """
    cell = board_of(goal).cell(index)
    if unusual_move == _UNCOVER:
        return game.uncover(seed=index), f"uncover(seed={index})"
    # A mark that there is no time to judge shows the game's current solution. If that is not the
    # goal, then the solver chose it, and no draw may depend on the solver's choice.
    if unusual_move == _MARK_WITH_NO_TIME and solution_of(game) == tuple(goal.values()):
        call = f"mark([{cell!r}], color={color}, timeout=0)"
        return game.mark([cell], color=color, timeout=0), call
    call = f"cross({cell!r})" if color == EMPTY else f"fill({cell!r}, {color})"
    return game.mark([cell], color=color), call


def _play_to_the_end(game: Nonogram[C], goal: Picture[C], calls: list[str]) -> Nonogram[C]:
    """Mark the cells as in the goal until the game is won, and add each move's source to `calls`.

    Earlier marks may have led to another solution. The game then corrects the new marks, and so it
    still ends.
    """
    filled_cells = [cell for cell, color in goal.items() if color != EMPTY]
    empty_cells = [cell for cell, color in goal.items() if color == EMPTY]
    # The empty cells come last, since most games are won without them.
    for cell in filled_cells + empty_cells:
        if game.status is Status.PLAYING and game.view[cell] is None:
            game = game.mark([cell], color=goal[cell])
            calls.append(f"mark([{cell!r}], color={goal[cell]})")
    return game


@st.composite
def _worksheets(
    draw: st.DrawFn,
    boards: st.SearchStrategy[Numbering[C]],
    colors: int,
    fresh: bool,
    statuses: st.SearchStrategy[Status],
) -> Worksheet[C]:
    board = draw(boards)
    puzzle, goal = draw(_playable_puzzles(board, colors))
    marks = {}
    if not fresh:
        # Most of a player's marks are right. A slip is a mark of any colour, so it may be wrong.
        for index in draw(paint(board)):
            marks[index] = goal[board.cell(index)]
        slip_share = draw(st.sampled_from([_FEW_SLIPS_SHARE, 1.0]))
        marks |= _draw_marks(draw, puzzle, slip_share)
    status = draw(statuses)

    sheet = Worksheet.start(puzzle)
    for index, color in marks.items():
        sheet = sheet.mark([board.cell(index)], color)
    if status is Status.WON and sheet.status is not Status.WON:
        sheet = _completed(sheet, goal)
    elif status is not Status.WON and sheet.status is Status.WON:
        sheet = _with_one_cell_erased(sheet)
    note(worksheet_source(sheet))
    return sheet


def _completed(sheet: Worksheet[C], goal: Picture[C]) -> Worksheet[C]:
    """Fill the cells that the goal fills, and cross any other cell that is filled."""
    for cell, color in goal.items():
        if color != EMPTY or _is_filled(sheet, cell):
            sheet = sheet.mark([cell], color)
    return sheet


def _with_one_cell_erased(sheet: Worksheet[C]) -> Worksheet[C]:
    """Erase the first cell that the player filled, so that a won worksheet is in play again."""
    filled = [cell for cell in sheet if _is_filled(sheet, cell) and cell not in sheet.puzzle.givens]
    return sheet.erase([filled[0]])


def _is_filled(sheet: Worksheet[C], cell: C) -> bool:
    return sheet[cell] not in (None, EMPTY)
