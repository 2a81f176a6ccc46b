from unittest import mock
from xml.etree import ElementTree

import attrs
import numpy as np
import pytest
from pypdf import PdfReader

from cluegrid import (
    BudgetExceededError,
    Hexagon,
    InvalidPuzzleError,
    Picture,
    Puzzle,
    Rectangle,
    nonogram,
    render,
)
from cluegrid.render import BookStyle
from tests.cli.programs import main_of

PAPERBACK = BookStyle(
    margin=0.5,
    gutter="6mm",
    black=True,
    titles="solutions",
    order="difficulty",
    title_page=True,
    author="Søren Łoś",
    rules=True,
)


def titled(title, rows=("##.", ".#."), **credits):
    return Puzzle.from_picture(Picture.from_rows(rows), metadata={"title": title, **credits})


def colored(*palette):
    return Puzzle.from_picture(Picture.from_rows([range(len(palette))], palette=palette))


def texts(pages):
    trees = map(ElementTree.fromstring, pages)
    return [[text.text for text in tree.findall("{*}text")] for tree in trees]


def ink_bounds(page):
    """Measure a PDF page's marks in millimetres from its top left, with its own fonts' widths."""
    xs, ys, half = [], [], 0
    for values, operator in page.get_contents().operations:
        match operator:
            case b"w":
                half = values[0] / 2
            case b"m" | b"l":
                xs += [values[0] - half, values[0] + half]
                ys += [-values[1] - half, -values[1] + half]
            case b"Tf":
                font, size = page["/Resources"]["/Font"][values[0]], values[1]
            case b"Tm":
                x, y = values[4:]
            case b"Tj":
                codes = values[0].original_bytes
                xs += [x, x + sum(font["/Widths"][code] for code in codes) * size / 1000]
                ys += [-y - size, -y + size / 4]  # with accents and tails
    return min(xs), min(ys), max(xs), max(ys)


