"""Mine probabilities, as percentages and as the colours of a heat map.

The *odds* of a position map each of its hidden or flagged cells to the chance of a mine there.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper import Cover, Minefield, View
from cluegrid.render._geometry.plan import Plan, shrink
from cluegrid.render._scenes.boards import board_scene, minefield_cell
from cluegrid.render._scenes.scene import (
    INK,
    PAPER,
    Polygon,
    Scene,
    Shape,
    blend,
    fitted_label,
    frame,
    text_color_on,
)
from cluegrid.topology._internal import board_of

# A safe cell is blue, and other cells darken steadily with their risk. So the map can be read
# without telling red from green.
_SAFE_FILL = "#7cc4fa"
_RISK_GRADIENT = ("#fff9db", "#ffb454", "#e8590c", "#c2181f", "#6d0a12")

_FLAG_LETTER_RISE = 0.29  # above the middle of the cell
_PICK_FRAME_SIZE = 0.92  # as a share of the cell's size


def percent(chance: Fraction) -> str:
    """Format a probability as a whole percentage.

    >>> percent(Fraction(1, 3)), percent(Fraction(1, 1000))
    ('33%', '<1%')

    Args:
        chance: A probability from 0 to 1.

    Returns:
        The rounded percentage with its sign. Only a certainty is `0%` or `100%`. A near certainty
        is `<1%` or `>99%`.
    """
    rounded = round(chance * 100)
    if 0 < chance < 1:
        if rounded == 0:
            return "<1%"
        if rounded == 100:
            return ">99%"
    return f"{rounded}%"


def view_for_odds(position: Minefield[C] | View[C], odds: Mapping[C, Fraction]) -> View[C]:
    """Return a minesweeper position's view, after checking that the odds belong to it.

    Raise `InvalidPuzzleError` if a cell of `odds` is revealed.
    """
    expect(position, (Minefield, View), "position")
    view = position.view if isinstance(position, Minefield) else position
    for cell in odds:
        if view[cell] not in (Cover.HIDDEN, Cover.FLAG):
            raise InvalidPuzzleError(f"the odds are not this view's: {cell!r} is revealed")
    return view


def shows_odds(view: View[C], odds: Mapping[C, Fraction], cell: C) -> bool:
    """Return whether a cell shows a percentage: it is in `odds`, and is no certainly right flag."""
    if cell not in odds:
        return False
    is_right_flag = odds[cell] == 1 and view[cell] is Cover.FLAG
    return not is_right_flag


def heat_scene(view: View[C], odds: Mapping[C, Fraction], pick: C | None) -> Scene:
    """Draw a minesweeper view coloured by each cell's chance of a mine, and frame any `pick`."""
    board = board_of(view)
    pick_index = None if pick is None else board.index(pick)

    def draw_cell(plan: Plan, index: int) -> Iterator[Shape]:
        cell = board.cell(index)
        if not shows_odds(view, odds, cell):
            yield from minefield_cell(plan, index, view[cell])
            return
        outline = plan.outlines[index]
        x, y = plan.middle(index)
        fill = _heat_color(odds[cell])
        ink = text_color_on(fill)
        yield Polygon(outline, fill, PAPER, index=index)
        yield fitted_label(percent(odds[cell]), (x, y), ink, size=0.34, room=0.74)
        if view[cell] is Cover.FLAG:
            yield fitted_label("F", (x, y - _FLAG_LETTER_RISE), ink, size=0.24, room=1)
        if index == pick_index:
            yield from frame(shrink(outline, (x, y), _PICK_FRAME_SIZE), INK, width=0.07)

    return board_scene(view.topology, draw_cell)


def _heat_color(chance: Fraction) -> str:
    if chance == 0:
        return _SAFE_FILL
    last_stop = len(_RISK_GRADIENT) - 1
    position = float(chance) * last_stop
    stop = min(int(position), last_stop - 1)
    return blend(_RISK_GRADIENT[stop], _RISK_GRADIENT[stop + 1], position - stop)
