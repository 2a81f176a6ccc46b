from hypothesis import given
from hypothesis import strategies as st

from cluegrid.nonogram._solve.lines.bits import covered, fitting, positions, slide_down, slide_up

places = st.integers(0, 70)
few = st.sets(places, max_size=5)
most = st.sets(places).map(lambda holes: set(range(71)) - holes)
lengths = st.integers(1, 40)


def mask(members):
    return sum(1 << member for member in members)


@given(st.sets(places))
def test_positions(members):
    assert list(positions(mask(members))) == sorted(members)


@given(few, most)
def test_sliding(seeds, passable):
    up = {b for a in seeds for b in range(a, 72) if passable.issuperset(range(a, b))}
    down = {a for b in seeds for a in range(b + 1) if passable.issuperset(range(a, b))}
    assert slide_up(mask(seeds), mask(passable)) == mask(up)
    assert slide_down(mask(seeds), mask(passable)) == mask(down)


@given(most, lengths)
def test_fitting(cells, length):
    starts = {start for start in cells if cells.issuperset(range(start, start + length))}
    assert fitting(mask(cells), length) == mask(starts)


@given(few, lengths)
def test_covered(starts, length):
    cells = {start + offset for start in starts for offset in range(length)}
    assert covered(mask(starts), length) == mask(cells)
