from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from cluegrid import InvalidPuzzleError, Picture, Puzzle, render
from tests.nonogram.oracles import random_puzzle

CREDITS = {"title": "Příliš žluťoučký", "author": "Søren Łoś", "license": "CC0-1.0"}
SMALL = Puzzle.from_picture(Picture.from_rows(["##.", ".#."]), metadata=CREDITS)


@pytest.mark.parametrize(("paper", "points"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_a_book_has_shared_pages_credits_and_solutions_at_the_back(paper, points, tmp_path):
    path = tmp_path / "book.pdf"
    render.pdf([SMALL] * 7 + [random_puzzle(25, seed=1)], path, paper=paper, title="Книга")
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
        ElementTree.fromstring, render.svg_pages([wordy, random_puzzle(30, 1), SMALL])
    )
    for page in (*fronts, back):
        assert page.get("width") == "210.0mm"
        shapes = page.findall("{*}polygon")
        assert any(shape.get("fill") == "#000000" for shape in shapes) == (page is back)
        for x, y in (point.split(",") for shape in shapes for point in shape.get("points").split()):
            assert (1600 <= int(x) <= 19400, 1600 <= int(y) <= 28100) == (True, True)


def test_what_would_print_badly_gets_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="font cannot show"):
        render.pdf(SMALL, tmp_path / "a.pdf", title="絵")
    with pytest.warns(UserWarning, match=r"Puzzle 1 has cells of only 1\.\d mm"):
        render.svg_pages(Puzzle.from_picture(Picture.from_rows(["#" * 100])))


def test_a_puzzle_with_no_solution_stops_the_book(tmp_path):
    with pytest.raises(InvalidPuzzleError, match="puzzle 2 has no solution"):
        render.pdf(
            [SMALL, Puzzle.from_clues(rows=[[2], []], columns=[[1], [], [1]])], tmp_path / "a.pdf"
        )
    assert not list(tmp_path.iterdir())