@pytest.fixture(scope="module")
def paperback(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.pdf"
    puzzles = [
        nonogram.generate(Rectangle(width=22, height=8), seed=1),
        titled("ÅW" * 25, author="WWW ШЩЖ " * 40),
        nonogram.generate(Rectangle(width=6, height=30), seed=1),
        nonogram.generate(Hexagon(2), seed=1),
        colored("#ffffff", "#cc0000"),
    ]
    render.pdf(puzzles, path, paper="6x9", title="Ώρες WWWWWWWWWWWW Книга", style=PAPERBACK)
    return PdfReader(path)


def test_nothing_lies_in_the_margins_and_the_gutter_mirrors(paperback):
    assert len(paperback.pages) >= 5
    for number, page in enumerate(paperback.pages, start=1):
        assert [round(side, 3) for side in page.mediabox] == [0, 0, 6 * 72, 9 * 72]
        left, top, right, bottom = ink_bounds(page)
        inner, outer = (left, 152.4 - right) if number % 2 else (152.4 - right, left)
        assert min(inner - 6, outer, top, 228.6 - bottom) >= 12.7, number


def test_every_font_is_embedded(paperback):
    fonts = [font for page in paperback.pages for font in page["/Resources"]["/Font"].values()]
    assert fonts
    assert all(font["/FontDescriptor"]["/FontFile2"].get_data() for font in fonts)


def test_black_ink_asks_for_no_colour_and_prints_no_grey_text(paperback):
    for page in paperback.pages:
        for values, operator in page.get_contents().operations:
            assert operator not in (b"rg", b"RG", b"k", b"K")
            if operator == b"g":
                (grey,) = values
            assert operator != b"Tj" or grey == 0


@pytest.mark.parametrize("ink", [1, 2])
def test_a_puzzle_with_one_ink_is_black_and_white_whatever_else_its_palette_has(ink):
    def book(color, palette):
        picture = Picture.from_rows([[color, 0], [color, color]], palette=palette)
        puzzle = Puzzle.from_picture(picture, givens={(0, 0): color, (0, 1): 0})
        return render.svg_pages(puzzle, style=BookStyle(black=True, rules=True))

    assert book(ink, ["#ffffff", "#000000", "#ff0000"]) == book(1, None)


def test_the_front_matter_comes_first_and_titles_only_at_the_back(paperback):
    title, rules, first, *_, back = (page.extract_text() for page in paperback.pages)
    assert ("Книга" in title, "Søren Łoś" in title, paperback.metadata.author) == (
        True,
        True,
        "Søren Łoś",
    )
    assert ("How to solve" in rules, "levels" in rules, "colour" in rules) == (True, True, False)
    assert (first.startswith("Puzzle 1"), first.split()[-1], "ÅW" in first) == (True, "3", False)
    assert "ÅW" in back


def test_a_title_page_has_a_blank_back_if_there_are_no_rules():
    pages = texts(render.svg_pages(titled("Step"), title="Book", style=BookStyle(title_page=True)))
    assert (pages[0], pages[1], pages[2][0]) == (["Book"], [], "1. Step")


def test_the_easiest_come_first_and_each_shows_its_level_and_size():
    sizes = [(20, 18), (3, 2), (9, 12)]
    puzzles = [nonogram.generate(Rectangle(width=w, height=h), seed=1) for w, h in sizes]
    reviews = list(map(nonogram.review, puzzles))
    assert reviews[1].effort < reviews[2].effort < reviews[0].effort
    lines = [
        f"Level {each.level} of 5 · {w} \u00d7 {h}"
        for each, (w, h) in zip(reviews, sizes, strict=True)
    ]

    def shown(verdicts=None, **style):
        pages = texts(render.svg_pages(puzzles, style=BookStyle(**style), verdicts=verdicts))
        return [text for page in pages for text in page if text.startswith("Level")]

    assert shown(order="difficulty") == [lines[1], lines[2], lines[0]]
    assert (shown(reviews, levels=True), shown(reviews)) == (lines, [])
    reviews[1] = attrs.evolve(reviews[1], unproven=("effort",))
    with pytest.raises(BudgetExceededError, match="puzzle 2 got no level, because time ran"):
        shown(reviews, order="difficulty")


@pytest.mark.parametrize(("per_page", "counts"), [(1, [1] * 8), (5, [5, 3]), (7, [7, 1])])
def test_each_page_holds_as_many_as_are_asked_for(per_page, counts):
    *fronts, _ = render.svg_pages([titled("Step")] * 8, style=BookStyle(per_page=per_page))
    assert [page.count("Step") for page in fronts] == counts


@pytest.mark.parametrize(
    ("puzzle", "warning"),
    [
        (titled("Big", ["#" * 60] * 60), r"1. Big has clues of only 6\.2 pt, and cells of 2\.8 mm"),
        (colored("#ffffff", "#000000", "#fefefe"), "look alike: #fefefe and the paper"),
    ],
)
def test_what_is_right_but_hard_to_see_gets_a_warning(puzzle, warning):
    with pytest.warns(UserWarning, match=warning):
        render.svg_pages(puzzle)


@pytest.mark.parametrize(("width", "is_turned"), [(30, False), (40, True)])
def test_a_paperback_keeps_deep_clues_at_seven_points(width, is_turned, tmp_path):
    rows = [("#." * 5).ljust(width, "#")] * 20 + ["." * width, "#" * width] * 5
    puzzle = titled("Comb", rows)
    page = ElementTree.fromstring(render.svg_pages(puzzle, paper="6x9")[0])
    _caption, *labels, _page_number = page.findall("{*}text")
    assert min(int(label.get("font-size")) for label in labels) / 100 >= 7 * 25.4 / 72
    assert {"transform" in label.attrib for label in labels} == {is_turned}
    render.pdf(puzzle, tmp_path / "a.pdf", paper="6x9")
    text = PdfReader(tmp_path / "a.pdf").pages[0].extract_text(orientations=90)
    assert (str(width) in text) == is_turned


PALE_GIVEN = Puzzle.from_picture(colored("#000000", "#fefefe").goal, givens={(0, 1): 1})


@pytest.mark.parametrize(
    ("puzzle", "style", "cause"),
    [
        (colored("#ffffff", "#000000", "#010101"), {}, "look alike: #000000 and #010101; change"),
        (PALE_GIVEN, {}, "look alike: #fefefe and the paper; change"),
        (colored("#ffffff", "#000000", "#cc0000"), {"black": True}, "black ink cannot print"),
    ],
)
def test_colours_that_nobody_could_read_on_paper_are_refused(puzzle, style, cause):
    with pytest.raises(InvalidPuzzleError, match=f"puzzle 1 has .*{cause}"):
        render.svg_pages(puzzle, style=BookStyle(**style))


TWO_WAYS = titled("Two", ["#.", ".#"])
NO_WAY = Puzzle.from_clues(rows=[[2], []], columns=[[1], [], [1]])


@pytest.mark.parametrize("style", [None, BookStyle(black=True, levels=True)])
@pytest.mark.parametrize("ask", [None, nonogram.check, nonogram.review])
@pytest.mark.parametrize(
    ("puzzle", "cause"), [(TWO_WAYS, r"\(Two\) is ambiguous"), (NO_WAY, "has no solution")]
)
def test_an_unfair_puzzle_is_refused_unless_it_is_asked_for(puzzle, cause, ask, style):
    puzzles = [titled("Step"), puzzle]
    how = {"style": style, "verdicts": ask and list(map(ask, puzzles))}
    with pytest.raises(InvalidPuzzleError, match=f"puzzle 2 {cause}; .* allow_unfair=True"):
        render.svg_pages(puzzles, **how)
    _, back = texts(render.svg_pages(puzzles, allow_unfair=True, **how))
    assert ("It has no solution." in back) == (puzzle is NO_WAY)


@pytest.mark.parametrize("how", [{"timeout": 0}, {"verdicts": [nonogram.Undecided()]}])
def test_and_so_is_one_that_is_not_proved_fair(how):
    unsolved = Puzzle.from_clues(rows=[[1]], columns=[[1]])
    with pytest.raises(BudgetExceededError, match=r"\(Step\) was not proved fair.* allow_unfair"):
        render.svg_pages(titled("Step"), **how)
    _, back = texts(render.svg_pages(unsolved, allow_unfair=True, **how))
    assert "No solution was found." in back


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"paper": "6 by 9"}, "paper must be"),
        ({"style": BookStyle(margin=-1)}, "margin must be"),
        ({"style": BookStyle(margin=16)}, "no room on a4 paper; lengths are in inches"),
        ({"style": BookStyle(title_page=True)}, "needs a title"),
        ({"style": BookStyle(per_page=10**6)}, "no room for 1. Step"),
        ({"verdicts": []}, "0 verdicts for 1"),
    ],
)
def test_an_impossible_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        render.svg_pages(titled("Step"), **options)


