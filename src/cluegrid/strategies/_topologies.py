"""Strategies for the built-in shapes, and for whatever board a caller passes."""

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

LINED = (Rectangle, Hexagon)
REGULAR = (*LINED, Honeycomb, Torus)

MAX_CELLS = 50
_LARGEST_GRAPH = 10  # every pair of cells takes a draw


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
    """Draw the built-in shapes. They shrink to a rectangle of one cell.

    The cells of a `Graph` are ints, and all others are pairs.

    >>> from hypothesis import find
    >>> find(topologies(), lambda board: True)
    Rectangle(width=1, height=1)

    Args:
        lined: Draw only boards that can hold a nonogram: rectangles and hexagons.
        max_cells: The most cells that a board may have.

    Raises:
        InvalidPuzzleError: `max_cells` is not a positive integer.
    """
    expect(lined, bool, "lined")
    most = whole_number(max_cells, "max_cells", least=1)
    return built_ins(LINED if lined else (*REGULAR, Masked, Graph), most)


@st.composite
def built_ins(
    draw: st.DrawFn,
    kinds: Sequence[type],
    most: int = MAX_CELLS,
    *,
    shortest: int = 1,
    names: st.SearchStrategy[Any] | None = None,
) -> Any:
    """Draw a shape of one of `kinds`. A graph takes its cells from `names`, or has ints.

    Every kind starts from a height and a width, because Hypothesis shrinks to the fewest draws:
    a hexagon that took one for its radius would count as smaller than any rectangle.
    """
    kind = draw(st.sampled_from(kinds))
    if kind is Masked:
        return draw(masks(built_ins(REGULAR, most)))
    if kind in (Honeycomb, Torus):
        kind, shortest = (kind, 3) if most >= 3 * 3 else (Rectangle, shortest)
    longest = isqrt(most) + 2  # with no such limit, most boards would be strips
    height = draw(st.integers(shortest, min(longest, most // shortest)))
    width = draw(st.integers(shortest, min(longest, most // height)))
    if kind is Graph:
        return draw(_graphs(min(max(width, height), _LARGEST_GRAPH), names))
    if kind is Honeycomb:
        return Honeycomb(rows=(isqrt(width * height) - 1) | 1)
    if kind is Hexagon:
        radius = isqrt(width * height // 4)
        return Hexagon(radius=radius - (Hexagon(radius).cell_count > most))
    return kind(width=width, height=height)


@st.composite
def masks(draw: st.DrawFn, bases: st.SearchStrategy[Topology[C]]) -> Masked[C]:
    base = numbering_of(draw(bases))
    holes = draw(paint(base))
    kept = [index for index in range(base.size) if index not in holes] or [0]
    return Masked(base.topology, map(base.cell, kept))


@st.composite
def _graphs(draw: st.DrawFn, size: int, names: st.SearchStrategy[Any] | None) -> Graph[Any]:
    cells: Sequence[Any] = range(size)
    if names is not None:
        cells = draw(st.lists(names, min_size=1, max_size=size, unique=True))
    adjacency: dict[Any, list[Any]] = {cell: [] for cell in cells}
    for one, other in combinations(cells, 2):
        if draw(st.booleans()):
            adjacency[one].append(other)
            adjacency[other].append(one)
    return Graph(adjacency)


def boards_of(
    topology: Topology[C] | st.SearchStrategy[Topology[C]] | None, *, lined: bool
) -> st.SearchStrategy[Numbering[C]]:
    """Read a strategy's `topology` argument. A single board is checked at once."""

    def checked(drawn: Topology[Any]) -> Numbering[C]:
        board = numbering_of(drawn)
        if lined:
            board.check_lines()
        else:
            board.check_neighbors()
        return board

    if topology is None:
        return topologies(lined=lined).map(checked)
    if isinstance(topology, st.SearchStrategy):
        return topology.map(checked)
    return st.just(checked(topology))
