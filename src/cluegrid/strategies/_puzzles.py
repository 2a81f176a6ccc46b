"""Strategies for pictures and puzzles.

What is drawn may depend on a puzzle's verdict, but never on which solutions prove it.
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
from cluegrid.strategies._switch import find_switch, planted
from cluegrid.strategies._topologies import LINED, C, boards_of, built_ins
from cluegrid.topology import LinedTopology
from cluegrid.topology._internal import Numbering, board_of, numbering_of

GIVEN_SHARE = 0.1
_LARGEST_TO_CHECK = 100  # cells; beyond that, a search could hold up the test


def pictures(
    topology: LinedTopology[C] | st.SearchStrategy[LinedTopology[C]] | None = None,
    *,
    colors: int = 1,
) -> st.SearchStrategy[Picture[C]]:
    """Draw pictures. They shrink to the smallest board, the fewest cells and the lowest colours.

    >>> from hypothesis import find
    >>> find(pictures(colors=3), lambda picture: max(picture.values()) > 1).to_rows()
    [[2]]

    Args:
        topology: A board, or a strategy for boards. By default, `topologies(lined=True)`.
        colors: The highest colour that a cell may have.

    Raises:
        InvalidPuzzleError: The topology has no lines or breaks a law, or `colors` is out of range.
        TypeError: `topology` is no topology.
    """
    return _pictures(boards_of(topology, lined=True), checked_colors(colors))


def puzzles(
    topology: LinedTopology[C] | st.SearchStrategy[LinedTopology[C]] | None = None,
    *,
    verdict: type[Unique[Any] | Ambiguous[Any]] | None = None,
    colors: int = 1,
    with_givens: bool = False,
) -> st.SearchStrategy[Puzzle[C]]:
    """Draw puzzles with one solution, several or none. They shrink as `pictures` do.

    >>> from hypothesis import find
    >>> print(find(puzzles(verdict=Ambiguous), lambda puzzle: True))
      1 1
    1 _ _
    1 _ _

    Args:
        topology: A board, or a strategy for boards. By default, `topologies(lined=True)`.
        verdict: `nonogram.Unique` or `nonogram.Ambiguous`, to draw only such puzzles, each with
            a goal. With None, some puzzles have no goal.
        colors: The highest colour that a cell may have.
        with_givens: Let puzzles have given cells.

    Raises:
        InvalidPuzzleError: The topology has no lines or breaks a law, `colors` is out of range,
            or no ambiguous puzzle turns up on the one board that was passed.
        TypeError: `topology` is no topology, or `with_givens` is no bool.
        ValueError: `verdict` is anything else.
    """
    if verdict not in (None, Unique, Ambiguous):
        raise ValueError(
            f"verdict must be nonogram.Unique, nonogram.Ambiguous or None, not {verdict!r}"
        )
    expect(with_givens, bool, "with_givens")
    if verdict is Ambiguous and topology is None:
        topology = built_ins(LINED, shortest=2)  # a strip is never ambiguous
    boards = boards_of(topology, lined=True)
    if verdict is Ambiguous:
        if isinstance(topology, LinedTopology) and not find_switch(numbering_of(topology)):
            raise InvalidPuzzleError(f"found no ambiguous puzzle on {topology!r}")
        boards = boards.filter(find_switch)
    return _puzzles(boards, verdict, checked_colors(colors), with_givens)


def checked_colors(colors: int) -> int:
    highest = whole_number(colors, "colors", least=1)
    as_palette(None, highest)  # refuses more than a picture can hold
    return highest


def painted_picture(board: Numbering[C], colors: Mapping[int, int]) -> Picture[C]:
    cells = {board.cell(index): color for index, color in colors.items()}
    return Picture.from_cells(board.lined_topology, cells)


def puzzle_with_givens(goal: Picture[C], given: Collection[int]) -> Puzzle[C]:
    cells = map(board_of(goal).cell, given)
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
    board = draw(boards)
    painted = draw(paint(board, colors=colors))
    given = set(draw(paint(board, share=GIVEN_SHARE)) if with_givens else ())
    puzzle = puzzle_with_givens(painted_picture(board, painted), given)
    # Left to chance, few small puzzles would be ambiguous, and none unsolvable.
    aim = verdict or draw(st.sampled_from([None, Ambiguous, Unsolvable]))
    if aim is Unsolvable:
        puzzle = draw(_spoiled(puzzle, painted))
    elif aim is Unique and not _is_proved(puzzle, Unique):
        puzzle = repair(puzzle, seed=0).puzzle
    elif aim is Ambiguous and not _is_proved(puzzle, Ambiguous) and (switch := find_switch(board)):
        goal = painted_picture(board, planted(board, painted, switch))
        puzzle = puzzle_with_givens(goal, given.difference(*switch))
    note(puzzle_source(puzzle))
    return puzzle


def _is_proved(puzzle: Puzzle[Any], verdict: type) -> bool:
    return board_of(puzzle).size <= _LARGEST_TO_CHECK and isinstance(check(puzzle), verdict)


@st.composite
def _spoiled(draw: st.DrawFn, puzzle: Puzzle[C], painted: Mapping[int, int]) -> Puzzle[C]:
    """Move some colours, and let only the last axis and the givens tell of it.

    The totals still agree, so it takes a solver to see whether any solution is left.
    """
    board = board_of(puzzle)
    moved = dict.fromkeys(range(board.size), EMPTY) | dict(painted)
    for one in painted:
        other = (one + draw(st.integers(0, board.size - 1))) % board.size
        moved[one], moved[other] = moved[other], moved[one]
    rival = puzzle_with_givens(painted_picture(board, moved), list(map(board.index, puzzle.givens)))
    last = board.lines[-1]
    has_one_axis = all(line.axis == last.axis for line in board.lines)
    clues = [
        theirs if line is last or (line.axis == last.axis and not has_one_axis) else ours
        for line, ours, theirs in zip(board.lines, puzzle.clues, rival.clues, strict=True)
    ]
    return Puzzle(puzzle.topology, clues, givens=rival.givens)
