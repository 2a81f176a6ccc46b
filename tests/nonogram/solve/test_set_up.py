"""A deadline covers set-up and the final check too. Work is counted, so nothing here is timed."""

import sys
from contextlib import suppress
from functools import partial

import pytest

from cluegrid import BudgetExceededError, Hexagon, Nonogram, Picture, Puzzle, Rectangle, nonogram
from tests.nonogram.oracles import noise


def longest_stretch(work, set_clock):
    """Count the most lines of Python and calls of C that run between two looks at the clock."""
    steps = longest = 0

    def step(*_):
        nonlocal steps
        steps += 1
        return step

    def look():
        nonlocal steps, longest
        steps, longest = 0, max(longest, steps)
        return 0

    set_clock(look)
    tracing = sys.gettrace()
    sys.settrace(step)
    try:
        with suppress(BudgetExceededError):
            work(timeout=1)
    finally:
        sys.settrace(tracing)
    look()
    return longest


def generating(board):
    return lambda timeout: nonogram.generate(board, seed=1, density=0.95, colors=2, timeout=timeout)


def asking(question):
    def prepare(board):
        puzzle = noise(board, seed=1, density=0.95, colors=2)
        return lambda timeout: question(puzzle, timeout=timeout)

    return prepare


@pytest.mark.parametrize(
    ("prepare", "side"),
    [
        (generating, 40),
        (asking(nonogram.check), 40),
        (asking(nonogram.solve), 40),
        (asking(nonogram.grade), 14),
    ],
    ids=["generate", "check", "solve", "grade"],
)
@pytest.mark.slow
def test_the_work_between_two_looks_at_the_clock_grows_only_as_a_line_does(
    prepare, side, set_clock
):
    small, large = (prepare(Rectangle(width=each, height=each)) for each in (side, 3 * side))
    # A line is three times as long, and a pass over the board would be nine times.
    assert longest_stretch(large, set_clock) < 5 * longest_stretch(small, set_clock)


@pytest.mark.parametrize(
    "options",
    [{}, {"with_givens": True}, {"technique": "search"}],
    ids=["changes", "givens", "search"],
)
def test_repair_looks_at_the_clock_as_often_on_a_large_board(options, set_clock):
    def stretch(height):
        board = Rectangle(width=50, height=height)
        picture = Picture.from_cells(board, [(0, 0), (1, 1)])  # it could lean either way
        keep = board.cells()[len(picture) // 2 :]
        repairing = partial(nonogram.repair, picture, seed=1, keep=keep, **options)
        return longest_stretch(repairing, set_clock)

    assert stretch(200) < 2 * stretch(50)


@pytest.mark.usefixtures("ticking_clock")
def test_numbering_the_lines_of_a_hexagon_heeds_the_deadline():
    with pytest.raises(BudgetExceededError) as caught:
        nonogram.generate(Hexagon(radius=999), timeout=2)
    assert "check_lines" in {entry.name for entry in caught.traceback}


def test_reading_a_worksheet_for_its_first_step_heeds_the_deadline(set_clock):
    def stretch(height):
        puzzle = noise(Rectangle(width=100, height=height), seed=1, density=0.95)
        sheet = nonogram.Worksheet.start(puzzle).mark([(0, 0)], puzzle.goal[0, 0])
        return longest_stretch(lambda **limit: next(nonogram.steps(sheet, **limit)), set_clock)

    assert stretch(100) < 2 * stretch(25)


def test_reading_a_game_for_its_judge_heeds_the_deadline(set_clock):
    def stretch(height):
        rows = ["#" + "." * 99, ".#" + "." * 98, *["." * 100] * height]
        game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(rows)))
        return longest_stretch(partial(game.fill, (0, 1)), set_clock)

    assert stretch(100) < 2 * stretch(25)


def test_listing_solutions_heeds_a_timeout_but_not_the_callers_own_time(ticking_clock):
    rooks = Puzzle.from_clues(rows=[[1]] * 6, columns=[[1]] * 6)
    found = nonogram.solutions(rooks, timeout=500)
    for _ in zip(range(3), found, strict=False):
        for _ in range(500):
            ticking_clock()
    with pytest.raises(BudgetExceededError):
        list(found)
