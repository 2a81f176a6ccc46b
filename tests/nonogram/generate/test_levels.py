"""A picture at a level, and symmetric puzzles."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import (
    BudgetExceededError,
    Hexagon,
    InvalidPuzzleError,
    Picture,
    Puzzle,
    Rectangle,
    formats,
)
from cluegrid.nonogram import Technique, check, generate, grade, repair
from cluegrid.nonogram._generate import levels
from cluegrid.strategies import pictures
from tests import boards
from tests.benchmarks.drawings import eyes_of, figure_picture
from tests.nonogram.generate.test_repair import SEARCHED, mirrors_of, with_neighbors
from tests.nonogram.oracles import pieces_and_holes

TEAPOT = formats.read(Path(__file__).parents[3] / "examples" / "teapot.non")
TEAPOT_PICTURE = check(TEAPOT).solution
LEVELS = range(1, 6)


@pytest.mark.parametrize("level", LEVELS)
def test_a_drawing_has_every_level_and_stays_the_same_drawing(level):
    keep = [(row, column) for row, column in TEAPOT_PICTURE if row < 2]
    mended = repair(TEAPOT, level=level, keep=keep, seed=1)
    assert grade(mended.puzzle).level == level
    assert len(mended.changed) <= 0.08 * len(mended.picture)
    assert mended.changed.isdisjoint(keep)
    if level < 5:  # the teapot is so solid that the hardest level takes holes
        assert pieces_and_holes(mended.picture) == pieces_and_holes(TEAPOT_PICTURE)
    assert mended.puzzle.metadata == TEAPOT.metadata
    assert repair(mended.puzzle, level=level).puzzle == mended.puzzle


@pytest.mark.parametrize("level", [2, 4])
def test_a_level_keeps_the_mirror_and_the_eyes(level):
    cat = figure_picture("cat", 16)
    mended = repair(cat, level=level, seed=1)
    assert grade(mended.puzzle).level == level
    assert mirrors_of(mended.picture) == mirrors_of(cat)
    assert mended.changed.isdisjoint(with_neighbors(cat, eyes_of("cat", 16)))
    assert mended.changed <= with_neighbors(cat, [cell for cell in cat if cat[cell]])


@pytest.mark.parametrize("level", LEVELS)
def test_givens_lower_the_level_and_change_no_cell(level):
    picture = Picture.from_rows(SEARCHED)
    mended = repair(picture, level=level, with_givens=True, seed=1)
    assert (mended.picture, grade(mended.puzzle).level) == (picture, level)
    assert bool(mended.puzzle.givens) == (level < 5)


@settings(max_examples=40)
@given(
    st.sampled_from([Rectangle(width=6, height=5), Hexagon(2)]).flatmap(
        lambda board: pictures(board, colors=2)
    ),
    st.sampled_from(LEVELS),
    st.booleans(),
)
def test_a_repair_has_its_level_or_names_others(picture, level, with_givens):
    first, second, *_ = picture
    puzzle = Puzzle.from_picture(picture, givens={first: picture[first]})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(levels, "_STRIDES_PER_CLIMB", 1)
        try:
            mended = repair(puzzle, level=level, with_givens=with_givens, keep=[second], seed=1)
        except BudgetExceededError as error:
            assert str(level) not in str(error).split("reached")[1]  # noqa: PT017
            return
    assert grade(mended.puzzle).level == level
    assert mended.puzzle.givens.items() >= puzzle.givens.items()
    assert mended.changed == {cell for cell in picture if picture[cell] != mended.picture[cell]}
    assert mended.changed.isdisjoint(picture if with_givens else [first, second])


def test_a_failure_names_the_levels_that_were_reached(monkeypatch):
    monkeypatch.setattr(levels, "_STRIDES_PER_CLIMB", 2)
    with pytest.raises(BudgetExceededError, match="of level 3, but reached level 1; try another"):
        repair(Picture.from_rows(["..", ".."]), level=3)
    with pytest.raises(BudgetExceededError, match="reached level 1; givens only"):
        repair(Picture.from_rows(["##", "#."]), level=4, with_givens=True)


def test_a_level_must_suit_the_hardest_technique():
    for options in {"level": 0}, {"level": "1"}, {"level": 4, "technique": "line"}:
        with pytest.raises(InvalidPuzzleError, match="level"):
            repair(TEAPOT, **options)
    assert grade(repair(TEAPOT, level=2, technique="search", seed=1).puzzle).level == 2
    mended = repair(Picture.from_rows(SEARCHED), level=5, technique="lookahead", seed=1)
    assert grade(mended.puzzle).technique is Technique.LOOKAHEAD


def test_a_seed_gives_the_same_level_search_with_the_kernel_and_without():
    assert sorted(repair(TEAPOT, level=4, seed=1).changed) == [
        (0, 9),
        (1, 4),
        (1, 14),
        (2, 17),
        (3, 1),
        (3, 13),
        (4, 3),
        (4, 9),
        (4, 10),
        (7, 19),
        (8, 16),
        (9, 7),
        (9, 8),
    ]


def is_mirrored(picture):
    return all(row == row[::-1] for row in picture.to_rows())


@settings(max_examples=40)
@given(
    st.sampled_from([Rectangle(width=7, height=6), Rectangle(width=8, height=9), Hexagon(3)]),
    st.floats(0.2, 0.9),
    st.integers(1, 3),
    st.integers(),
)
def test_a_symmetric_puzzle_is_what_was_asked_for(board, density, colors, seed):
    puzzle = generate(board, symmetric=True, density=density, colors=colors, seed=seed)
    assert is_mirrored(puzzle.goal)
    assert grade(puzzle).technique is Technique.LINE
    assert set(puzzle.goal.values()) - {0} == set(range(1, colors + 1))
    assert abs(sum(map(bool, puzzle.goal.values())) - density * board.cell_count) <= 3


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("side", [10, 11])
def test_a_symmetric_puzzle_has_any_level(side, level):
    puzzle = generate(Rectangle(width=side, height=side), symmetric=True, level=level, seed=1)
    assert is_mirrored(puzzle.goal)
    assert grade(puzzle).level == level


class Slanted(boards.Woven):
    """Two rows of two cells, of which the second is shifted to the right."""

    def outline(self, cell):
        y, column = divmod(cell, 2)
        x = column + y / 2
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]


def test_what_cannot_be_symmetric_is_an_error():
    with pytest.raises(InvalidPuzzleError, match="whose left half mirrors its right half"):
        generate(Slanted((0, 1), (2, 3), (0, 2), (1, 3)), symmetric=True)
    with pytest.raises(InvalidPuzzleError, match="give the topology an `outline`"):
        generate(boards.Woven((0, 1)), symmetric=True)
    with pytest.raises(InvalidPuzzleError, match="4 mirrored cells cannot show 3 colours"):
        generate(Rectangle(width=4, height=2), symmetric=True, colors=3)


@pytest.mark.parametrize("level", [1, 2])
def test_a_large_board_reaches_a_low_level_in_one_short_climb(level, monkeypatch):
    monkeypatch.setattr(levels, "_MOST_CLIMBS", 1)
    monkeypatch.setattr(levels, "_STRIDES_PER_CLIMB", 1)
    puzzle = generate(Rectangle(width=45, height=45), level=level, seed=1)
    assert grade(puzzle).level == level
    assert abs(sum(puzzle.goal.values()) / 45**2 - 0.5) <= 0.02
