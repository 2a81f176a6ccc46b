"""Topologies for the tests: strategies for the built-in ones, and some that a user might write."""

from itertools import combinations

from hypothesis import strategies as st

from cluegrid import Graph, Hexagon, Honeycomb, Masked, Rectangle, Torus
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


def rectangles(longest=5):
    return st.builds(Rectangle, width=st.integers(1, longest), height=st.integers(1, longest))


def weaves(cells=7):
    line = st.lists(st.integers(0, cells - 1), min_size=1, unique=True)
    return st.lists(line, min_size=1, max_size=5).map(lambda lines: Woven(*lines))


@st.composite
def graphs(draw):
    size = draw(st.integers(1, 8))
    edges = {pair for pair in combinations(range(size), 2) if draw(st.booleans())}
    return Graph(
        {a: [b for b in range(size) if (a, b) in edges or (b, a) in edges] for a in range(size)}
    )


def shapes():
    return st.one_of(
        rectangles(),
        st.builds(Hexagon, st.integers(0, 3)),
        st.builds(Honeycomb, st.sampled_from([3, 5, 7])),
        st.builds(Torus, width=st.integers(3, 5), height=st.integers(3, 5)),
    )


@st.composite
def masks(draw):
    base = draw(shapes())
    return Masked(base, draw(st.lists(st.sampled_from(list(base.cells())), min_size=1)))


def built_in():
    return st.one_of(shapes(), masks(), graphs())
