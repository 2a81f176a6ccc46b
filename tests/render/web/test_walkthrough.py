import re
from html import unescape

import pytest

from cluegrid import (
    Hexagon,
    InvalidPuzzleError,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    nonogram,
    render,
)


def pictures(page):
    """Return how many cells are marked in each picture, with the shared layers counted in."""

    def marks(markup):
        paths = re.findall(r'<path class="(?:fill|cross)"[^>]* d="(.*?)"', markup)
        return "".join(paths).count("M")

    layers = {name: marks(body) for name, body in re.findall(r'<g id="(layer\d+)">(.*?)</g>', page)}
    return [
        marks(body) + sum(layers.get(name, 0) for name in re.findall(r'href="#(\w+)"', body))
        for body in re.findall(r"<svg viewBox.*?</svg>", page)
    ]


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (Rectangle(width=9, height=9), {"technique": "lookahead"}),
        (Hexagon(radius=3), {"colors": 2}),
    ],
)
def test_each_step_has_its_sentence_and_a_picture_of_all_that_was_known(board, options):
    puzzle = nonogram.generate(board, seed=3, **options)
    steps = list(nonogram.steps(puzzle))
    page = render.steps_html(puzzle, steps)
    known = [
        sum(len(earlier.forced) for earlier in steps[:at])
        for at, step in enumerate(steps)
        for _ in range(2 if step.breaks else 1)
    ]
    assert pictures(page) == [*known, board.cell_count]
    assert all(each.explanation in unescape(page) for step in steps for each in (step, *step.chain))


def test_a_supposition_is_drawn_apart_from_what_is_known_and_then_taken_back():
    puzzle = nonogram.generate(Rectangle(width=9, height=9), seed=3, level=4)
    sheet = nonogram.Worksheet.start(puzzle)
    while not (step := nonogram.hint(sheet)).breaks:
        sheet = sheet.apply(step)
    page = render.steps_html(sheet, [step])
    looks = {name: look for look, name in re.findall(r'background: (#\w+)"></i> ([^<,]+)', page)}
    kinds = [
        "a supposition",
        "what follows from it",
        "the line that breaks",
        "what the step decides",
    ]
    during, after, _ = re.findall(r"<svg viewBox.*?</svg>", page)
    following = sum(len(link.forced) for link in step.chain)
    assert [during.count(looks[kind]) for kind in kinds] == [1, following, 1, 0]
    assert [after.count(looks[kind]) for kind in kinds] == [0, 0, 0, 1]


def test_it_goes_on_from_a_game_or_a_corrected_worksheet():
    puzzle = Puzzle.from_picture(Picture.from_rows(["##", "#."]))
    game = Nonogram.start(puzzle).fill((0, 0))
    assert (
        pictures(render.steps_html(game, [])) == pictures(render.steps_html(game.view, [])) == [1]
    )
    sheet = nonogram.Worksheet.start(puzzle).mark([(0, 0), (1, 1)])
    assert pictures(render.steps_html(sheet, [next(nonogram.steps(sheet))])) == [2, 1]


def test_a_title_stays_text():
    puzzle = Puzzle.from_picture(Picture.from_rows(["#"]), metadata={"title": '"><script>$steps'})
    page = render.steps_html(puzzle, nonogram.steps(puzzle))
    assert "<script" not in page
    assert "<h1>&quot;&gt;&lt;script&gt;$steps, step by step</h1>" in page


def test_steps_from_another_start_are_refused():
    puzzle = Puzzle.from_picture(Picture.from_rows(["##", "#."]))
    slip = nonogram.Worksheet.start(puzzle).mark([(1, 1)])
    wider = Puzzle.from_picture(Picture.from_rows(["###"]))
    for start, other in [(puzzle, slip), (slip, puzzle), (puzzle, wider)]:
        with pytest.raises(InvalidPuzzleError, match="does not go on from start"):
            render.steps_html(start, nonogram.steps(other))
