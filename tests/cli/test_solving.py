import json
import os
from pathlib import Path
from unittest import mock

import pytest

from cluegrid import Picture, formats, nonogram, render
from tests.cli.programs import main_of, run, start

FILES = {
    "unique.non": "rows\n2\n1\ncolumns\n1\n2\n0\n",
    "ambiguous.non": "rows\n1,1\n1,1\ncolumns\n1\n1\n0\n2\n",
    "unsolvable.non": "rows\n2\n0\ncolumns\n1\n0\n1\n",
    "bad.non": "rows\n2\nx\ncolumns\n1\n1\n",
}


@pytest.fixture(autouse=True)
def _in_a_folder_of_puzzles(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)


def test_check_prints_each_verdict_and_picture():
    where = render.text(nonogram.review(formats.read("ambiguous.non")), brief=True)
    assert run("cluegrid", "check", "unique.non", "ambiguous.non", "unsolvable.non") == (
        1,
        "unique.non: unique\n##.\n.#.\n\n"
        f"ambiguous.non: ambiguous\n{where}\n\n"
        "unsolvable.non: unsolvable\n",
        "",
    )


@pytest.mark.parametrize("words", [["unique.non"], ["--json", "ambiguous.non"]])
def test_check_reviews_only_what_it_has_to_show(words):
    with mock.patch.object(nonogram, "review") as review:
        main_of("cluegrid")(["check", *words])
    assert not review.called


def test_check_shows_what_it_knows_if_the_review_runs_out_of_time(monkeypatch, capsys):
    review, timeouts = nonogram.review, []

    def too_slow(puzzle, *, timeout, **options):
        timeouts.append(timeout)
        return review(puzzle, timeout=0, **options)

    monkeypatch.setattr(nonogram, "review", too_slow)
    assert main_of("cluegrid")(["check", "ambiguous.non", "--timeout", "9"]) == 1
    printed = capsys.readouterr().out
    assert (printed.count("#?"), max(timeouts) <= 9) == (2, True)
    assert printed.endswith("at least 4 cells, marked ?; time ran out.\n")


def test_an_option_may_stand_between_the_files():
    _, output, _ = run("cluegrid", "check", "unique.non", "--json", "ambiguous.non")
    assert [json.loads(line)["verdict"] for line in output.splitlines()] == ["unique", "ambiguous"]


@pytest.mark.parametrize("command", ["check", "solve"])
def test_threads_reach_the_solver(command):
    with mock.patch.object(nonogram, command, wraps=getattr(nonogram, command)) as asked:
        assert main_of("cluegrid")([command, "--threads", "2", "unique.non"]) == 0
    assert asked.call_args.kwargs["threads"] == 2


def test_an_error_never_goes_to_standard_output(monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr", None)
    assert (main_of("cluegrid")(["check", "bad.non"]), capsys.readouterr().out) == (2, "")


def test_solve_prints_one_solution():
    status, output, _ = run("cluegrid", "solve", "ambiguous.non")
    assert status == 0
    assert output in ("ambiguous.non: solved\n#..#\n.#.#\n", "ambiguous.non: solved\n.#.#\n#..#\n")


@pytest.mark.parametrize(
    ("command", "verdicts", "counts"),
    [
        ("check", ["unique", "ambiguous", "unsolvable"], [1, 2, 0]),
        ("solve", ["solved", "solved", "unsolvable"], [1, 1, 0]),
    ],
)
def test_json_has_an_object_a_line_for_a_bundle_on_standard_input(command, verdicts, counts):
    bundle = "====\n".join(list(FILES.values())[:3])
    _, output, _ = run("cluegrid", command, "--json", "-", typed=bundle)
    records = [json.loads(line) for line in output.splitlines()]
    assert [(each["index"], each["verdict"], len(each["solutions"])) for each in records] == list(
        zip(range(3), verdicts, counts, strict=True)
    )
    assert records[0].pop("seconds") >= 0
    assert records[0] == {
        "file": "-",
        "index": 0,
        "width": 3,
        "height": 2,
        "verdict": verdicts[0],
        "solutions": [[[1, 1, 0], [0, 1, 0]]],
    }


@pytest.mark.parametrize("command", ["check", "solve"])
def test_a_timeout_leaves_a_puzzle_undecided(command):
    assert run("cluegrid", command, "--timeout", "0", "unique.non") == (
        3,
        "unique.non: undecided\n",
        "",
    )


@pytest.mark.parametrize(
    ("others", "status"),
    [([], 3), (["ambiguous.non"], 1), (["unsolvable.non"], 1), (["bad.non", "ambiguous.non"], 2)],
)
def test_the_gravest_outcome_sets_the_status(others, status, monkeypatch, capsys):
    check, found = nonogram.check, Picture.from_rows(["##.", ".#."])

    def never_proves_uniqueness(puzzle, **options):
        verdict = check(puzzle, **options)
        return nonogram.Undecided(found) if isinstance(verdict, nonogram.Unique) else verdict

    monkeypatch.setattr(nonogram, "check", never_proves_uniqueness)
    assert main_of("cluegrid")(["check", *others, "unique.non"]) == status
    assert capsys.readouterr().out.endswith("there may be others)\n##.\n.#.\n")


def test_each_bad_file_gets_one_line_and_the_others_are_still_done():
    status, output, errors = run("cluegrid", "check", "bad.non", "no\nsuch", ".", "-", "unique.non")
    assert (status, output) == (2, "unique.non: unique\n##.\n.#.\n")
    bad, missing, folder, empty = errors.splitlines()
    assert bad == "bad.non:3: row 2: cannot read the clue 'x'"
    assert missing.startswith("no\\nsuch: ")
    assert folder.startswith(".: ")
    assert empty == "<stdin>:1: the file is empty"


@pytest.mark.parametrize(
    "arguments",
    [[], ["check"], *(["check", "-", f"--timeout={bad}"] for bad in ("-1", "nan", "x"))],
)
def test_a_bad_command_line_gets_the_usage(arguments):
    status, output, errors = run("cluegrid", *arguments)
    assert (status, output) == (2, "")
    assert errors.startswith("usage: cluegrid")


def test_a_name_that_the_terminal_cannot_show():
    Path("unique.non").rename("é.non")
    _, output, _ = run("cluegrid", "check", "é.non", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert output.startswith("\\xe9.non: unique")


@pytest.mark.parametrize("command", [["cluegrid", "check", "-"], ["beesweeper"]])
def test_a_closed_pipe_ends_a_program_quietly(command):
    with start(*command) as process:
        process.stdout.close()
        process.stdout = None  # On Windows, `communicate` would read it even though it is closed.
        _, errors = process.communicate(FILES["unique.non"].encode(), timeout=300)
    assert (process.returncode, errors) == (141, b"")
