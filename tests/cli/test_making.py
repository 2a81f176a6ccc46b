import io
import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cluegrid import Rectangle, formats, nonogram
from tests.cli.programs import run

EXAMPLES = Path(__file__).parents[2] / "examples"
STEP, TWO_WAYS = "3x2:1/2//2/1", "2:1/1/1/1"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_from_an_image_to_a_booklet():
    reduce = ("from-image", EXAMPLES / "balloon.png", "--width", 18, "--colors", 3, "-o", "b.non")
    status, output, _ = run("cluegrid", *reduce)
    assert (status, "ambiguous" in output, "--repair" in output) == (1, True, True)
    status, output, _ = run("cluegrid", *reduce, "--repair", "--seed", 1, "--author", "Zoë")
    assert (status, ": unique\n" in output, "of 432 cells (row,column): " in output) == (
        0,
        True,
        True,
    )
    puzzle = formats.read("b.non")
    assert (len(puzzle.palette), puzzle.metadata) == (4, {"title": "balloon", "author": "Zoë"})
    assert run("cluegrid", "print", "b.non", STEP, "-o", "book.pdf") == (0, "", "")
    assert Path("book.pdf").read_bytes().startswith(b"%PDF")


def test_convert_takes_a_game_id_and_says_what_a_format_cannot_hold():
    assert run("cluegrid", "convert", STEP, "-", "--format", "nin") == (
        0,
        "3 2\n2\n1\n1\n2\n0\n",
        "",
    )
    assert run("cluegrid", "convert", EXAMPLES / "teapot.non", "a.mk") == (
        0,
        "",
        "warning: the mk format has no place for the title, author and license\n",
    )
    status, _, errors = run("cluegrid", "convert", EXAMPLES / "sailboat.non", "a.mk")
    assert (status, errors.count("\n"), "no colours" in errors) == (2, 1, True)
    assert formats.read("a.mk") == formats.read(EXAMPLES / "teapot.non")


def test_check_takes_links_and_grades():
    link = "https://puzz.link/p?nonogram/3/2/12g2g1g"
    assert (
        run("cluegrid", "check", "--grade", link)[1]
        == f"{link}: unique (level 1: takes line, effort 4)\n##.\n.#.\n"
    )
    output = run("cluegrid", "check", "--grade", "--json", STEP, TWO_WAYS)[1]
    assert [json.loads(line)["grade"] for line in output.splitlines()] == [
        {"technique": "line", "level": 1, "effort": 4},
        None,
    ]
    assert run("cluegrid", "check", "5x4#123")[2].startswith("5x4#123: this is a random seed")


def test_repair_changes_cells_or_gives_some_away():
    status, puzzle, report = run("cluegrid", "repair", TWO_WAYS, "--seed", 1)
    assert (status, report.startswith(f"{TWO_WAYS}: Changed 1 of 4 cells")) == (0, True)
    assert run("cluegrid", "check", "-", typed=puzzle)[0] == 0
    assert "Gave away 1" in run("cluegrid", "repair", TWO_WAYS, "--givens", "-o", "a.json")[1]
    assert formats.read("a.json").clues == formats.read(io.StringIO(TWO_WAYS)).clues


def test_repair_and_from_image_take_a_level():
    fish = ("from-image", EXAMPLES / "fish.png", "--width", 15, "--colors", 1)
    assert run("cluegrid", *fish, "--level", 4, "--seed", 1, "-o", "a.non")[0] == 0
    assert nonogram.grade(formats.read("a.non")).level == 4
    assert "It has level 4 as it is." in run("cluegrid", "repair", "a.non", "--level", 4)[2]
    easier = ("repair", "a.non", "--givens", "--seed", 1, "-o", "b.json", "--level")
    assert "Gave away" in run("cluegrid", *easier, 2)[1]
    assert nonogram.grade(formats.read("b.json")).level == 2
    assert "but reached level 4; givens only" in run("cluegrid", *easier, 5)[2]


