from importlib.resources import files
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from cluegrid import InvalidPuzzleError, Picture, Puzzle, render
from tests.cli.programs import main_of
from tests.nonogram.oracles import random_puzzle

VERA = files("reportlab") / "fonts" / "Vera.ttf"
CREDITS = {"title": "Příliš žluťoučký", "author": "Søren Łoś", "license": "CC0-1.0"}
SMALL = Puzzle.from_picture(Picture.from_rows(["##.", ".#."]), metadata=CREDITS)


@pytest.mark.parametrize(("paper", "points"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_a_book_has_shared_pages_credits_and_solutions_at_the_back(paper, points, tmp_path):
    path = tmp_path / "book.pdf"
    puzzles = [SMALL] * 7 + [random_puzzle(25, seed=1)]
    render.pdf(puzzles, path, paper=paper, title="Книга", allow_unfair=True)
    pages = PdfReader(path).pages
    texts = [page.extract_text() for page in pages]
    assert [text.count(CREDITS["title"]) for text in texts] == [6, 1, 0, 7]
    assert "by Søren Łoś · CC0-1.0" in texts[0]
    assert [texts[0].split()[0], texts[2].split()[1], texts[3].split()[0]] == [
        "Книга",
        "8",
        "Solutions",
    ]
    assert [round(side) for side in pages[0].mediabox[2:]] == points
    fonts = [font.get_object() for page in pages for font in page["/Resources"]["/Font"].values()]
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_svg_pages_keep_everything_inside_the_margins_and_no_solution_in_front():
    wordy = Puzzle.from_picture(SMALL.goal, metadata={"title": "<&>" * 30, "author": "word " * 200})
    *fronts, back = map(
        ElementTree.fromstring,
        render.svg_pages([wordy, random_puzzle(30, 1), SMALL], allow_unfair=True),
    )
    for page in (*fronts, back):
        assert page.get("width") == "210.0mm"
        shapes = page.findall("{*}polygon")
        assert any(shape.get("fill") == "#000000" for shape in shapes) == (page is back)
        for x, y in (point.split(",") for shape in shapes for point in shape.get("points").split()):
            assert (1600 <= int(x) <= 19400, 1600 <= int(y) <= 28100) == (True, True)


@pytest.mark.parametrize("key", ["title", "author", "copyright", "license"])
def test_text_that_the_font_lacks_is_refused(key, tmp_path):
    puzzle = Puzzle.from_picture(SMALL.goal, metadata={key: "A 猫の絵の絵"})
    with pytest.raises(InvalidPuzzleError, match=r"font lacks '猫の絵', in .* font= \(--font\)"):
        render.pdf(puzzle, tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())
    assert "猫の絵" in render.svg_pages(puzzle)[0]


@pytest.mark.parametrize("title", ["שלום", "كتاب", "किताब"])
def test_a_script_that_would_be_garbled_is_refused(title, tmp_path):
    with pytest.raises(InvalidPuzzleError, match="write SVG pages instead"):
        render.pdf(SMALL, tmp_path / "a.pdf", title=title)


@pytest.mark.parametrize("title", ["Zażółć gęślą", "İğne Şiş", "Đường về ổ", "Ώρα", "Їжак"])
def test_accents_greek_and_cyrillic_need_no_font(title, tmp_path):
    render.pdf(SMALL, tmp_path / "a.pdf", title=title)
    assert PdfReader(tmp_path / "a.pdf").pages[0].extract_text().startswith(title)


def test_a_font_of_the_callers_sets_what_it_has_and_the_usual_one_the_rest(tmp_path):
    path = tmp_path / "a.pdf"
    render.pdf(SMALL, path, title="A Книга", font=VERA)
    page = PdfReader(path).pages[0]
    names = {font["/BaseFont"].split("+")[1] for font in page["/Resources"]["/Font"].values()}
    assert {"BitstreamVeraSans-Roman", "FiraGO-Bold"} <= names
    assert page.extract_text().split()[:2] == ["A", "Книга"]


def test_the_command_takes_a_font_for_a_pdf(tmp_path, capsys):
    def printed(book, font):
        words = ["print", "1:1/1", "-o", str(tmp_path / book), "--font", str(font)]
        return main_of("cluegrid")(words), capsys.readouterr().err

    assert printed("a.pdf", VERA) == (0, "")
    assert b"Vera" in (tmp_path / "a.pdf").read_bytes()
    for book, font, cause in [
        ("b.svg", VERA, "--font is for a PDF"),
        ("b.pdf", __file__, "test_printing.py: a PDF needs a TrueType font"),
        ("b.pdf", "no-such.ttf", "no-such.ttf: No such file"),
    ]:
        status, errors = printed(book, font)
        assert (status, cause in errors) == (2, True)


def test_thai_tones_need_a_font_that_sets_them_above_the_vowels(tmp_path):
    with pytest.raises(InvalidPuzzleError, match="font lacks"):
        render.pdf(SMALL, tmp_path / "a.pdf", title="ที่นี่")


def test_a_puzzle_with_no_solution_stops_the_book(tmp_path):
    with pytest.raises(InvalidPuzzleError, match="puzzle 2 has no solution"):
        render.pdf(
            [SMALL, Puzzle.from_clues(rows=[[2], []], columns=[[1], [], [1]])], tmp_path / "a.pdf"
        )
    assert not list(tmp_path.iterdir())
