"""Cells as the indices 0 to n-1, which is how the games and solvers work inside."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import product
from typing import Any, Generic, Protocol, cast

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import as_integer, expect
from cluegrid._core.deadline import LINES_PER_CHECK, NEVER, Deadline
from cluegrid._kernel import twinned
from cluegrid.errors import InvalidPuzzleError, UnknownCellError
from cluegrid.topology._protocols import Line, LinedTopology, Topology


@attrs.frozen
class NumberedLine:
    """A `Line` with indices for its cells."""

    axis: str
    index: int
    cells: Sequence[int]

    def __str__(self) -> str:
        return f"{self.axis} {self.index + 1}"


class Numbering(ABC, Generic[C]):
    """A topology with its cells numbered in order, and quick look-ups both ways."""

    def __init__(self, topology: Topology[C], size: int) -> None:
        self.topology = topology
        self.size = size

    @abstractmethod
    def cell(self, index: int) -> C:
        """Return the cell that has this index."""

    @abstractmethod
    def find(self, cell: Any) -> int | None:
        """Return the index of `cell`, or None for anything that is not on the board."""

    @abstractmethod
    def neighbors(self, index: int) -> Sequence[int]:
        """Return the indices of the cells that a cell touches, in ascending order."""

    def alike(self, index: int) -> range:
        """Return a range of cells, `index` among them, with their neighbours at the same offsets.

        The kernel computes the offsets once for the whole range.
        """
        return range(index, index + 1)

    @cached_property
    def offsets(self) -> "Offsets":
        return Offsets(self)

    def check_neighbors(self, deadline: Deadline = NEVER) -> None:
        """Raise `InvalidPuzzleError` if the neighbours break the rules of `Topology`.

        Neighbours that come from a formula never do, so by default there is nothing to check.
        """

    def index(self, cell: C) -> int:
        """Return the index of `cell`, or raise `UnknownCellError`."""
        index = self.find(cell)
        if index is None:
            raise UnknownCellError(cell)
        return index

    def indices(self, cells: Iterable[C], name: str, deadline: Deadline = NEVER) -> list[int]:
        """Return the index of each of `cells`, which a caller gave as the argument `name`.

        Raise `UnknownCellError` for a cell off the board, and `TypeError` if `cells` is a single
        cell.
        """
        if self._is_one_cell(cells):
            raise TypeError(
                f"{name} must be a collection of cells, not {cells!r}; "
                f"for one cell, write [{cells!r}]"
            )
        return list(map(self.index, deadline.watching(cells)))

    def _is_one_cell(self, value: Any) -> bool:
        """Return whether a value that should be a collection of cells is a single cell instead."""
        if not isinstance(value, Iterable):
            return True
        if self.find(value) is not None:
            # A cell such as () or "a" is a collection too: of no cell, or of that same cell.
            return list(value) not in ([], [value])
        # On a board whose cells are tuples, integers are the coordinates of a cell off the board.
        if isinstance(value, tuple | list) and value and isinstance(self.cell(0), tuple):
            return as_integer(value[0]) is not None and self.find(value[0]) is None
        return False

    @cached_property
    def shape(self) -> tuple[int, ...]:
        """`(height, width)` if the cells are `(row, column)` in reading order, else `(size,)`."""
        cells: list[object] = list(map(self.cell, range(self.size)))
        width = cells.index((1, 0)) if (1, 0) in cells else self.size
        if width > 0:
            height = self.size // width
            if cells == list(product(range(height), range(width))):
                return height, width
        return (self.size,)

    def check_lines(self, deadline: Deadline = NEVER) -> None:
        """Raise `InvalidPuzzleError` unless the board has lines, as `LinedTopology` describes."""
        if "lines" not in vars(self):  # this fills the cached property, under the deadline
            self.lines = self._numbered_lines(deadline)

    @cached_property
    def lined_topology(self) -> LinedTopology[C]:
        if not hasattr(self.topology, "lines"):
            name = type(self.topology).__name__
            raise InvalidPuzzleError(f"{name} has no lines(), so it cannot hold a nonogram")
        return cast("LinedTopology[C]", self.topology)

    @cached_property
    def lines(self) -> Sequence[NumberedLine]:
        return self._numbered_lines(NEVER)

    def _numbered_lines(self, deadline: Deadline) -> Sequence[NumberedLine]:
        """Return the topology's lines with indices for cells.

        Refuse a line with an unknown or repeated cell, and a cell that is on no line.
        """
        lines = []
        is_on_a_line = bytearray(self.size)
        for line in deadline.watching(self.lined_topology.lines(), LINES_PER_CHECK):
            expect(line, Line, "each of lines()")
            indices = self._distinct(line.cells, f"{line.axis} {line.index + 1} holds")
            lines.append(NumberedLine(line.axis, line.index, indices))
            for index in indices:
                is_on_a_line[index] = True
        if False in is_on_a_line:
            stray = self.cell(is_on_a_line.index(False))
            raise InvalidPuzzleError(f"the cell {stray!r} is on no line")
        return lines

    def line(self, place: int) -> Line[C]:
        """Return the line at this *place*, which is its position in `topology.lines()`."""
        line = self.lines[place]
        return Line(line.axis, line.index, tuple(map(self.cell, line.cells)))

    def lines_through(self, index: int) -> Sequence[int]:
        """Return the positions in `topology.lines()` of the lines that a cell is on."""
        return self._lines_at[index]

    @cached_property
    def _lines_at(self) -> Sequence[Sequence[int]]:
        places: list[list[int]] = [[] for _ in range(self.size)]
        for place, line in enumerate(self.lines):
            for index in line.cells:
                places[index].append(place)
        return places

    def place_of(self, line: Line[C] | int) -> int:
        """Return the index in `topology.lines()` of a line, given as a `Line` or as that index.

        Raise `InvalidPuzzleError` if the board has no such line.
        """
        if isinstance(line, Line):
            for place in self._line_places.get(line.index, ()):
                if self.lines[place].axis == line.axis and self.line(place) == line:
                    return place
        given_place = as_integer(line)
        if given_place is not None and 0 <= given_place < len(self.lines):
            return given_place
        raise InvalidPuzzleError(f"{line!r} is not a line of the board")

    @cached_property
    def _line_places(self) -> dict[int, list[int]]:
        """For each value of `Line.index`, the positions in `lines` of the lines that have it."""
        places: dict[int, list[int]] = {}
        for place, line in enumerate(self.lines):
            places.setdefault(line.index, []).append(place)
        return places

    def _distinct(self, cells: Iterable[C], claim: str) -> tuple[int, ...]:
        """Return the indices of cells that a topology listed. Refuse unknown or repeated cells.

        `claim` begins the message of any error, as in "row 2 holds".
        """
        indices: dict[int, None] = {}
        for cell in cells:
            index = self.find(cell)
            if index is None:
                raise InvalidPuzzleError(f"{claim} {cell!r}, which is not a cell of the board")
            if index in indices:
                raise InvalidPuzzleError(f"{claim} {cell!r} twice")
            indices[index] = None
        return tuple(indices)

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if not isinstance(other, Numbering):
            return NotImplemented
        return self.topology == other.topology

    def __hash__(self) -> int:
        return hash(self.topology)

    def __reduce__(self) -> tuple[Any, ...]:
        # Tables and lines are caches, so a pickle holds the topology alone.
        return numbering_of, (self.topology,)


@twinned
class Offsets:
    """A board's neighbours, in the form that the functions with a twin in the kernel take.

    The kernel's twin of this class caches them as offsets. It asks the board once for each range of
    cells that are `alike`, on first use, so a huge board costs nothing until it is played on.
    """

    def __init__(self, board: Numbering[Any]) -> None:
        self.neighbors = board.neighbors


class Table(Numbering[C]):
    """The numbering of cells that follow no formula."""

    def __init__(
        self, topology: Topology[C], cells: Iterable[C], touching: Callable[[C], Iterable[C]]
    ) -> None:
        self._cells = tuple(cells)
        self._indices = {cell: index for index, cell in enumerate(self._cells)}
        self._touching = touching
        super().__init__(topology, len(self._cells))
        if not self._cells:
            raise InvalidPuzzleError("a board needs at least one cell")
        for index, cell in enumerate(self._cells):
            if self._indices[cell] != index:
                raise InvalidPuzzleError(f"the board lists the cell {cell!r} twice")

    def cell(self, index: int) -> C:
        return self._cells[index]

    def find(self, cell: Any) -> int | None:
        try:
            return self._indices.get(cell)
        except TypeError:  # not hashable
            return None

    def neighbors(self, index: int) -> Sequence[int]:
        return self.adjacency[index]

    def check_neighbors(self, deadline: Deadline = NEVER) -> None:
        if "adjacency" not in vars(self):  # this fills the cached property, under the deadline
            self.adjacency = self._tabulated(deadline)

    @cached_property
    def adjacency(self) -> tuple[tuple[int, ...], ...]:
        return self._tabulated(NEVER)

    def _tabulated(self, deadline: Deadline) -> tuple[tuple[int, ...], ...]:
        """Return the indices of each cell's neighbours, sorted to keep seeded results stable.

        Refuse a neighbour that is unknown, repeated, the cell itself, or does not touch the cell
        back.
        """
        around = [
            set(self._distinct(self._touching(cell), f"{cell!r} touches"))
            for cell in deadline.watching(self._cells)
        ]
        for index, cell in enumerate(deadline.watching(self._cells)):
            if index in around[index]:
                raise InvalidPuzzleError(f"{cell!r} touches itself")
            for other in around[index]:
                if index not in around[other]:
                    raise InvalidPuzzleError(
                        f"{cell!r} touches {self._cells[other]!r}, which does not touch it back"
                    )
        return tuple(tuple(sorted(indices)) for indices in deadline.watching(around))


class Numbered(ABC, Generic[C]):
    """A topology that brings its own numbering."""

    __slots__ = ()

    @property
    @abstractmethod
    def _numbering(self) -> Numbering[C]: ...


def numbering_of(topology: Topology[C]) -> Numbering[C]:
    """Return the map between a topology's cells and their indices.

    A built-in topology has its own. Any other gets a new one, and is refused if it has no cells,
    repeats a cell, or is not a topology at all.
    """
    # A user's subclass of a built-in one may override any method, so it gets a table too.
    if isinstance(topology, Numbered) and "_numbering" in vars(type(topology)):
        return topology._numbering
    expect_topology(topology)
    return Table(topology, topology.cells(), topology.neighbors)


class OnBoard(Protocol[C]):
    """A puzzle, a picture or a view. Each keeps the numbering of its topology."""

    @property
    def _board(self) -> Numbering[C]: ...


def board_of(value: OnBoard[C]) -> Numbering[C]:
    """Return the map between cells and indices that a puzzle, a picture or a view already has."""
    return value._board


def expect_topology(value: object) -> None:
    """Raise `TypeError` unless the value has the methods of a `Topology`."""
    if isinstance(value, type):
        raise TypeError(f"a topology must be an instance, not the class {value.__name__}")
    if not (hasattr(value, "cells") and hasattr(value, "neighbors")):
        raise TypeError(f"a topology needs cells() and neighbors(), which {value!r} lacks")
