import math
import pickle
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import (
    DrawableTopology,
    Graph,
    Hexagon,
    Honeycomb,
    InvalidPuzzleError,
    LinedTopology,
    Masked,
    Picture,
    Puzzle,
    Rectangle,
    Torus,
    UnknownCellError,
    render,
)
from cluegrid.strategies import topologies
from cluegrid.topology import Line


def touch(shape, one, other):
    """The definition of each shape's neighbours, with no regard for speed."""
    first, second = one[0] - other[0], one[1] - other[1]
    match shape:
        case Masked():
            return touch(shape.base, one, other)
        case Hexagon():
            return max(abs(first), abs(second), abs(first + second)) == 1
        case Torus():
            first = min(first % shape.height, -first % shape.height)
            second = min(second % shape.width, -second % shape.width)
    return max(abs(first), abs(second)) == 1


@given(st.from_type(DrawableTopology))
def test_neighbors_match_their_definition(shape):
    cells = list(shape.cells())
    for cell in cells:
        assert list(shape.neighbors(cell)) == [near for near in cells if touch(shape, cell, near)]


@given(topologies())
def test_cells_act_like_a_tuple_of_distinct_cells(shape):
    cells, plain = shape.cells(), tuple(shape.cells())
    assert len(cells) == len(set(plain)) == shape.cell_count
    assert cells == plain
    assert [cells.index(cell) for cell in plain] == list(range(len(plain)))
    assert (cells[-1], cells[1::2]) == (plain[-1], plain[1::2])
    for cell in product(range(-4, 11), repeat=2):
        assert (cell in cells) == (cell in plain)
    with pytest.raises(IndexError):
        cells[len(plain)]
    with pytest.raises(ValueError, match="not among"):
        cells.index(plain[0], 1)


@given(topologies())
def test_shapes_are_values(shape):
    shape.neighbors(shape.cells()[0])
    copy = pickle.loads(pickle.dumps(shape))
    assert copy == shape
    assert hash(copy) == hash(shape)
    assert list(map(copy.neighbors, copy.cells())) == list(map(shape.neighbors, shape.cells()))


@given(
    st.from_type(Rectangle | Hexagon | Honeycomb | Torus),
    st.sampled_from([(-9, 0), (0, 99), (0.5, 0), [0, 0], "ab", (0,), None]),
)
def test_anything_else_is_an_unknown_cell(shape, stranger):
    for method in (shape.neighbors, shape.outline):
        with pytest.raises(UnknownCellError):
            method(stranger)


def test_a_negative_index_is_not_the_far_edge_even_on_a_torus():
    assert (-1, 0) not in Torus(width=3, height=3).cells()
    assert (0, -1) not in Rectangle(width=3, height=3).cells()


def test_a_rectangle_has_rows_and_then_columns():
    assert list(Rectangle(width=2, height=1).lines()) == [
        Line("row", 0, ((0, 0), (0, 1))),
        Line("column", 0, ((0, 0),)),
        Line("column", 1, ((0, 1),)),
    ]


@pytest.mark.parametrize("radius", range(4))
def test_a_hexagon_has_straight_lines_in_three_directions(radius):
    hexagon = Hexagon(radius=radius)
    for axis, step in {"row": (1, 0), "diagonal": (0, 1), "antidiagonal": (-1, 1)}.items():
        lines = [line for line in hexagon.lines() if line.axis == axis]
        assert [line.index for line in lines] == list(range(2 * radius + 1))
        assert sorted(cell for line in lines for cell in line.cells) == sorted(hexagon.cells())
        for line in lines:
            assert all((b[0] - a[0], b[1] - a[1]) == step for a, b in pairwise(line.cells))


def test_hexagons_are_regular_and_share_an_edge_with_each_neighbor():
    hexagon = Hexagon(radius=2)
    for one, other in product(hexagon.cells(), repeat=2):
        shared = set(hexagon.outline(one)) & set(hexagon.outline(other))
        assert (len(shared) == 2) == (other in hexagon.neighbors(one))
    sides = [math.dist(*pair) for pair in pairwise(hexagon.outline((1, -2)))]
    assert sides == pytest.approx([1 / math.sqrt(3)] * 5)


def test_a_square_is_drawn_with_its_column_as_x():
    assert Rectangle(width=3, height=2).outline((1, 2)) == ((2, 1), (3, 1), (3, 2), (2, 2))


@pytest.mark.parametrize(("rows", "cells", "width"), [(3, 8, 4), (5, 23, 7), (9, 77, 13)])
def test_honeycomb_sizes(rows, cells, width):
    honeycomb = Honeycomb(rows=rows)
    assert (len(list(honeycomb.cells())), 1 + max(column for _, column in honeycomb.cells())) == (
        cells,
        width,
    )


def test_a_huge_shape_is_counted_without_being_built():
    assert Honeycomb(rows=10**20 + 1).cell_count == (10**20 + 1) ** 2 - 10**20 // 2
    assert (10**8, 5) in Rectangle(width=10**9, height=10**9).cells()


def test_which_shapes_are_lined_and_which_are_drawable():
    square = Rectangle(width=3, height=3)
    shapes = [square, Hexagon(1), Honeycomb(3), Torus(width=3, height=3), Masked(square, [(0, 0)])]
    assert [isinstance(shape, LinedTopology) for shape in shapes] == [1, 1, 0, 0, 0]
    assert all(isinstance(shape, DrawableTopology) for shape in shapes)
    assert not isinstance(Graph({1: []}), LinedTopology | DrawableTopology)


def test_a_mask_keeps_the_order_of_its_base():
    base = Rectangle(width=2, height=2)
    assert list(Masked(base, [(1, 1), (0, 0), (1, 1)]).cells()) == [(0, 0), (1, 1)]
    with pytest.raises(UnknownCellError):
        Masked(base, [(2, 2)])


def test_a_graph_is_a_copy_of_its_mapping():
    adjacency = {"b": {"a", "c"}, "c": {"b"}, "a": {"b"}}
    graph = Graph(adjacency)
    adjacency["b"].clear()
    assert (list(graph.cells()), graph.neighbors("b")) == (["b", "c", "a"], ("c", "a"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rectangle(width=0, height=1), "width must be an integer of at least 1, not 0"),
        (lambda: Rectangle(width=1, height=2.0), "height .* not 2.0"),
        (lambda: Torus(width=2, height=3), "width .* at least 3"),
        (lambda: Hexagon(radius=-1), "radius"),
        (lambda: Honeycomb(rows=1), "at least 3"),
        (lambda: Honeycomb(rows=4), "odd"),
        (lambda: Masked(Hexagon(1), []), "at least one cell"),
        (lambda: Masked(Graph({1: []}), [1]).outline(1), "Graph has no outline"),
        (lambda: Graph({}), "at least one cell"),
        (lambda: Graph({1: [1]}), "1 touches itself"),
        (lambda: Graph({1: [2]}), "1 touches 2, which is not a cell"),
        (lambda: Graph({1: [2], 2: []}), "1 touches 2, which does not touch it back"),
        (lambda: Graph({1: [2, 2], 2: [1]}), "1 touches 2 twice"),
    ],
)
def test_an_impossible_shape_is_refused_with_the_cause(make, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        make()


@given(topologies(lined=True))
def test_arithmetic_finds_the_lines_through_a_cell(topology):
    layout = render.Layout(Puzzle.from_picture(Picture.from_cells(topology, ())))
    for cell in topology.cells():
        expected = [line for line in topology.lines() if cell in line.cells]
        assert list(layout.lines_through(cell)) == expected
