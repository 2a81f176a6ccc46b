"""What can be told about a page without a browser."""

import pytest

from cluegrid import (
    Graph,
    InvalidPuzzleError,
    Minefield,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    render,
)

DIAGONALS = [Picture.from_rows(rows) for rows in (["#.", ".#"], [".#", "#."])]


def test_a_page_holds_the_clues_and_no_solution():
    pages = {render.html(Puzzle.from_picture(picture)) for picture in DIAGONALS}
    bare = Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]], metadata={"note": "#./.#"})
    assert pages == {render.html(bare)}


def test_a_page_reads_the_same_in_any_encoding():
    puzzle = Puzzle.from_picture(DIAGONALS[0], metadata={"title": "Ёж 🦔\ud800", "author": "Zoë"})
    assert render.html(puzzle).isascii()
    assert render.html(Minefield.random(Rectangle(width=2, height=2), mines=1)).isascii()


def test_what_cannot_be_played_is_named():
    with pytest.raises(InvalidPuzzleError, match="Graph has no outline"):
        render.html(Minefield.random(Graph({1: []}), mines=0))
    with pytest.raises(TypeError, match=r"or a minesweeper\.Minefield, not a nonogram\.Nonogram"):
        render.html(Nonogram.start(Puzzle.from_picture(DIAGONALS[0])))
