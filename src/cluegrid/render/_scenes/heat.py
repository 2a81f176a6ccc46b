"""Mine probabilities, as percentages and as colours."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper import Cover, View
from cluegrid.render._geometry.plan import Plan
from cluegrid.render._scenes.boards import board_scene, mine_cell
from cluegrid.render._scenes.scene import (
    INK,
    PAPER,
    Polygon,
    Scene,
    Shape,
    Stroke,
    blended,
    fitted,
    legible_on,
)
from cluegrid.topology._internal import board_of

# Blue stands apart from the ramp, which darkens steadily: neither relies on telling red from green.
_SAFE = "#7cc4fa"
_RAMP = ("#fff9db", "#ffb454", "#e8590c", "#c2181f", "#6d0a12")


def percent(chance: Fraction) -> str:
    """Write a chance as a whole percentage. Only certainty is `0%` or `100%`.

    >>> percent(Fraction(1, 3)), percent(Fraction(1, 1000))
    ('33%', '<1%')
    """
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def check_odds(view: View[C], odds: Mapping[C, Fraction]) -> None:
    expect(view, View, "view")
    for cell in odds:
        if view[cell] not in (Cover.HIDDEN, Cover.FLAG):
            raise InvalidPuzzleError(f"the odds are not this view's: {cell!r} is revealed")


def has_odds(view: View[C], odds: Mapping[C, Fraction], cell: C) -> bool:
    return cell in odds and not (odds[cell] == 1 and view[cell] is Cover.FLAG)


def heat_scene(view: View[C], odds: Mapping[C, Fraction], pick: C | None) -> Scene:
    check_odds(view, odds)
    board = board_of(view)
    picked = None if pick is None else board.index(pick)

    def cell_shapes(plan: Plan, index: int) -> Iterator[Shape]:
        cell = board.cell(index)
        if not has_odds(view, odds, cell):
            yield from mine_cell(plan, index, view[cell])
            return
        fill, middle = _heat(odds[cell]), plan.middle(index)
        yield Polygon(plan.outlines[index], fill, PAPER, index=index)
        yield fitted(percent(odds[cell]), middle, legible_on(fill), size=0.34, room=0.74)
        if view[cell] is Cover.FLAG:
            yield fitted("F", (middle[0], middle[1] - 0.29), legible_on(fill), size=0.24, room=1)
        if index == picked:
            x, y = middle
            ring = [(x + (a - x) * 0.92, y + (b - y) * 0.92) for a, b in plan.outlines[index]]
            yield from (Stroke(*side, INK, 0.07) for side in pairwise([*ring, ring[0]]))

    return board_scene(view.topology, cell_shapes)


def _heat(chance: Fraction) -> str:
    if not chance:
        return _SAFE
    along = float(chance) * (len(_RAMP) - 1)
    stop = min(int(along), len(_RAMP) - 2)
    return blended(_RAMP[stop], _RAMP[stop + 1], along - stop)
