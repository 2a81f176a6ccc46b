from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import DrawableTopology, InvalidPuzzleError, Minefield, Rectangle, render


@given(st.from_type(DrawableTopology), st.booleans())
def test_a_minefields_cell_is_found_under_its_middle(topology, as_view):
    field = Minefield.random(topology, mines=0)
    layout = render.Layout(field.view if as_view else field)
    for cell in topology.cells():
        xs, ys = zip(*layout.outline(cell), strict=True)
        assert layout.cell_at((fmean(xs), fmean(ys))) == cell
    assert layout.cell_at((0, 0)) is layout.cell_at((layout.width, layout.height)) is None


def test_a_minefield_has_no_clues_to_ask_for():
    layout = render.Layout(Minefield.random(Rectangle(width=2, height=2), mines=1))
    for ask in (
        lambda: layout.clue_outline(0),
        lambda: layout.run_at((0, 0)),
        lambda: layout.lines_through((0, 0)),
        lambda: layout.streak((0, 0), (1, 1)),
    ):
        with pytest.raises(InvalidPuzzleError, match="minefield, which has no clues"):
            ask()
