"""Repair keeps the drawing, spares what it is told to, and asks no more than it may."""

from itertools import product
from math import cos, sin
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import (
    Hexagon,
    InvalidPuzzleError,
    Picture,
    Puzzle,
    Rectangle,
    UnknownCellError,
)
from cluegrid._core.deadline import NEVER
from cluegrid.nonogram import Technique, generate, grade, is_compiled, repair, review, solutions
from cluegrid.nonogram._review.pieces import Pieces
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame
from cluegrid.strategies import pictures
from tests.benchmarks.drawings import FIGURES, drawn_puzzle, eyes_of, figure_picture
from tests.nonogram.oracles import pieces_and_holes, random_puzzle

DIAGONAL = Picture.from_rows(["#..", ".#.", "..#"])
SEARCHED = [
    ".#.##..#..",
    "#.#.#.#...",
    "#...###..#",
    ".##...##..",
    "#..#..#..#",
    ".###.#....",
    "....#.##.#",
    "#.#.#...#.",
    ".#....##..",
    "....#...##",
]


@settings(max_examples=60)
@given(st.sampled_from([Rectangle(width=5, height=4), Hexagon(3)]).flatmap(pictures), st.data())
def test_a_simple_point_changes_no_piece_and_no_hole(picture, data):
    cells = list(picture)
    colors = [min(color, 1) for color in picture.values()]
    at = data.draw(st.integers(0, len(cells) - 1))
    before = Picture.from_cells(picture.topology, dict(zip(cells, colors, strict=True)))
    after = Picture.from_cells(picture.topology, {**before, cells[at]: 1 - colors[at]})
    shape = Pieces(before._board, Frame.of(Puzzle.from_picture(before), NEVER), colors)
    if shape.keeps_shape(CellColor(at, 1 - colors[at])):
        assert pieces_and_holes(before) == pieces_and_holes(after)


def test_the_simple_points_of_a_square_grid_are_those_of_the_literature():
    board = Puzzle.from_picture(Picture.from_rows(["....."] * 5))
    ring, frame, simple = [6, 7, 8, 11, 13, 16, 17, 18], Frame.of(board, NEVER), 0
    for bits in range(256):
        colors = [bits >> ring.index(at) & 1 if at in ring else 0 for at in range(25)]
        simple += Pieces(board._board, frame, colors).keeps_shape(CellColor(12, 1))
    assert simple == 116


@pytest.mark.parametrize("seed", range(7))
def test_a_line_drawing_keeps_its_pieces_and_holes(seed):
    drawing = drawn_puzzle(16, 16, seed, ink=0.2).goal
    mended = repair(drawing, seed=1)
    assert grade(mended.puzzle).technique is Technique.LINE
    assert pieces_and_holes(mended.picture) == pieces_and_holes(drawing)


@pytest.mark.skipif(not is_compiled(), reason="too slow without the kernel")
def test_needless_changes_are_undone_in_a_large_drawing_too():
    rng = Random(0)
    ink = set()
    for _ in range(5):
        x, y, radius = rng.uniform(20, 60), rng.uniform(20, 60), rng.uniform(6.4, 19.2)
        for turn in range(600):
            ink.add((int(y + radius * sin(turn / 95)), int(x + radius * cos(turn / 95))))
    circles = Picture.from_cells(Rectangle(width=80, height=80), ink)
    # Undoing one change often makes another needless, so a single pass would leave far more.
    assert len(repair(circles, seed=0).changed) <= 320


def test_a_stroke_is_not_shortened():
    stroke = Picture.from_rows(["#...", ".#..", "...."])
    assert all(repair(stroke, seed=seed).picture[at, at] for seed in range(5) for at in (0, 1))


def test_among_equal_fixes_a_review_prefers_one_that_keeps_the_shape():
    picture = Picture.from_rows(["#...", ".##.", "##..", "...#"])
    shapes = [
        pieces_and_holes(Picture.from_cells(picture.topology, {**picture, fix.cell: fix.color}))
        for fix in review(picture).fixes
        if not fix.stalled
    ]
    assert shapes == sorted(shapes, key=lambda shape: shape != (2, 0))
    assert len(set(shapes)) > 1


@settings(max_examples=40)
@given(
    st.sampled_from([Rectangle(width=6, height=5), Hexagon(3)]),
    st.sampled_from(list(Technique)),
    st.booleans(),
    st.randoms(use_true_random=True),
)
def test_any_board_is_made_fair_for_the_technique_around_the_kept_cells(board, most, givens, rng):
    picture = Picture.from_cells(board, {c: rng.choice([0, 0, 0, 0, 1, 2]) for c in board.cells()})
    keep = rng.sample(list(picture), 3)
    mended = repair(picture, technique=most, keep=iter(keep), with_givens=givens, seed=1)
    assert list(solutions(mended.puzzle)) == [mended.picture]
    assert list(Technique).index(grade(mended.puzzle).technique) <= list(Technique).index(most)
    assert mended.changed == {cell for cell in picture if picture[cell] != mended.picture[cell]}
    assert mended.changed.isdisjoint(keep)


@pytest.mark.parametrize("givens", [False, True])
def test_a_puzzle_that_the_technique_solves_is_left_alone(givens):
    puzzle = generate(Rectangle(width=7, height=6), seed=0, density=0.45, technique="lookahead")
    left_alone = [
        repair(puzzle, technique=t, with_givens=givens).puzzle == puzzle for t in Technique
    ]
    assert left_alone == [False, True, True]


