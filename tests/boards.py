"""Topologies that a user might write, and strategies for boards that suit some test."""

from hypothesis import strategies as st

from cluegrid import Rectangle
from cluegrid.strategies import topologies
from cluegrid.topology import Line


class Ring:
    """Two methods, no base class, no equality."""

    def __init__(self, size):
        self.size = size

    def cells(self):
        return range(self.size)

    def neighbors(self, cell):
        return [(cell - 1) % self.size, (cell + 1) % self.size]


class Woven:
    """Any lines at all: they may overlap, run backward, or leave a cell on just one."""

    def __init__(self, *lines):
        self._lines = lines

    def cells(self):
        return sorted(set().union(*self._lines))

    def neighbors(self, cell):
        return []

    def lines(self):
        return [Line("thread", index, tuple(cells)) for index, cells in enumerate(self._lines)]

    def __eq__(self, other):
        return isinstance(other, Woven) and self._lines == other._lines

    def __repr__(self):
        return f"Woven{self._lines}"


def changed(topology, **methods):
    vars(topology).update(methods)
    return topology


def rectangles(longest=5):
    return st.builds(Rectangle, width=st.integers(1, longest), height=st.integers(1, longest))


def weaves(cells=7):
    line = st.lists(st.integers(0, cells - 1), min_size=1, unique=True)
    return st.lists(line, min_size=1, max_size=5).map(lambda lines: Woven(*lines))


def cramped():
    """Boards on which ten hidden cells tangle with several numbers."""
    low = st.builds(Rectangle, width=st.integers(3, 6), height=st.integers(2, 4))
    return low | topologies(max_cells=20)
