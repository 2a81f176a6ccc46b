"""`cluegrid convert IN page.html`."""

from pathlib import Path

import pytest

from cluegrid import Graph, Hexagon, Minefield, Puzzle, formats, render
from tests.cli import programs
from tests.cli.programs import main_of

PUZZLE = Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]], metadata={"title": "Ёж"})
FIELD = Minefield.from_mines(Hexagon(radius=1), [(0, 1)]).reveal((0, 0))


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_puzzle_or_a_saved_minefield_becomes_its_page():
    formats.write(PUZZLE, "puzzle.non")
    formats.save(FIELD, "field.json")
    for file, game in ("puzzle.non", PUZZLE), ("field.json", FIELD):
        assert main_of("cluegrid")(["convert", file, "page.HTML"]) == 0
        assert Path("page.HTML").read_text() == render.html(game)


def test_a_minefield_may_come_through_a_pipe():
    done = programs.run("cluegrid", "convert", "-", "page.html", typed=formats.dumps(FIELD))
    assert (done, Path("page.html").read_text()) == ((0, "", ""), render.html(FIELD))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{formats.dumps(PUZZLE)}\n" * 2, "a page plays one puzzle, not 2"),
        (formats.dumps(FIELD).replace('"rules"', '"rulez"'), "damaged"),
        (formats.dumps(Minefield.random(Graph({1: []}), mines=0)), "Graph has no outline"),
        ("2x1x1\n1H\n", "minesweeper position"),
    ],
    ids=["several", "damaged", "undrawable", "no-layout"],
)
def test_what_makes_no_page_is_named_and_the_old_page_stays(capsys, content, cause):
    Path("in").write_text(content, encoding="utf-8")
    Path("page.html").write_text("old")
    assert main_of("cluegrid")(["convert", "in", "page.html"]) == 2
    assert cause in capsys.readouterr().err
    assert Path("page.html").read_text() == "old"


def test_a_page_never_replaces_its_input(capsys):
    formats.save(FIELD, "field.html")
    assert main_of("cluegrid")(["convert", "field.html", "field.html"]) == 2
    assert "would overwrite the input" in capsys.readouterr().err
    assert formats.load("field.html", Minefield) == FIELD
