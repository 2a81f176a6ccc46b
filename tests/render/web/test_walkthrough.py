import re
from collections import Counter
from html import unescape
from urllib.parse import unquote

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import (
    Hexagon,
    InvalidPuzzleError,
    Minefield,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    Status,
    Torus,
    minesweeper,
    nonogram,
    render,
)
from cluegrid.render._walkthrough.glossary import MINESWEEPER_GLOSSARY, NONOGRAM_GLOSSARY

CORNER = Puzzle.from_picture(Picture.from_rows(["##", "#."]))
MARKUP = '"><script>$steps'
CROSS = 'stroke="#7d8aa0" stroke-width="5"'


@pytest.fixture(scope="module")
def contradiction():
    """A worksheet whose hint is a contradiction, and that hint."""
    puzzle = nonogram.generate(Rectangle(width=9, height=9), seed=3, level=4)
    sheet = nonogram.Worksheet.start(puzzle)
    for step in nonogram.steps(puzzle):
        if step.breaks:
            return sheet, step
        sheet = sheet.apply(step)
    raise AssertionError("the puzzle needs no contradiction")


@pytest.fixture(scope="module")
def group():
    """A minefield whose next step is a chain, and that step."""
    board = Rectangle(width=12, height=12)
    safe = [(0, 0), *board.neighbors((0, 0))]
    field = Minefield.random(board, mines=28, safe=safe, seed=10).reveal((0, 0))
    for step in minesweeper.steps(field):
        if step.chain:
            return field, step
        field = field.apply(step)
    raise AssertionError("the board needs no chain")


def figures(page):
    """Return the figures of the steps, and the last one, of the board that they lead to."""
    return re.findall(r"<figure.*?</figure>", page[page.index("<main>") :])


def texts(markup):
    return re.findall(r"<text[^>]*>(.*?)</text>", markup)


def layer_stack(page, figure):
    """Return the SVG of each layer that a figure shows, from the top."""
    layers = dict(re.findall(r'id="(layer\d+)"(.*)', page))
    stack = []
    markup = figure
    while below := re.search(r'href="#(layer\d+)"', markup):
        markup = unquote(layers[below[1]])
        stack.append(markup)
    return stack


def marks_in(page, figure, palette):
    """Count the marks of each colour that a figure's layers show, by painting them in order."""
    fills = {}
    arms = 0
    for layer in reversed(layer_stack(page, figure)):
        for fill, path in re.findall(r'fill="(#\w+)" stroke="#7d8aa0" d="(.*?)"', layer):
            fills.update(dict.fromkeys(path.split("M")[1:], palette.index(fill)))
        arms += "".join(re.findall(f'{CROSS} d="(.*?)"', layer)).count("M")
    counts = Counter(fills.values())
    counts[0] = arms // 2
    return +counts


def legend(page):
    return {name: look for look, name in re.findall(r'background: (#\w+)"></i> ([^<,]+)', page)}


@pytest.mark.parametrize(
    ("board", "colors"), [(Rectangle(width=9, height=9), 1), (Hexagon(radius=3), 2)]
)
def test_each_step_has_its_sentence_its_line_and_a_picture_of_all_that_was_known(board, colors):
    puzzle = nonogram.generate(board, seed=3, colors=colors, technique="line")
    steps = list(nonogram.steps(puzzle))
    page = render.steps_html(puzzle, steps)
    *pictures, last_picture = figures(page)
    ribbons = re.findall(r'<div class="ribbon">.*?<ol>(.*?)</ol>', page)
    known = {}
    for step, picture, ribbon in zip(steps, pictures, ribbons, strict=True):
        assert step.explanation in unescape(page)
        assert marks_in(page, picture, puzzle.palette) == Counter(known.values())
        known.update(step.forced)
        for cell, shown in zip(step.line.cells, ribbon.split("<li")[1:], strict=True):
            assert re.findall(r"c(\d)", shown) == ([str(known[cell])] if cell in known else [])
            assert ("decided" in shown) == (cell in step.forced or cell in step.ruled_out)
    assert marks_in(page, last_picture, puzzle.palette).total() == board.cell_count