@pytest.mark.parametrize("option", [{"titles": "back"}, {"order": "size"}, {"per_page": 0}])
def test_a_style_names_its_bad_option(option):
    with pytest.raises(ValueError, match=f"{next(iter(option))} must be"):
        BookStyle(**option)


@pytest.mark.parametrize("per_page", [2.0, True, "2"])
def test_per_page_must_be_a_whole_number(per_page):
    with pytest.raises(ValueError, match="per_page must be an integer of at least 1"):
        BookStyle(per_page=per_page)


def test_a_style_stores_a_numpy_integer_as_a_plain_one():
    style = BookStyle(per_page=np.int64(2))
    assert type(style.per_page) is int
    assert style == BookStyle(per_page=2)


def test_a_negative_timeout_is_refused(tmp_path):
    with pytest.raises(ValueError, match="timeout must be"):
        render.svg_pages(titled("Step"), timeout=-1)
    with pytest.raises(ValueError, match="timeout must be"):
        render.pdf(titled("Step"), tmp_path / "a.pdf", timeout=-1)


def test_time_runs_out_before_anything_is_drawn():
    unsolved = Puzzle.from_clues(rows=[[1]], columns=[[1]])
    with mock.patch.object(Rectangle, "outline") as drawing:
        with pytest.raises(BudgetExceededError, match=r"puzzle 1 .* was not proved fair in time"):
            render.svg_pages([titled("Step"), unsolved], timeout=0)
        huge = Puzzle.from_clues(rows=[[]] * 700, columns=[[]] * 700)
        with pytest.raises(InvalidPuzzleError, match="too large for this paper"):
            render.svg_pages(huge)
    assert not drawing.called


def test_a_book_that_may_be_unfair_is_not_held_up_by_proofs():
    with mock.patch.object(nonogram, "check") as check:
        assert len(render.svg_pages(TWO_WAYS, allow_unfair=True)) == 2
    assert not check.called


def test_a_title_stays_text(tmp_path):
    nasty = "a\0\x1b\x9b\udce9\nb"
    puzzle, shown = titled(nasty, author=nasty), "a\ufffd\ufffd\ufffd\ufffd b"
    front, _ = texts(render.svg_pages(puzzle, title=nasty))
    assert {shown, f"1. {shown}", f"by {shown}"} <= set(front)
    render.pdf(puzzle, tmp_path / "a.pdf", title=nasty, style=BookStyle(author=nasty))
    assert PdfReader(tmp_path / "a.pdf").metadata.title == shown


def test_the_command_has_the_same_options(tmp_path, capsys):
    words = "--paper 6X9 --margin 0.5 --gutter 6mm --black --titles solutions --order difficulty"
    words += " --title Book --title-page --rules --per-page 1 3x2:1/2//2/1 1:1/1"
    book = ["-o", str(tmp_path / "b.svg")]
    assert main_of("cluegrid")(["print", *words.split(), "--author", PAPERBACK.author, *book]) == 0
    puzzles = [Puzzle.from_picture(Picture.from_rows(rows)) for rows in (["##.", ".#."], ["#"])]
    style = attrs.evolve(PAPERBACK, per_page=1)
    pages = render.svg_pages(puzzles, paper="6x9", title="Book", style=style)
    assert [path.read_text("utf-8") for path in sorted(tmp_path.iterdir())] == pages
    assert main_of("cluegrid")(["print", "2:1/1/1/1", "--paper", "b5", *book]) == 2
    assert capsys.readouterr().err.startswith("paper must be")


def test_a_book_with_levels_builds_on_the_verdict_that_it_is_given():
    other_verdict = nonogram.check(TWO_WAYS)
    with pytest.raises(InvalidPuzzleError, match="the verdict holds a picture that does not"):
        render.svg_pages(titled("Step"), style=BookStyle(levels=True), verdicts=[other_verdict])
