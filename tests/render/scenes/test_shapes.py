import attrs
import numpy as np
import pytest

from cluegrid import (
    Hexagon,
    InvalidPuzzleError,
    Minefield,
    Picture,
    Puzzle,
    Rectangle,
    Torus,
    UnknownCellError,
    minesweeper,
    nonogram,
    render,
)
from cluegrid.nonogram._internal import contrast
from cluegrid.render._scenes.highlights import (
    CONCLUSION_COLOR,
    FOCUS_COLOR,
    LINK_COLOR,
    REASON_COLOR,
    SUPPOSITION_COLOR,
)
from cluegrid.render._scenes.scene import RED

NOT_WHOLE_NUMBERS = [-1, 1.0, True, "1"]


@pytest.fixture(scope="module")
def contradiction():
    """The layout of a puzzle, and a step of that puzzle that has several links."""
    puzzle = nonogram.generate(Rectangle(width=9, height=9), seed=3, level=4)
    step = next(step for step in nonogram.steps(puzzle) if len(step.chain) > 1)
    return render.Layout(puzzle), step


def test_links_may_be_a_numpy_integer(contradiction):
    def drawn(links):
        return list(render.step_shapes(*contradiction, stage="reason", links=links))

    assert drawn(np.int64(1)) == drawn(1)
    assert drawn(0) != drawn(1) != drawn(None)


@pytest.mark.parametrize("links", NOT_WHOLE_NUMBERS)
def test_links_must_be_a_whole_number(contradiction, links):
    with pytest.raises(ValueError, match="links must be an integer of at least 0"):
        render.step_shapes(*contradiction, links=links)


def test_a_step_needs_the_layout_of_its_own_board():
    wide = Puzzle.from_picture(Picture.from_rows(["###"]))
    small = render.Layout(Puzzle.from_picture(Picture.from_rows(["#"])))
    step = nonogram.hint(wide)
    with pytest.raises(UnknownCellError):
        list(render.step_shapes(small, step))
    with pytest.raises(InvalidPuzzleError, match="is not a line of the board"):
        list(render.step_shapes(small, step, stage="line"))
    with pytest.raises(InvalidPuzzleError, match="minefield, which has no clues"):
        render.step_shapes(render.Layout(Minefield.from_rows(["*.."])), step)
    view = minesweeper.View.from_rows(["1.."], mines=1)
    with pytest.raises(InvalidPuzzleError, match="a nonogram, not of a minefield"):
        render.step_shapes(small, minesweeper.hint(view))
    with pytest.raises(UnknownCellError):
        list(render.step_shapes(render.Layout(Minefield.from_rows(["."])), minesweeper.hint(view)))


def test_a_supposed_cross_stands_out_from_its_tint(contradiction):
    layout, step = contradiction
    step = attrs.evolve(step, supposed=dict.fromkeys(step.supposed, 0))
    tint, *arms = render.step_shapes(layout, step, stage="reason", links=0)
    assert [contrast(tint.fill, arm.color) > 4.5 for arm in arms] == [True, True]


def tinted(layout, shapes, color):
    """Return the cells that some shapes fill with a colour."""
    polygons = [shape for shape in shapes if getattr(shape, "fill", None) == color]
    return {layout.cell_at(tuple(np.mean(polygon.points, axis=0))) for polygon in polygons}


def framed(layout, shapes, color):
    """Return the cells in which some shapes have a stroke of a colour."""
    strokes = [shape for shape in shapes if isinstance(shape, render.Stroke)]
    return {layout.cell_at(stroke.start) for stroke in strokes if stroke.color == color}


def opened(board):
    safe = [(0, 0), *board.neighbors((0, 0))]
    return Minefield.random(board, mines=14, safe=safe, seed=12).reveal((0, 0))


