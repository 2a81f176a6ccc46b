from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import (
    Hexagon,
    InvalidPuzzleError,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    Status,
    render,
)
from cluegrid.render import Label, Layout, Stroke, shapes
from cluegrid.strategies import pictures
from cluegrid.topology import Line
from examples.triangles import Triangles
from tests import boards
from tests.nonogram.oracles import noise

games = pictures().map(Puzzle.from_picture).map(Nonogram.start)


def middle(points):
    return tuple(sum(along) / len(points) for along in zip(*points, strict=True))


def overlap(one, other):
    """Two convex outlines overlap unless one of their edges separates them."""
    for outline in (one, other):
        for (x1, y1), (x2, y2) in zip(outline, [*outline[1:], outline[0]], strict=True):
            a, b = ([x * (y2 - y1) - y * (x2 - x1) for x, y in each] for each in (one, other))
            if max(a) <= min(b) + 1e-9 or max(b) <= min(a) + 1e-9:
                return False
    return True


@given(games)
def test_nothing_overlaps_and_the_picture_is_just_large_enough(game):
    layout, lines = Layout(game.puzzle), game.puzzle.topology.lines()
    strips = [layout.clue_outline(line) for line in lines]
    areas = [*strips, *map(layout.outline, game.view), layout._geometry.corner.corners]
    assert not any(overlap(*pair) for pair in combinations(areas, 2))
    xs, ys = zip(*(point for area in areas for point in area), strict=True)
    margins = [min(xs), min(ys), layout.width - max(xs), layout.height - max(ys)]
    assert margins == pytest.approx([0.25] * 4)


@pytest.mark.parametrize("side", [3, 4, 7])
@pytest.mark.parametrize("backward", [(), ("row",), ("rising",), ("falling", "row")])
def test_each_axis_of_a_triangle_gets_a_side_of_its_own(side, backward):
    class Turned(Triangles):
        def lines(self):
            return [
                Line(line.axis, line.index, line.cells[:: -1 if line.axis in backward else 1])
                for line in super().lines()
            ]

    layout = Layout(noise(Turned(side), seed=1))
    strips = map(layout.clue_outline, Turned(side).lines())
    assert not any(overlap(*pair) for pair in combinations(strips, 2))


@given(games)
def test_a_point_finds_its_cell(game):
    layout = Layout(game.puzzle)
    for cell in game.view:
        x, y = middle(layout.outline(cell))
        for corner_x, corner_y in layout.outline(cell):
            assert layout.cell_at((x + (corner_x - x) * 0.98, y + (corner_y - y) * 0.98)) == cell
    assert layout.cell_at(middle(layout.clue_outline(0))) is layout.cell_at((-9, -9)) is None


@given(games)
def test_a_clue_lies_on_its_line_and_reads_along_it(game):
    layout = Layout(game.puzzle)
    labels = (shape for shape in shapes(layout, game) if isinstance(shape, Label))
    for line, clue in zip(game.puzzle.topology.lines(), game.puzzle.clues, strict=True):
        (x1, y1), (x2, y2) = (middle(layout.outline(line.cells[end])) for end in (0, -1))
        numbers = [next(labels) for _ in clue]
        assert [label.text for label in numbers] == [str(run.length) for run in clue]
        offsets = [(label.center[0] - x1, label.center[1] - y1) for label in numbers]
        assert all(abs(x * (y2 - y1) - y * (x2 - x1)) < 1e-6 for x, y in offsets)
        along = [x * (x2 - x1) + y * (y2 - y1) for x, y in offsets]
        assert along == sorted(along)


@given(games, st.data())
def test_a_streak_follows_any_line_either_way(game, data):
    layout, line = Layout(game.puzzle), data.draw(st.sampled_from(game.puzzle.topology.lines()))
    cells = line.cells[:: data.draw(st.sampled_from([1, -1]))]
    first, last = sorted(data.draw(st.integers(0, len(cells) - 1)) for _ in range(2))
    x, y = middle(layout.outline(cells[last]))
    assert layout.streak(cells[first], (x + 0.2, y - 0.2)) == cells[first : last + 1]


def test_a_streak_takes_the_closest_direction_and_is_clipped():
    layout = Layout(Nonogram.random(Rectangle(width=4, height=3), seed=1).puzzle)
    x, y = middle(layout.outline((1, 1)))
    assert layout.streak((1, 1), (x + 50, y + 49)) == ((1, 1), (1, 2), (1, 3))
    assert layout.streak((1, 1), (x + 49, y - 50)) == ((1, 1), (0, 1))


def test_every_fifth_rule_is_heavy():
    game = Nonogram.random(Rectangle(width=12, height=6), seed=1)
    layout = Layout(game.puzzle)
    left, top = layout.outline((0, 0))[0]
    rules = [shape for shape in shapes(layout, game) if isinstance(shape, Stroke)]
    assert {round(r.start[0] - left) for r in rules if r.start[0] == r.end[0]} == {0, 5, 10, 12}
    assert {round(r.start[1] - top) for r in rules if r.start[1] == r.end[1]} == {0, 5, 6}


