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
    """A board of any shape, given as an undirected graph. It has no lines and no outlines.

    >>> path = Graph({"a": ["b"], "b": ["a", "c"], "c": ["b"]})
    >>> path.neighbors("b")
    ('a', 'c')

    Args:
        adjacency: The neighbours of each cell. The board's cells are its keys, in their order.

    Raises:
        InvalidPuzzleError: There is no cell. Or a cell lists a neighbour that is not a key, that
            is listed twice, that is the cell itself, or that does not list the cell in return.
    """

    _cells: tuple[C, ...]
    _adjacency: tuple[tuple[int, ...], ...]

    def __init__(self, adjacency: Mapping[C, Iterable[C]]) -> None:
        expect(adjacency, Mapping, "adjacency")
        table = Table(self, adjacency, adjacency.__getitem__)
        self.__attrs_init__(tuple(adjacency), table.adjacency)

    @cached_property
    def _numbering(self) -> Numbering[C]:
        table = Table(self, self._cells, self.neighbors)
        table.adjacency = self._adjacency
        return table

    def __repr__(self) -> str:
        return f"<Graph of {len(self._cells)} cells>"
