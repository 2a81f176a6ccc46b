import json

import pytest

from cluegrid import Picture, Puzzle, Rectangle, formats, nonogram
from tests.cli.programs import main_of, run


@pytest.fixture
def puzzle_file(tmp_path):
    def written(*pictures):
        path = tmp_path / "puzzle.non"
        formats.write([Puzzle.from_picture(Picture.from_rows(rows)) for rows in pictures], path)
        return path

    return written


FAIR = ["##", "#."]


def test_explain_prints_the_steps_between_the_blank_and_the_solved_board(puzzle_file):
    status, printed, _ = run("cluegrid", "explain", puzzle_file(FAIR))
    _, steps, solved = printed.split("\n\n")
    assert status == 0
    assert steps.startswith("1. Full line: In row 1, the 2 needs the whole line. So cells 1 and 2")
    assert "_" not in solved


def test_explain_writes_a_page_and_says_what_is_ambiguous(puzzle_file, tmp_path):
    page = tmp_path / "steps.html"
    status, printed, _ = run("cluegrid", "explain", puzzle_file(["#..", ".#."]), "-o", page)
    assert (status, "differ in the 4 cells" in printed) == (1, True)
    assert "In column 3, the clue has no runs." in page.read_text("utf-8")


@pytest.mark.parametrize("command", [("explain", "-o"), ("review", "--svg")])
def test_one_file_of_output_takes_one_puzzle(command, puzzle_file, tmp_path):
    status, _, errors = run("cluegrid", *command, tmp_path / "out", puzzle_file(FAIR, FAIR))
    assert (status, "one puzzle, not 2" in errors, (tmp_path / "out").exists()) == (2, True, False)


@pytest.mark.parametrize("command", ["explain", "review"])
def test_running_out_of_time_is_undecided(command, puzzle_file):
    assert run("cluegrid", command, puzzle_file(FAIR), "--timeout", "0")[0] == 3


def test_review_reports_as_json_and_draws(puzzle_file, tmp_path):
    drawing = tmp_path / "review.svg"
    file = puzzle_file(["#..", ".#."])
    status, printed, _ = run("cluegrid", "review", file, "--json", "--svg", drawing)
    report = json.loads(printed)
    assert (status, report["verdict"], report["level"]) == (1, "ambiguous", 1)
    checked = json.loads(run("cluegrid", "check", file, "--json")[1])
    assert {key: report[key] for key in checked} == checked | {"seconds": report["seconds"]}
    assert report["ambiguous"] == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert report["fixes"][0]["stalled"] == 0
    assert "do not decide 4 cells" in drawing.read_text("utf-8")


@pytest.mark.parametrize("command", ["explain", "review"])
def test_a_puzzle_with_no_solution_is_unfair_and_no_bad_input(command, tmp_path):
    formats.write(Puzzle.from_clues(rows=[[2], []], columns=[[2], []]), tmp_path / "none.non")
    status, printed, errors = run("cluegrid", command, tmp_path / "none.non")
    assert (status, "has no solution" in printed + errors) == (1, True)


@pytest.mark.parametrize("command", [("explain", "-o"), ("review", "--svg")])
def test_a_file_with_a_bad_puzzle_replaces_no_output(command, puzzle_file, tmp_path):
    file, old = puzzle_file(FAIR, ["###"]), tmp_path / "old"
    file.write_text(file.read_text("utf-8").replace("width 3", "width 4"), "utf-8")
    old.write_text("kept")
    assert (run("cluegrid", *command, old, file)[0], old.read_text()) == (2, "kept")


def test_a_page_is_not_written_under_another_formats_name(puzzle_file, tmp_path):
    status, _, errors = run("cluegrid", "explain", puzzle_file(FAIR), "-o", tmp_path / "steps.pdf")
    assert (status, "must end in .html" in errors, list(tmp_path.glob("*.pdf"))) == (2, True, [])


def test_a_page_keeps_the_steps_that_were_found_in_time(tmp_path, ticking_clock, capsys):
    formats.write(nonogram.generate(Rectangle(width=9, height=9), seed=1), tmp_path / "a.non")
    page = tmp_path / "a.html"
    words = ["explain", str(tmp_path / "a.non"), "-o", str(page), "--timeout", "100"]
    assert main_of("cluegrid")(words) == 3
    shown = page.read_text("utf-8").count("<h2>")
    assert f"time ran out after {shown} steps" in capsys.readouterr().err
    assert (shown > 0, "cells open." in page.read_text("utf-8")) == (True, True)