# A ring of numbers around two zeros, of which no pair decides a cell.
RING = {(0, -2): 2, (0, -1): 0, (0, 0): 0, (0, 1): 2}
RING |= dict.fromkeys([(1, -2), (-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1)], 1)
POSITIONS_WITH_A_CHAIN = [
    opened(Rectangle(width=9, height=9)),
    opened(Torus(width=8, height=8)),
    minesweeper.View.from_numbers(Hexagon(3), RING, mines=8),
]


@pytest.fixture(
    scope="module", params=POSITIONS_WITH_A_CHAIN, ids=["rectangle", "torus", "hexagon"]
)
def solve(request):
    """The layout of a position, and all its steps."""
    return render.Layout(request.param), list(minesweeper.steps(request.param))


def test_each_stage_of_a_minesweeper_step_gives_more_away(solve):
    layout, steps = solve
    for step in steps:
        line, reason, cells = (
            list(render.step_shapes(layout, step, stage=stage))
            for stage in ("line", "reason", "cells")
        )
        assert {shape.color for shape in line} <= {FOCUS_COLOR}
        assert framed(layout, line, FOCUS_COLOR) == set(step.because)
        assert framed(layout, reason, REASON_COLOR) >= step.evidence
        assert tinted(layout, reason, CONCLUSION_COLOR) == set()
        assert tinted(layout, cells, CONCLUSION_COLOR) == set(step.forced)
        assert tinted(layout, cells, SUPPOSITION_COLOR) == set()


def test_a_minesweeper_chain_is_shown_link_by_link(solve):
    layout, steps = solve
    step = next(step for step in steps if step.chain)
    following = set()
    for count, link in enumerate(step.chain, start=1):
        following.update(link.forced)
        drawn = list(render.step_shapes(layout, step, stage="reason", links=count))
        assert tinted(layout, drawn, SUPPOSITION_COLOR) == set(step.supposed)
        assert tinted(layout, drawn, LINK_COLOR) == following
        assert framed(layout, drawn, FOCUS_COLOR) == set(link.because)
        assert framed(layout, drawn, RED) == set()
    assert framed(layout, render.step_shapes(layout, step, stage="reason"), RED) == {step.breaks}


@pytest.mark.parametrize("as_view", [False, True])
def test_a_minefield_has_shapes_too(as_view):
    start = Minefield.from_rows(["*..", "..."])
    game = start.reveal((0, 1))
    layout = render.Layout(start)
    other = Minefield.from_rows(["*."])
    if as_view:
        start, game, other = start.view, game.view, other.view
    cell, number = render.shapes(layout, game, since=start)
    assert (tuple(cell.points), number.text) == (layout.outline((0, 1)), "1")
    assert len(list(render.shapes(layout, game))) == 7
    with pytest.raises(InvalidPuzzleError, match="another board"):
        list(render.shapes(layout, other))
    with pytest.raises(InvalidPuzzleError):
        list(render.shapes(layout, game, since=other))


def test_an_overlay_is_painted_last_and_stays_text():
    field = Minefield.from_rows(["*.."])
    label = render.Label("<b>", (1, 1), "#000000", size=0.5)
    *board, painted, end = render.svg(field, overlay=iter([label])).splitlines()
    assert "\n".join([*board, end]) == render.svg(field)
    assert painted.endswith(">&lt;b&gt;</text>")
    with pytest.raises(ValueError, match="#rrggbb"):
        render.svg(field, overlay=[attrs.evolve(label, color='"><b')])
    with pytest.raises(TypeError, match="each shape of overlay"):
        render.svg(field, overlay=["<b>"])


def test_a_correction_gives_away_its_marks_only_in_the_last_stage():
    puzzle = Puzzle.from_picture(Picture.from_rows(["##.", "#.."]))
    step = nonogram.hint(nonogram.Worksheet.start(puzzle).mark([(1, 2)]))
    line, reason, cells = (
        list(render.step_shapes(render.Layout(puzzle), step, stage=stage))
        for stage in ("line", "reason", "cells")
    )
    assert line == reason != cells