def test_a_picture_does_not_grow_with_the_steps_before_it():
    puzzle = Puzzle.from_picture(Picture.from_rows(["#"] * 200))
    model = nonogram.hint(Puzzle.from_picture(Picture.from_rows(["#"])))
    rows = [line for line in puzzle.topology.lines() if line.axis == "row"]
    steps = [attrs.evolve(model, line=row, forced={row.cells[0]: 1}, room=()) for row in rows]
    page = render.steps_html(puzzle, steps)
    pictures = figures(page)[:-1]
    assert max(map(len, pictures)) < 1.2 * len(pictures[0])
    assert max(len(layer_stack(page, picture)) for picture in pictures[::9]) <= 9


def test_a_supposition_is_drawn_apart_from_what_is_known_and_then_taken_back(contradiction):
    sheet, step = contradiction
    page = render.steps_html(sheet, [step])
    looks = legend(page)
    kinds = ["a supposition", "what follows from it", "the line that breaks"]
    during, after, _ = figures(page)
    assert [looks[kind] in during for kind in kinds] == [True] * 3
    assert [looks[kind] in after for kind in kinds] == [False] * 3
    assert [looks["what the step decides"] in figure for figure in (during, after)] == [False, True]
    assert all(link.explanation in unescape(page) for link in step.chain)
    assert page.count('<div class="ribbon">') == len(step.chain) + 2


def test_a_contradiction_has_captions_and_the_numbers_of_its_lines(contradiction):
    sheet, step = contradiction
    during, after, _ = figures(render.steps_html(sheet, [step]))
    assert f"until {step.breaks.axis} {step.breaks.index + 1} breaks.</figcaption>" in during
    assert "<figcaption>" in after
    numbers = "".join(texts(after))
    assert all(str(link.line.index + 1) in numbers for link in step.chain)


@pytest.mark.parametrize("has_line", [False, True])
def test_it_goes_on_from_a_corrected_worksheet(has_line):
    sheet = nonogram.Worksheet.start(CORNER).mark([(0, 0), (1, 1)])
    line = CORNER.topology.lines()[1] if has_line else None
    step = attrs.evolve(next(nonogram.steps(sheet)), line=line)
    page = render.steps_html(sheet, [step])
    correction, last_picture = figures(page)
    assert legend(page)["the line that breaks"] in correction
    assert len(re.findall(r'<li class="c1 wrong', page)) == has_line
    assert marks_in(page, last_picture, CORNER.palette) == {1: 1}


def test_it_goes_on_from_a_game_or_its_view():
    game = Nonogram.start(CORNER).fill((0, 0))
    page = render.steps_html(game, [])
    assert page == render.steps_html(game.view, [])
    assert marks_in(page, figures(page)[0], CORNER.palette) == {1: 1}


def test_the_key_names_the_colours():
    picture = Picture.from_rows([[1, 2]], palette=["#ffffff", "#ff0000", "#0000ff"])
    puzzle = Puzzle.from_picture(picture)
    looks = legend(render.steps_html(puzzle, [], color_names={2: "navy"}))
    assert (looks["red"], looks["navy"]) == ("#ff0000", "#0000ff")


def test_the_glossary_knows_every_tactic_and_lists_those_of_the_page():
    assert list(NONOGRAM_GLOSSARY.tactics) == list(nonogram.Tactic)
    assert list(MINESWEEPER_GLOSSARY.tactics) == list(minesweeper.Tactic)
    page = render.steps_html(CORNER, nonogram.steps(CORNER))
    headings = set(re.findall(r"</span> ([\w ]+)</h2>", page))
    assert headings == set(re.findall(r"<dt>([A-Z].*?)</dt>", page))
    assert "<dt>run</dt>" in page


def test_a_users_text_stays_text(group):
    picture = Picture.from_rows([[1, 2]])
    puzzle = Puzzle.from_picture(picture, metadata={"title": MARKUP, "author": MARKUP})
    page = render.steps_html(puzzle, nonogram.steps(puzzle), color_names={1: MARKUP})
    assert "<script" not in page
    assert "<h1>&quot;&gt;&lt;script&gt;$steps, step by step</h1>" in page

    field, _ = group
    steps = minesweeper.steps(field, name=lambda cell: MARKUP, words={"mine": MARKUP})
    assert "<script" not in render.steps_html(field, steps, name=lambda cell: MARKUP)