def test_a_technique_alone_asks_from_image_for_a_repair():
    Path("a.pbm").write_text("P1 2 2  1 0  0 1")
    assert run("cluegrid", "from-image", "a.pbm", "-o", "a.non")[0] == 1
    assert run("cluegrid", "from-image", "a.pbm", "--technique", "line", "-o", "b.non")[0] == 0


def test_generate_makes_symmetric_figures():
    assert run("cluegrid", "generate", 6, 7, "--symmetric", "--seed", 1, "-o", "a.non")[0] == 0
    assert all(row == row[::-1] for row in formats.read("a.non").goal.to_rows())


def test_batches_are_the_same_whatever_the_jobs():
    generate = ("cluegrid", "generate", 4, 9, "--count", 5, "--seed", 3)
    status, bundle, errors = run(*generate)
    puzzles = formats.read_all(io.StringIO(bundle))
    assert (status, errors, len(set(puzzles))) == (0, "", 5)
    assert puzzles[0] == nonogram.generate(Rectangle(width=9, height=4), seed=3)
    assert run(*generate, "--jobs", 2)[1] == bundle
    assert run("cluegrid", "check", "-", "--jobs", 2, typed=bundle) == run(
        "cluegrid", "check", "-", typed=bundle
    )


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["generate", 5, 5, "--count", 99_999, "-o", "a.nin"], 2, "it holds one puzzle"),
        (["generate", 5, 5, "--density", 7], 2, "density must be"),
        (["generate", 5, 5, "--timeout", 0], 3, "no answer within 0 s"),
        (["convert", STEP, "no/such.non"], 2, "such.non: there is no folder no"),
        (["repair", "3x2:1//1/2/"], 2, "no picture to repair"),
        (["print", STEP, "3x2:1//1/2/", "-o", "a.pdf"], 1, "unsolvable"),
        (["print", STEP, TWO_WAYS, "-o", "a.pdf"], 1, f"{TWO_WAYS} is ambiguous; repair it, or"),
        (["print", STEP, "--timeout", 0, "-o", "a.svg"], 3, "undecided; raise --timeout, or"),
        (["print", STEP, "--title", "絵", "-o", "a.pdf"], 2, "font lacks"),
        (["print", STEP, "no-such", "-o", "a.pdf"], 2, "no-such: No such file"),
        (["from-image", EXAMPLES / "teapot.non"], 2, "not an image"),
    ],
)
def test_a_failure_is_one_line_and_writes_nothing(words, status, cause):
    done, _, errors = run("cluegrid", *words)
    assert (done, errors.count("\n"), cause in errors) == (status, 1, True)
    assert not list(Path().iterdir())


def test_print_takes_an_unfair_puzzle_if_asked_and_writes_svg_pages():
    done = run("cluegrid", "print", TWO_WAYS, "--allow-unfair", "-o", "book.svg")
    assert done == (0, "book-1.svg\nbook-2.svg\n", "")


def test_print_does_not_mix_its_pages_with_those_of_a_longer_book():
    Path("book-3.svg").write_text("old")
    status, _, errors = run("cluegrid", "print", STEP, "-o", "book.svg")
    assert (status, errors.startswith("book-3.svg is left from a longer book")) == (2, True)
    assert list(Path().iterdir()) == [Path("book-3.svg")]


@pytest.mark.parametrize("target", ["-", "/dev/stdout"] if os.name == "posix" else ["-"])
@pytest.mark.parametrize(
    ("words", "said"), [(["review", STEP], "It has one solution"), (["odds", "-"], "Best move")]
)
def test_an_svg_has_standard_output_to_itself(words, said, target):
    status, output, errors = run("cluegrid", *words, "--svg", target, typed="3x1x1\nH1H")
    assert (status, ElementTree.fromstring(output).tag[-3:], said in errors) == (0, "svg", True)
    assert not list(Path().iterdir())
