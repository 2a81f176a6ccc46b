import numpy as np
import pytest

from cluegrid import (
    InvalidPuzzleError,
    Minefield,
    Picture,
    Puzzle,
    Rectangle,
    UnknownCellError,
    nonogram,
    render,
)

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