def test_steps_from_another_start_are_refused():
    slip = nonogram.Worksheet.start(CORNER).mark([(1, 1)])
    wider = Puzzle.from_picture(Picture.from_rows(["###"]))
    for start, other in [(CORNER, slip), (slip, CORNER), (CORNER, wider)]:
        with pytest.raises(InvalidPuzzleError, match="does not go on from start"):
            render.steps_html(start, nonogram.steps(other))

    field = Minefield.from_rows([".*.."]).reveal((0, 0))
    step = minesweeper.hint(field)
    hidden = Minefield.from_rows([".*.."])
    other_mines = Minefield.from_rows(["..*.", "*..."]).reveal((0, 0))
    for start, steps in [(hidden, [step]), (field, [step, step]), (other_mines, [step])]:
        with pytest.raises(InvalidPuzzleError, match="does not go on from start"):
            render.steps_html(start, steps)
    with pytest.raises(TypeError, match="each step"):
        render.steps_html(CORNER, [step])


@settings(max_examples=25)
@given(
    board=st.sampled_from([Rectangle(width=7, height=5), Torus(width=6, height=6), Hexagon(3)]),
    seed=st.integers(0, 1000),
    cascade=st.booleans(),
    flag_count=st.integers(0, 4),
)
def test_a_minefields_page_ends_as_the_game_does_whatever_its_flags(
    board, seed, cascade, flag_count
):
    start = next(iter(board.cells()))
    rules = minesweeper.Rules(cascade=cascade)
    safe = [start, *board.neighbors(start)]
    game = Minefield.random(board, mines=5, safe=safe, seed=seed, rules=rules).reveal(start)
    flagged = game
    if game.status is Status.PLAYING:
        hidden = [cell for cell, shown in game.view.items() if shown is minesweeper.Cover.HIDDEN]
        for cell in hidden[:flag_count]:
            flagged = flagged.flag(cell)
    steps = list(minesweeper.steps(flagged))
    page = render.steps_html(flagged, steps)

    for step in steps:
        assert step.explanation in unescape(page)
        game = game.apply(step)
    numbers = [str(shown) for shown in game.view.values() if isinstance(shown, int) and shown]
    assert sorted("".join(texts(figures(page)[-1]))) == sorted(numbers)
    assert ("<p>Solved.</p>" in page) == (game.status is Status.WON)


def test_a_views_page_shows_no_number_that_the_player_does_not_see():
    view = minesweeper.View.from_rows(["...", "121"], mines=2)
    page = render.steps_html(view, minesweeper.steps(view))
    assert sorted("".join(texts(figures(page)[-1]))) == ["1", "1", "2"]


def test_a_chain_of_numbers_has_two_pictures_and_a_caption_that_names_the_numbers(group):
    field, step = group
    page = render.steps_html(field, [step], name=lambda cell: f"cell {cell[0]}/{cell[1]}")
    during, after, _ = figures(page)
    red = legend(page)["the number that breaks"]
    assert [f'stroke="{red}"' in figure for figure in (during, after)] == [True, False]
    for letter, (row, column) in zip("ABCDEFGHIJKLMNOP", step.because, strict=False):
        assert f"{letter} is the {field.view[row, column]} at cell {row}/{column}." in during
        assert letter in texts(during)


# The size in pixels of the smallest font in the close-ups and the ribbons.
SMALLEST_FONT = """() => Math.min(
    ...[...document.querySelectorAll(".close-up text")].map(
        (text) => text.getAttribute("font-size") * text.getScreenCTM().a),
    ...[...document.querySelectorAll(".ribbon li")].map(
        (cell) => parseFloat(getComputedStyle(cell, "::before").fontSize)),
)"""


@pytest.mark.parametrize("game", ["contradiction", "group"])
def test_a_step_is_legible_on_a_phone(game, request, tabs):
    start, step = request.getfixturevalue(game)
    phone = tabs["phone"]
    phone.set_content(render.steps_html(start, [step]))
    assert 10 <= phone.evaluate(SMALLEST_FONT) < 100
    assert phone.evaluate("document.documentElement.scrollWidth") == phone.viewport_size["width"]
