"""The names of a palette's colours."""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid.nonogram._model.color_names import color_names_of
from cluegrid.nonogram._model.palette import stock_colors


@pytest.mark.parametrize(
    ("inks", "names"),
    [
        ("000000 ff0000 00b000 0000ff", "black, red, green, blue"),
        ("ffff00 ffa500 8b4513 ffc0cb 800080", "yellow, orange, brown, pink, purple"),
        ("808080 fefefe 00ffff f5deb3", "grey, white, turquoise, beige"),
        ("800000 ff0000", "dark red, light red"),
        ("202020 000000 c0c0c0", "dark grey, black, light grey"),
    ],
)
def test_colours_have_the_names_that_a_player_would_give(inks: str, names: str) -> None:
    palette = ["#ffffff", *(f"#{ink}" for ink in inks.split())]
    assert color_names_of(palette) == dict(enumerate(names.split(", "), start=1))


@given(st.lists(st.integers(0, 0xFFFFFF).map("#{:06x}".format), min_size=1, max_size=40))
def test_every_ink_has_a_name_of_its_own(palette: list[str]) -> None:
    names = color_names_of(palette)
    assert list(names) == list(range(1, len(palette)))
    assert len(set(names.values())) == len(names)


def test_the_names_never_run_out() -> None:
    palette = list(islice(stock_colors(), 1001))
    assert len(set(color_names_of(palette).values())) == 1000
