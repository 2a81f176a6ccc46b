"""The kernel's loops over the runs and the cells of a file, against their Python twins."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cluegrid import nonogram
from tests.kernel.twins import KERNEL, PLAIN

pytestmark = pytest.mark.skipif(not nonogram.is_compiled(), reason="the kernel is not in use")

SCRAPS = [*"0129 ,\t;r-\x1c\xa0\u2003\u0663\xb2\U0001f7e5", "199", "200", "9" * 12]
TEXTS = st.lists(st.sampled_from(SCRAPS), max_size=6).map("".join)
# Equal names need not be one object.
NAMES = st.sampled_from(["", "r", "red", "blue"]).map("".join)
CLUES = st.lists(st.lists(st.tuples(st.integers(1, 70), NAMES), max_size=4).map(tuple), max_size=4)


def test_these_tests_compare_two_different_things():
    for name in ("parse_lines", "translated", "colors_in", "Tracer"):
        assert getattr(KERNEL, name).__module__ != getattr(PLAIN, name).__module__


@given(texts=st.lists(TEXTS, max_size=8))
@example(texts=["0", "", "00", "01", "1 0", "199,1", "200", "1\xa02", "1 1 1 10", "1 1 1 1 1"])
def test_the_same_lines_are_looked_up(texts):
    lines = list(enumerate(texts, start=5))
    ours, theirs = (twin.parse_lines(lines, 8, lambda *asked: asked) for twin in (KERNEL, PLAIN))
    assert ours == theirs


@given(signs=TEXTS | st.lists(NAMES | st.none()))
def test_each_sign_is_translated_once(signs):
    distinct = list(dict.fromkeys(signs))
    for twin in (KERNEL, PLAIN):
        asked = []

        def color_of(sign, asked=asked):
            asked.append(sign)
            return distinct.index(sign)

        assert twin.translated(signs, color_of) == tuple(map(distinct.index, signs))
        assert asked == distinct


@given(clues=CLUES)
def test_colours_are_listed_and_replaced_alike(clues):
    colors = {"": 1, "r": 2, "red": 2, "blue": 1000}
    assert KERNEL.colors_in(clues) == PLAIN.colors_in(clues)
    assert KERNEL.recolored(clues, colors) == PLAIN.recolored(clues, colors)


@pytest.mark.parametrize("clue", [None, (5,), ((5,),), ("ab",)])
def test_a_malformed_clue_is_refused(clue):
    with pytest.raises((TypeError, IndexError, SystemError)):
        KERNEL.colors_in([clue])
    with pytest.raises((TypeError, IndexError, SystemError)):
        KERNEL.recolored([clue], {})
