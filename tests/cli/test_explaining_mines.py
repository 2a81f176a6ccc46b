"""`cluegrid explain` on minesweeper boards."""

from unittest import mock

import pytest

from cluegrid import Hexagon, History, Minefield, formats, minesweeper
from cluegrid.minesweeper import Action, Move, Replay
from cluegrid.topology import Graph
from tests.cli.programs import main_of, run

POSITION = "3x2x2\nHHH\n121\n"
ROWS = ["*.*", "...", "..."]
FIELD = Minefield.from_rows(ROWS)
STARTED = FIELD.reveal((2, 1))
MBF = bytes([3, 3, 0, 2, 0, 0, 2, 0])


@pytest.fixture
def explain(tmp_path, monkeypatch, capsys):
    """Write a file and explain it. Return the status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)

    def explain(name, content, *options):
        if not isinstance(content, str | bytes):
            content = formats.dumps(content)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        status = main_of("cluegrid")(["explain", name, *options])
        return status, *capsys.readouterr()

    return explain


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.mine", POSITION, []),
        ("a.txt", POSITION, ["--from", "position"]),
        ("a.MINE", "? ? ?\n1 2 1", ["--mines", "2"]),
    ],
)
def test_a_position_is_solved_as_far_as_its_numbers_go(explain, name, content, options):
    status, printed, _ = explain(name, content, *options)
    assert status == 0
    assert printed.startswith(f"{name}\n...\n121\n\n1. ")
    assert "row 1, column 2" in printed
    assert printed.endswith("The numbers decide 1 safe cell and 2 mines, and nothing more.\n")


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.txt", "\n".join(ROWS), ["--from", "layout", "--start", "3,2"]),
        ("a.mbf", MBF, ["--start", "3, 2"]),
        ("a.json", STARTED, []),
        ("saved", History(FIELD).push(STARTED), []),
        ("a.json", FIELD.reveal((0, 0)), ["--start=3,2"]),
        ("a.json", Replay(FIELD, [Move(Action.REVEAL, (2, 1)), Move(Action.REVEAL, (0, 0))]), []),
    ],
)
def test_a_board_with_its_mines_is_solved_to_the_end(explain, name, content, options):
    status, printed, _ = explain(name, content, *options)
    start, steps, end = printed.split("\n\n")
    assert (status, start) == (0, f"{name}\n{STARTED}")
    assert len(steps.splitlines()) == len(list(minesweeper.steps(STARTED)))
    assert end.splitlines()[0][1] == "2"


def test_a_wrong_flag_stops_no_cascade(explain):
    field = Minefield.from_rows(["*.....", "......"]).reveal((0, 1)).reveal((1, 0)).reveal((1, 1))
    assert explain("a.json", field.flag((0, 4)).flag((1, 4)))[0] == 0


def test_a_board_that_needs_a_guess_is_unfair(explain):
    status, printed, _ = explain("a.json", Minefield.from_rows(["*..", "..."]).reveal((0, 2)))
    assert (status, "needs a guess" in printed) == (1, True)


@pytest.mark.parametrize("options", [[], ["-o", "a.html"]])
def test_an_impossible_position_is_unfair(explain, options, tmp_path):
    status, _, errors = explain("a.mine", "3x1x1\n2HH\n", *options)
    assert (status, "no layout" in errors, list(tmp_path.glob("*.html"))) == (1, True, [])


@pytest.mark.parametrize("field", [FIELD, Minefield.from_mines(Hexagon(2), [(0, -2), (0, 2)])])
def test_a_board_with_nothing_revealed_suggests_a_start_that_works(explain, field):
    status, _, errors = explain("a.json", field)
    assert (status, "no cell is revealed" in errors) == (2, True)
    assert explain("a.json", field, errors.split()[-1])[0] == 0


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.mine", "3x1x1\nHHH\n", [], "--from layout --start ROW,COLUMN"),
        ("a.json", FIELD.reveal((0, 0)), [], "the game is lost; name the cell"),
        ("a.json", FIELD, ["--start", "1,1"], "--start 1,1 is a mine"),
        ("a.json", FIELD, ["--start", "0,1"], "--start 0,1 is not on the board"),
        ("a.txt", "\n".join(ROWS), ["--start", "3,2"], "if it is a layout, pass --from layout"),
        ("a.txt", POSITION, [], "pass --from position"),
        ("a.mine", POSITION, ["--rows-first"], "takes no --rows-first"),
    ],
)
def test_a_refusal_names_the_way_out(explain, name, content, options, message):
    status, printed, errors = explain(name, content, *options)
    assert (status, printed) == (2, "")
    assert message in errors


def test_a_board_that_cannot_be_drawn_is_refused_before_its_first_step(explain):
    field = Minefield.from_mines(Graph({0: [1], 1: [0, 2], 2: [1]}), [0]).reveal(1)
    with mock.patch.object(minesweeper, "steps") as steps:
        status, _, errors = explain("a.json", field, "-o", "a.html")
    assert (status, "be drawn" in errors, steps.return_value.__iter__.called) == (2, True, False)


def test_a_piped_board_becomes_a_page_that_counts_from_1(tmp_path):
    page = tmp_path / "steps.html"
    options = ["--from", "minefield", "-o", page]
    assert run("cluegrid", "explain", "-", *options, typed=formats.dumps(STARTED)) == (0, "", "")
    assert "A is the 1 at row 2, column 1." in page.read_text("utf-8")
