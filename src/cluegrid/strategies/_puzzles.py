"""Strategies for pictures and puzzles.

A draw may depend on a puzzle's verdict, but never on which solutions the solver found. Those may
differ from one machine to the next, and a failing example must replay anywhere.
"""

from collections.abc import Collection, Mapping
from typing import Any

from hypothesis import note
from hypothesis import strategies as st

from cluegrid._core.checks import expect, whole_number
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import (
    Ambiguous,
    Picture,
    Puzzle,
    Unique,
    Unsolvable,
    check,
    repair,
)
from cluegrid.nonogram._internal import EMPTY, as_palette
from cluegrid.strategies._choices import paint
from cluegrid.strategies._source import picture_source, puzzle_source
from cluegrid.strategies._switch import find_switch, with_switch
from cluegrid.strategies._topologies import LINED_SHAPES, C, boards_of, built_ins
from cluegrid.topology import LinedTopology
from cluegrid.topology._internal import Numbering, board_of, numbering_of

GIVEN_SHARE = 0.1  # of the board, for `paint`
_LARGEST_TO_CHECK = 100  # in cells; on a larger board, a search could hold up the test


def pictures(
    topology: LinedTopology[C] | st.SearchStrategy[LinedTopology[C]] | None = None,
    *,
    colors: int = 1,
) -> st.SearchStrategy[Picture[C]]:
    """Return a strategy for nonogram pictures, from blank to full.

    >>> from hypothesis import find
    >>> find(pictures(colors=3), lambda picture: max(picture.values()) > 1).to_rows()
    [[2]]

    Args:
        topology: A board with lines, or a strategy for such boards. With None, the boards are
            `topologies(lined=True)`.
        colors: The highest colour that a cell may have. With 1, every picture is black and white.

    Returns:
        A strategy whose pictures shrink toward the smallest board, the fewest filled cells and the
        lowest colours.

    Raises:
        InvalidPuzzleError: The topology has no lines or breaks a law of topologies, or `colors` is
            not an integer from 1 to 65535.
    """
    return _pictures(boards_of(topology, lined=True), checked_colors(colors))


def puzzles(
    topology: LinedTopology[C] | st.SearchStrategy[LinedTopology[C]] | None = None,
    *,
    verdict: type[Unique[Any] | Ambiguous[Any]] | None = None,
    colors: int = 1,
    with_givens: bool = False,
) -> st.SearchStrategy[Puzzle[C]]:
    """Return a strategy for nonogram puzzles with one solution, several or none.

    >>> from hypothesis import find
    >>> print(find(puzzles(verdict=Ambiguous), lambda puzzle: True))
      1 1
    1 _ _
    1 _ _

    Args:
        topology: A board with lines, or a strategy for such boards. With None, the boards are
            `topologies(lined=True)`.
        verdict: The class `nonogram.Unique` or `nonogram.Ambiguous`, to draw only such puzzles,
            each with a goal. With None, a puzzle may have any verdict, and may have no goal.
        colors: The highest colour that a cell may have. With 1, every picture is black and white.
        with_givens: Whether the puzzles may have given cells.

    Returns:
        A strategy whose puzzles shrink toward the smallest board, the fewest filled cells and the
        lowest colours.

    Raises:
        InvalidPuzzleError: The topology has no lines or breaks a law of topologies, or `colors` is
            not an integer from 1 to 65535. Or `verdict` is `Ambiguous`, and no ambiguous puzzle is
            found on the single board that was passed.
        ValueError: `verdict` is not `Unique`, `Ambiguous` or None.
    """
    if verdict not in (None, Unique, Ambiguous):
        raise ValueError(
            f"verdict must be nonogram.Unique, nonogram.Ambiguous or None, not {verdict!r}"
        )
    expect(with_givens, bool, "with_givens")
    if verdict is Ambiguous and topology is None:
        topology = built_ins(LINED_SHAPES, shortest_side=2)  # a strip is never ambiguous
    boards = boards_of(topology, lined=True)
    if verdict is Ambiguous:
        if isinstance(topology, LinedTopology) and find_switch(numbering_of(topology)) is None:
            raise InvalidPuzzleError(f"found no ambiguous puzzle on {topology!r}")
        boards = boards.filter(lambda board: find_switch(board) is not None)
    return _puzzles(boards, verdict, checked_colors(colors), with_givens)


