"""Cells as the indices 0 to n-1, which is how the games and solvers work inside."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import product
from typing import Any, Generic, Protocol, cast

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.deadline import LINES_PER_LOOK, NEVER, Deadline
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
    def cell(self, index: int) -> C: ...

    @abstractmethod
    def find(self, cell: Any) -> int | None:
        """Return the index of `cell`, or None for anything that is not on the board."""

    @abstractmethod
    def neighbors(self, index: int) -> Sequence[int]: ...

    def alike(self, index: int) -> range:
        """Return some indices, with this one, whose neighbours all lie at the same offsets."""
        return range(index, index + 1)

    @cached_property
    def offsets(self) -> "Offsets":
        return Offsets(self)

    def check_neighbors(self, deadline: Deadline | None = None) -> None:
        """Raise `InvalidPuzzleError` if the neighbours break a law. Arithmetic never does."""

    def index(self, cell: C) -> int:
        index = self.find(cell)
        if index is None:
            raise UnknownCellError(cell)
        return index

    @cached_property
    def shape(self) -> tuple[int, ...]:
        """(height, width) on a *grid*, whose cells are (row, column) in order, or else (size,)."""
        cells: list[object] = list(map(self.cell, range(self.size)))
        width = cells.index((1, 0)) if (1, 0) in cells else self.size
        if width and cells == list(product(range(self.size // width), range(width))):
            return self.size // width, width
        return (self.size,)

    def check_lines(self, deadline: Deadline = NEVER) -> None:
        """Raise `InvalidPuzzleError` if there are no lines, or they break a law."""
        if "lines" not in vars(self):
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
        lines, unlined = [], bytearray([True]) * self.size
        for line in deadline.watching(self.lined_topology.lines(), LINES_PER_LOOK):
            expect(line, Line, "each of lines()")
            named = NumberedLine(line.axis, line.index, ())
            lines.append(attrs.evolve(named, cells=self._distinct(line.cells, f"{named} holds")))
            for index in lines[-1].cells:
                unlined[index] = False
        if True in unlined:
            raise InvalidPuzzleError(f"the cell {self.cell(unlined.index(True))!r} is on no line")
        return lines

    def line(self, place: int) -> Line[C]:
        line = self.lines[place]
        return Line(line.axis, line.index, tuple(map(self.cell, line.cells)))

    def lines_through(self, index: int) -> Sequence[int]:
        """Return the places of the lines that a cell is on."""
        return self._lines_at[index]

    @cached_property
    def _lines_at(self) -> Sequence[Sequence[int]]:
        places: list[list[int]] = [[] for _ in range(self.size)]
        for place, line in enumerate(self.lines):
            for index in line.cells:
                places[index].append(place)
        return places

    def place_of(self, line: Line[C] | int) -> int:
        """Return where a line stands among the lines. An int stands for itself."""
        if isinstance(line, Line):
            for place in self._line_places.get(line.index, ()):
                if self.lines[place].axis == line.axis and self.line(place) == line:
                    return place
        if isinstance(line, int) and 0 <= line < len(self.lines):
            return line
        raise InvalidPuzzleError(f"{line!r} is not a line of the board")

    @cached_property
    def _line_places(self) -> dict[int, list[int]]:
        places: dict[int, list[int]] = {}
        for place, line in enumerate(self.lines):
            places.setdefault(line.index, []).append(place)
        return places

    def _distinct(self, cells: Iterable[C], claim: str) -> tuple[int, ...]:
        """Index some cells that a topology listed. Any error begins with `claim`."""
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
        return self.topology == other.topology if isinstance(other, Numbering) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.topology)

    def __reduce__(self) -> tuple[Any, ...]:
        # Tables and lines are caches, so a pickle holds the topology alone.
        return numbering_of, (self.topology,)


@twinned
class Offsets:
    """The neighbours, for the loops that have a twin.

    The kernel's asks the board once for each stretch of cells that are `alike`, when it first needs
    one of them. So a huge board costs nothing until it is played on.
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

    def check_neighbors(self, deadline: Deadline | None = None) -> None:
        if "adjacency" not in vars(self):
            self.adjacency = self._tabulated(deadline or Deadline())

    @cached_property
    def adjacency(self) -> tuple[tuple[int, ...], ...]:
        return self._tabulated(Deadline())

    def _tabulated(self, deadline: Deadline) -> tuple[tuple[int, ...], ...]:
        """Each cell's neighbours, sorted so that no seeded result depends on a set's order."""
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
    # A user's subclass of a built-in one may override any method, so it is asked cell by cell.
    if isinstance(topology, Numbered) and "_numbering" in vars(type(topology)):
        return topology._numbering
    expect_topology(topology)
    return Table(topology, topology.cells(), topology.neighbors)


class OnBoard(Protocol[C]):
    """A puzzle, a picture or a view. Each keeps the numbering of its topology."""

    @property
    def _board(self) -> Numbering[C]: ...


def board_of(value: OnBoard[C]) -> Numbering[C]:
    """Return the numbering that a value already has, which saves building a table again."""
    return value._board


def expect_topology(value: object) -> None:
    if isinstance(value, type):
        raise TypeError(f"a topology must be an instance, not the class {value.__name__}")
    if not (hasattr(value, "cells") and hasattr(value, "neighbors")):
        raise TypeError(f"a topology needs cells() and neighbors(), unlike {value!r}")