@given(games)
def test_the_score_fits_the_corner(game):
    while game.status is Status.PLAYING:
        game = game.uncover(seed=1)
    layout = Layout(game.puzzle)
    left, top, right, bottom = layout._geometry.corner
    score = list(shapes(layout, game, since=game))[1:]
    assert score[0].text == str(game.mistakes or "Perfect!")
    for label in score:
        (x, y), half = label.center, 0.3 * label.size * len(label.text)
        assert left <= x - half < x + half <= right
        assert top <= y - label.size / 2 < y + label.size / 2 <= bottom


def test_a_users_outlines_may_have_any_scale():
    class Large(Rectangle):
        def outline(self, cell):
            return [(30 * x - 7, 30 * y) for x, y in super().outline(cell)]

    large, usual = (
        Layout(Nonogram.random(shape(width=3, height=2), seed=1).puzzle)
        for shape in (Large, Rectangle)
    )
    assert str(Nonogram.random(Large(width=3, height=2), seed=1).puzzle.goal) == "#..\n###"
    assert (large.width, large.height) == pytest.approx((usual.width, usual.height))


@pytest.mark.parametrize("outline", [None, [], [(0, 0), (0, 1), (0, 2)]])
def test_an_outline_that_is_none_is_refused(outline):
    board = boards.Woven("a")
    board.outline = lambda cell: outline
    with pytest.raises(InvalidPuzzleError, match="outline"):
        Layout(Nonogram.random(board).puzzle)


def test_a_layout_draws_only_its_own_puzzle():
    one, other = (Nonogram.random(Hexagon(2), seed=seed) for seed in (1, 2))
    with pytest.raises(InvalidPuzzleError, match="another puzzle"):
        list(shapes(Layout(one.puzzle), other))


def test_a_line_may_be_given_by_any_integer_but_by_no_float_or_bool():
    layout = Layout(Nonogram.random(Hexagon(1), seed=1).puzzle)
    assert layout.clue_outline(np.int64(1)) == layout.clue_outline(1)
    for line in (1.0, True, -1):
        with pytest.raises(InvalidPuzzleError, match="is not a line of the board"):
            layout.clue_outline(line)


def test_a_wrong_type_is_named_with_its_game():
    game = Nonogram.random(Hexagon(1), seed=1)
    with pytest.raises(TypeError, match=r"or a minesweeper\.View, not a nonogram\.View"):
        Layout(game.view)
    with pytest.raises(TypeError, match=r"or a minesweeper\.View, not a nonogram\.View"):
        list(shapes(Layout(game.puzzle), game.view))
    with pytest.raises(TypeError, match=r"layout must be a Layout, not a nonogram\.Puzzle"):
        list(shapes(game.puzzle, game))


def test_a_board_without_outlines_has_no_layout():
    with pytest.raises(InvalidPuzzleError, match="Woven has no outline"):
        Layout(Nonogram.random(boards.Woven("ab")).puzzle)


class Cube:
    """Layers of squares, each drawn at an offset from the one before."""

    def __init__(self, side, offset):
        self.side, self.offset = side, offset

    def cells(self):
        return list(product(range(self.side), repeat=3))

    def neighbors(self, cell):
        return []

    def lines(self):
        places = range(self.side)
        return [
            Line(axis, index, tuple((*rest[:at], place, *rest[at:]) for place in places))
            for at, axis in enumerate(["row", "column", "pillar"])
            for index, rest in enumerate(product(places, repeat=2))
        ]

    def outline(self, cell):
        x, y = (cell[at] + cell[2] * self.offset[at] for at in (0, 1))
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]


@pytest.mark.parametrize("offset", [(0, 0), (0.3, 0.3), (3, 0), (4, 0), (0, 9), (4, 4)])
@pytest.mark.parametrize("draw", [Layout, render.svg, render.html, render.svg_pages])
def test_clues_with_no_place_of_their_own_are_refused(draw, offset):
    cube = Cube(3, offset)
    puzzle = Puzzle.from_picture(Picture.from_cells(cube, cube.cells()))
    with pytest.raises(
        InvalidPuzzleError, match=r"clue of \w+ \d+ would be drawn over .*render.text"
    ):
        draw(puzzle)
    assert "pillar" in render.text(puzzle)


def test_clues_change_sides_to_keep_off_the_cells():
    board = boards.Woven("ab", "c")
    corners = {"a": (2, 0), "b": (3, 0), "c": (0.5, 0.5)}
    board.outline = lambda cell: [
        (corners[cell][0] + x, corners[cell][1] + y) for x, y in [(0, 0), (1, 0), (1, 1), (0, 1)]
    ]
    board.lines = lambda: [Line("row", 0, ("a", "b")), Line("column", 0, ("c",))]
    layout = Layout(Puzzle.from_picture(Picture.from_cells(board, "a")))
    assert min(layout.clue_outline(0)) > max(layout.outline("b"))