def checked_colors(colors: int) -> int:
    """Return a caller's argument `colors` as a plain int. Refuse all but 1 to 65535."""
    highest = whole_number(colors, "colors", least=1)
    as_palette(None, highest)  # this refuses more colours than a picture can hold
    return highest


def painted_picture(board: Numbering[C], colors: Mapping[int, int]) -> Picture[C]:
    """Return the picture that has these colours by index, and is empty elsewhere."""
    cells = {board.cell(index): color for index, color in colors.items()}
    return Picture.from_cells(board.lined_topology, cells)


def puzzle_with_givens(goal: Picture[C], given_indices: Collection[int]) -> Puzzle[C]:
    """Return the puzzle of a picture, in which the cells at these indices are given."""
    board = board_of(goal)
    cells = [board.cell(index) for index in given_indices]
    return Puzzle.from_picture(goal, givens={cell: goal[cell] for cell in cells})


@st.composite
def _pictures(draw: st.DrawFn, boards: st.SearchStrategy[Numbering[C]], colors: int) -> Picture[C]:
    board = draw(boards)
    picture = painted_picture(board, draw(paint(board, colors=colors)))
    note(picture_source(picture))
    return picture


@st.composite
def _puzzles(
    draw: st.DrawFn,
    boards: st.SearchStrategy[Numbering[C]],
    verdict: type | None,
    colors: int,
    with_givens: bool,
) -> Puzzle[C]:
    """Draw the puzzle of a picture, and alter it if need be to be `Unique` or `Ambiguous`.

    For `Ambiguous`, `find_switch` must succeed on the board. With a `verdict` of None, any verdict
    may result. `colors` is the highest colour, and `with_givens` allows given cells.
    """
    board = draw(boards)
    painted = draw(paint(board, colors=colors))
    given_indices = set()
    if with_givens:
        given_indices = set(draw(paint(board, share=GIVEN_SHARE)))
    puzzle = puzzle_with_givens(painted_picture(board, painted), given_indices)

    # Left to chance, few small puzzles would be ambiguous, and none would be unsolvable.
    if verdict is None:
        verdict = draw(st.sampled_from([None, Ambiguous, Unsolvable]))
    if verdict is Unsolvable:
        puzzle = draw(_probably_unsolvable(puzzle, painted))
    elif verdict is Unique and not _is_known_to_be(Unique, puzzle):
        puzzle = repair(puzzle, seed=0).puzzle
    elif verdict is Ambiguous and not _is_known_to_be(Ambiguous, puzzle):
        switch = find_switch(board)
        if switch is not None:
            goal = painted_picture(board, with_switch(board, painted, switch))
            puzzle = puzzle_with_givens(goal, given_indices - switch.cells)
    note(puzzle_source(puzzle))
    return puzzle


def _is_known_to_be(verdict: type, puzzle: Puzzle[Any]) -> bool:
    """Return whether a puzzle is small enough to check, and has this verdict."""
    return board_of(puzzle).size <= _LARGEST_TO_CHECK and isinstance(check(puzzle), verdict)


@st.composite
def _probably_unsolvable(
    draw: st.DrawFn, puzzle: Puzzle[C], painted: Mapping[int, int]
) -> Puzzle[C]:
    """Draw a mixture of a puzzle and a rival, whose picture has the same colours in other cells.

    `painted` is the puzzle's own picture, as the colour of each filled cell by index.

    The rival supplies the givens and the clues of the last axis, or of the last line if the board
    has only one axis. The totals still agree, so only a solver can tell whether a solution is left.
    """
    board = board_of(puzzle)
    shuffled = {index: painted.get(index, EMPTY) for index in range(board.size)}
    for index in painted:
        distance = draw(st.integers(0, board.size - 1))
        other = (index + distance) % board.size
        shuffled[index], shuffled[other] = shuffled[other], shuffled[index]
    given_indices = [board.index(cell) for cell in puzzle.givens]
    rival = puzzle_with_givens(painted_picture(board, shuffled), given_indices)

    last_axis = board.lines[-1].axis
    rival_places = [place for place, line in enumerate(board.lines) if line.axis == last_axis]
    has_one_axis = len(rival_places) == len(board.lines)
    if has_one_axis:
        rival_places = rival_places[-1:]
    clues = list(puzzle.clues)
    for place in rival_places:
        clues[place] = rival.clues[place]
    return Puzzle(puzzle.topology, clues, givens=rival.givens)
