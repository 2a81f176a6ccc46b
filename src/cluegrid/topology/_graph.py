"""A topology that is nothing but cells and their neighbours."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid.topology._built_in import BuiltIn
from cluegrid.topology._internal.numbering import Numbering, Table


@attrs.frozen(init=False, repr=False)
class Graph(BuiltIn[C]):
    """Any undirected graph, from each cell to its neighbours. Cells keep the mapping's order.

    >>> path = Graph({"a": ["b"], "b": ["a", "c"], "c": ["b"]})
    >>> path.neighbors("b")
    ('a', 'c')

    Raises:
        InvalidPuzzleError: There is no cell, or a neighbour is unknown, repeated, the cell
            itself, or not mutual.
    """

    _cells: tuple[C, ...]
    _adjacency: tuple[tuple[int, ...], ...]

    def __init__(self, adjacency: Mapping[C, Iterable[C]]) -> None:
        expect(adjacency, Mapping, "adjacency")
        checked = Table(self, adjacency, adjacency.__getitem__).adjacency
        self.__attrs_init__(tuple(adjacency), checked)

    @cached_property
    def _numbering(self) -> Numbering[C]:
        table = Table(self, self._cells, self.neighbors)
        table.adjacency = self._adjacency
        return table

    def __repr__(self) -> str:
        return f"<Graph of {len(self._cells)} cells>"
