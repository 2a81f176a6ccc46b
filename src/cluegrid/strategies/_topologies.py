"""Strategies for the built-in shapes, and for the boards that a caller passes."""

from collections.abc import Hashable, Sequence
from itertools import combinations
from math import isqrt
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from hypothesis import strategies as st

from cluegrid._core.cells import Pair
from cluegrid._core.checks import expect, whole_number
from cluegrid.strategies._choices import paint
from cluegrid.topology import (
    Graph,
    Hexagon,
    Honeycomb,
    LinedTopology,
    Masked,
    Rectangle,
    Topology,
    Torus,
)
from cluegrid.topology._internal import Numbering, numbering_of

if TYPE_CHECKING:
    import typing_extensions

    # The default is the cell type of a call that passes no topology.
    C = typing_extensions.TypeVar("C", bound=Hashable, default=Any)
else:
    C = TypeVar("C", bound=Hashable)

LINED_SHAPES = (Rectangle, Hexagon)
REGULAR_SHAPES = (*LINED_SHAPES, Honeycomb, Torus)

MAX_CELLS = 50
_LARGEST_GRAPH = 10  # in cells; every pair of cells takes a draw
_SHORTEST_TORUS_SIDE = 3  # a honeycomb is drawn from sides of at least this length too


@overload
def topologies(
    *, lined: Literal[True], max_cells: int = MAX_CELLS
) -> st.SearchStrategy[LinedTopology[Pair]]: ...
@overload
def topologies(
    *, lined: bool = False, max_cells: int = MAX_CELLS
) -> st.SearchStrategy[Topology[Any]]: ...
def topologies(
    *, lined: bool = False, max_cells: int = MAX_CELLS
) -> st.SearchStrategy[Topology[Any]]:
    """Return a strategy for boards of the built-in shapes.

    The cells of a `Graph` are integers, and the cells of every other shape are pairs.

    >>> from hypothesis import find
    >>> find(topologies(), lambda board: True)
    Rectangle(width=1, height=1)

    Args:
        lined: Whether to draw only boards that can hold a nonogram: rectangles and hexagons.
        max_cells: The most cells that a board may have.

    Returns:
        A strategy whose boards shrink toward a rectangle of one cell.

    Raises:
        InvalidPuzzleError: `max_cells` is not a positive integer.
    """
    expect(lined, bool, "lined")
    max_cells = whole_number(max_cells, "max_cells", least=1)
    shapes = LINED_SHAPES if lined else (*REGULAR_SHAPES, Masked, Graph)
    return built_ins(shapes, max_cells)


@st.composite
def built_ins(
    draw: st.DrawFn,
    shapes: Sequence[type],
    max_cells: int = MAX_CELLS,
    *,
    shortest_side: int = 1,
    graph_cells: st.SearchStrategy[Any] | None = None,
) -> Any:
    """Draw a board of one of the `shapes`.

    With a `max_cells` below 9, a `Rectangle` stands in for a `Honeycomb` or a `Torus`.

    Every shape starts from a height and a width, because Hypothesis shrinks toward fewer draws. A
    hexagon that took a single draw for its radius would count as smaller than any rectangle.

    Args:
        draw: Hypothesis's function that draws from a strategy.
        shapes: The classes of the boards. The draw shrinks toward the first class.
        max_cells: The most cells that the board may have.
        shortest_side: The least height and width to start from.
        graph_cells: A strategy for the cells of a graph. With None, the cells are integers.
    """
    shape = draw(st.sampled_from(shapes))
    if shape is Masked:
        return draw(masks(built_ins(REGULAR_SHAPES, max_cells)))
    if shape in (Honeycomb, Torus):
        if max_cells >= _SHORTEST_TORUS_SIDE**2:
            shortest_side = _SHORTEST_TORUS_SIDE
        else:
            shape = Rectangle
    longest_side = isqrt(max_cells) + 2  # without this limit, most boards would be strips
    height = draw(st.integers(shortest_side, min(longest_side, max_cells // shortest_side)))
    width = draw(st.integers(shortest_side, min(longest_side, max_cells // height)))
    if shape is Graph:
        cell_count = min(max(width, height), _LARGEST_GRAPH)
        return draw(_graphs(cell_count, graph_cells))
    if shape is Honeycomb:
        return _honeycomb_of_about(width * height)
    if shape is Hexagon:
        return _hexagon_of_about(width * height, max_cells)
    return shape(width=width, height=height)


def _honeycomb_of_about(cell_count: int) -> Honeycomb:
    rows = isqrt(cell_count)
    if rows % 2 == 0:  # a honeycomb has an odd number of rows
        rows -= 1
    return Honeycomb(rows=rows)


def _hexagon_of_about(cell_count: int, max_cells: int) -> Hexagon:
    radius = isqrt(cell_count // 4)
    if Hexagon(radius=radius).cell_count > max_cells:
        radius -= 1
    return Hexagon(radius=radius)


@st.composite
def masks(draw: st.DrawFn, bases: st.SearchStrategy[Topology[C]]) -> Masked[C]:
    """Draw a board from `bases`, and cut holes in it. At least one cell is kept."""
    base = numbering_of(draw(bases))
    holes = draw(paint(base))
    kept = [index for index in range(base.size) if index not in holes]
    if not kept:
        kept = [0]
    return Masked(base.topology, [base.cell(index) for index in kept])


@st.composite
def _graphs(
    draw: st.DrawFn, cell_count: int, graph_cells: st.SearchStrategy[Any] | None
) -> Graph[Any]:
    """Draw a graph on `range(cell_count)`, or on at most that many cells from `graph_cells`."""
    cells: Sequence[Any] = range(cell_count)
    if graph_cells is not None:
        cells = draw(st.lists(graph_cells, min_size=1, max_size=cell_count, unique=True))
    adjacency: dict[Any, list[Any]] = {cell: [] for cell in cells}
    for first, second in combinations(cells, 2):
        if draw(st.booleans()):
            adjacency[first].append(second)
            adjacency[second].append(first)
    return Graph(adjacency)


def boards_of(
    topology: Topology[C] | st.SearchStrategy[Topology[C]] | None, *, lined: bool
) -> st.SearchStrategy[Numbering[C]]:
    """Return a strategy for the boards that a caller's `topology` argument stands for.

    None stands for the built-in shapes. A board with invalid lines (if `lined`) or neighbours (if
    not) raises `InvalidPuzzleError`: a single board at once, and a drawn board when it is drawn.
    """

    def checked_board(drawn: Topology[Any]) -> Numbering[C]:
        board = numbering_of(drawn)
        if lined:
            board.check_lines()
        else:
            board.check_neighbors()
        return board

    if topology is None:
        return topologies(lined=lined).map(checked_board)
    if isinstance(topology, st.SearchStrategy):
        return topology.map(checked_board)
    return st.just(checked_board(topology))