def test_search_leaves_alone_what_lookahead_cannot_solve():
    puzzle = Puzzle.from_picture(Picture.from_rows(SEARCHED))
    assert grade(puzzle).technique is Technique.SEARCH
    assert not repair(puzzle, technique="search").changed
    assert grade(repair(puzzle, technique="lookahead").puzzle).technique is not Technique.SEARCH


def test_keep_moves_the_changes_elsewhere():
    strokes = [cell for cell in DIAGONAL if DIAGONAL[cell]]
    assert repair(DIAGONAL, keep=strokes, seed=1).changed.isdisjoint(strokes)
    assert repair(DIAGONAL, keep=set(DIAGONAL) - set(strokes), seed=1).changed < set(strokes)


def test_bad_options_are_named():
    with pytest.raises(InvalidPuzzleError, match="no repair that spares the cells to keep"):
        repair(DIAGONAL, keep=DIAGONAL)
    with pytest.raises(UnknownCellError):
        repair(DIAGONAL, keep=[(3, 3)])
    with pytest.raises(ValueError, match="'magic' is not a valid Technique"):
        repair(DIAGONAL, technique="magic")


def test_a_seed_gives_the_same_repair_with_the_kernel_and_without():
    mended = repair(random_puzzle(12, seed=3, density=0.3).goal, seed=1)
    assert sorted(mended.changed) == [
        (1, 0),
        (1, 6),
        (2, 1),
        (4, 5),
        (5, 7),
        (7, 0),
        (7, 5),
        (9, 6),
        (9, 10),
        (10, 5),
    ]


def mirrors_of(picture):
    """Say whether the ink is the same from the right, and from below."""
    ink = {cell: color for cell, color in picture.items() if color}
    height, width = (min(along) + max(along) for along in zip(*ink, strict=True))
    return [
        ink == {(row, width - column): color for (row, column), color in ink.items()},
        ink == {(height - row, column): color for (row, column), color in ink.items()},
    ]


def with_neighbors(picture, cells):
    return {*cells, *(other for cell in cells for other in picture.topology.neighbors(cell))}


@pytest.mark.parametrize(("side", "colors"), [(16, 1), (21, 2)])
@pytest.mark.parametrize("name", [name for name in FIGURES if name != "diamond"])
def test_a_figure_changes_beside_its_ink_and_keeps_its_mirrors_and_eyes(name, side, colors):
    figure = figure_picture(name, side, colors)
    mended = repair(figure, seed=1)
    assert grade(mended.puzzle).technique is Technique.LINE
    assert mended.changed <= with_neighbors(figure, [cell for cell in figure if figure[cell]])
    assert mended.changed.isdisjoint(with_neighbors(figure, eyes_of(name, side)))
    assert mirrors_of(mended.picture) == mirrors_of(figure)


@pytest.mark.parametrize("side", [25, 41])
def test_a_repair_that_would_stray_from_the_drawing_is_refused(side):
    diamond = figure_picture("diamond", side)
    with pytest.raises(InvalidPuzzleError, match=r"keeps to the drawing.* Add givens instead"):
        repair(diamond, seed=1)
    assert repair(diamond, with_givens=True, seed=1).picture == diamond


def test_a_drawing_off_centre_keeps_its_mirrors():
    rows = [[0, *row, 0, 0, 0] for row in figure_picture("ring", 12).to_rows()]
    mended = repair(Picture.from_rows([*rows, [0] * 16]), seed=1)
    assert mended.changed
    assert mirrors_of(mended.picture) == [True, True]


def test_a_hexagon_keeps_its_mirror():
    board, halves = (
        Hexagon(4),
        ["..#", "...", ".#..", "....", "#....", "....", "..#.", "...", "#.."],
    )
    rows = [line.cells for line in board.lines() if line.axis == "row"]
    ink = [
        cell
        for cells, half in zip(rows, halves, strict=True)
        for at, sign in enumerate(half)
        for cell in (cells[at], cells[-1 - at])
        if sign == "#"
    ]
    mended = repair(Picture.from_cells(board, ink), seed=1)
    assert mended.changed
    assert all(row == row[::-1] for row in mended.picture.to_rows())


def test_a_kept_or_given_cell_keeps_its_twin_unless_there_is_no_other_way():
    ring = figure_picture("ring", 10)
    first = min(repair(ring, seed=1).changed)
    given_away = Puzzle.from_picture(ring, givens={first: ring[first]})
    for mended in (repair(ring, keep=[first], seed=1), repair(given_away, seed=1)):
        assert first not in mended.changed
        assert mirrors_of(mended.picture) == [True, True]
    mended = repair(Picture.from_rows(["#..#", ".##."]), keep=product((0, 1), (0, 1)), seed=1)
    assert {column for _, column in mended.changed} in ({2}, {3})


def test_a_thin_slanting_line_gets_bolder_all_along():
    rows = str(repair(figure_picture("letter z", 20), seed=1).picture).split()
    assert {row.strip(".") for row in rows[1:-1]} == {"##"}


@pytest.mark.parametrize("seed", range(3))
def test_ambiguous_clues_stand_for_the_first_of_their_solutions(seed):
    drawn = random_puzzle(6, seed, density=0.25)
    clues = Puzzle(drawn.topology, drawn.clues)
    first = min(solutions(clues), key=Picture.to_rows)
    assert repair(clues, seed=1) == repair(first, seed=1)
    assert repair(clues, seed=1).changed


def test_ambiguous_clues_that_are_too_hard_to_enumerate_are_repaired():
    drawn = random_puzzle(30, seed=0)
    assert grade(repair(Puzzle(drawn.topology, drawn.clues), seed=1).puzzle).level <= 3
