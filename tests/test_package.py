import doctest
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from mypy import api

import cluegrid
from tools.backend import MANUAL, standalone

USERS_PROGRAM = """
from collections.abc import Sequence
from typing import Any, assert_type

from hypothesis.strategies import SearchStrategy, builds

from cluegrid import Hexagon, History, Masked, Minefield, Nonogram, Picture, Puzzle, nonogram
from cluegrid import formats, strategies
from cluegrid.minesweeper import Cover, Move, View
from cluegrid.topology import Line

class Letters:
    def cells(self) -> Sequence[str]: return "abc"
    def neighbors(self, letter: str) -> list[str]: return []

class Word(Letters):
    def lines(self) -> list[Line[str]]: return [Line("word", 0, ("a", "b", "c"))]

field = Minefield.random(Letters(), mines=1)
assert_type(field.reveal("a"), Minefield[str])
assert_type(field.view["a"], int | Cover)
assert_type(History(field).undo().current.mine_cells(), frozenset[str])
assert_type(Minefield.random(Masked(Hexagon(1), [(0, 0)]), mines=0), Minefield[tuple[int, int]])
assert_type(Minefield.from_mines(Letters(), ["a"]), Minefield[str])
assert_type(View.from_numbers(Letters(), {"a": 0}, mines=0), View[str])
assert_type(next(field.play(Move("flag", "a")).legal_moves()), Move[str])
assert_type(list(History(field)), list[Minefield[str]])
assert_type(formats.loads("", Minefield[tuple[int, int]]), Minefield[tuple[int, int]])

puzzle = Puzzle(Word(), [[1]])
assert_type(puzzle, Puzzle[str])
assert_type(Puzzle.from_picture(Picture.from_cells(Word(), ["a"])), Puzzle[str])
assert_type(Picture.from_cells(Word(), ["a"]), Picture[str])
assert_type(Nonogram.start(puzzle), Nonogram[str])
assert_type(Nonogram.random(Word()), Nonogram[str])
assert_type(nonogram.Worksheet.start(puzzle).mark("ab"), nonogram.Worksheet[str])
assert_type(nonogram.solve(puzzle), Picture[str] | None)
verdict = nonogram.check(puzzle)
match verdict:
    case nonogram.Unique(solution):
        assert_type(solution, Picture[str])
    case nonogram.Ambiguous():
        assert_type(verdict.differences, frozenset[str])

assert_type(strategies.minefields(), SearchStrategy[Minefield[Any]])
assert_type(strategies.minefields(Letters()), SearchStrategy[Minefield[str]])
assert_type(strategies.puzzles(builds(Word), verdict=nonogram.Unique), SearchStrategy[Puzzle[str]])
lined = strategies.topologies(lined=True)
assert_type(strategies.pictures(lined), SearchStrategy[Picture[tuple[int, int]]])

# Both checkers are set to fail on an ignore that hides nothing, so these must be errors.
field.reveal((0, 0))  # type: ignore[arg-type]
field.play(Move("flag", (0, 0)))  # type: ignore[arg-type]
Puzzle(Letters(), [[1]])  # type: ignore[arg-type]
strategies.puzzles(strategies.topologies())  # type: ignore[arg-type]
"""


def test_mypy_infers_the_cell_type_of_a_users_topology(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(USERS_PROGRAM)
    options = ["--strict", "--config-file=", f"--cache-dir={tmp_path / 'cache'}"]
    report, _, status = api.run([*options, str(program)])
    assert status == 0, report


def assert_pyright_accepts(program, folder, **settings):
    (folder / "program.py").write_text(program)
    settings["extraPaths"] = [str(Path(cluegrid.__file__).parents[1])]
    (folder / "pyrightconfig.json").write_text(json.dumps(settings))
    # basedpyright is pyright with its Node.js in a wheel, so it downloads nothing.
    command = [sys.executable, "-m", "basedpyright", "--pythonpath", sys.executable]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.slow
def test_pyright_infers_it_too(tmp_path):
    assert_pyright_accepts(
        USERS_PROGRAM,
        tmp_path,
        typeCheckingMode="standard",
        enableTypeIgnoreComments=True,
        reportUnnecessaryTypeIgnoreComment="error",
    )


@pytest.mark.slow
def test_the_readmes_samples_pass_strict_pyright(tmp_path):
    text = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_examples(text)
    assert examples
    program = "".join(example.source for example in examples)
    assert_pyright_accepts(program, tmp_path, typeCheckingMode="strict")


def test_clingo_is_loaded_only_when_a_search_needs_it():
    program = """
import sys
before = set(sys.modules)
from cluegrid import Puzzle, formats, nonogram, render
puzzle = Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]])
nonogram.check(puzzle)
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
# The compiled kernel brings two modules of Cython's.
print(*sorted(name for name in loaded - sys.stdlib_module_names if "cython" not in name))
nonogram.check(puzzle, engine="sat")
print("clingo" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.splitlines() == ["attr attrs cluegrid", "True"], run.stderr


@pytest.mark.parametrize(
    ("readme", "described"),
    [
        ("See [how it\nworks](docs/internals.md#the-kernel).", "See how it\nworks."),
        ("[`view[cell]`](docs/a.md) and [b](LICENSE)", "`view[cell]` and b"),
        ('a![A game](game.svg "render.svg(game)")b', "ab"),
        ("a[![A game](game.png)](docs/a.md)b", "ab"),
        ("a\n## Documentation\n| [b](b.md) |\n```sh\n# c\n```\n### d\n## e", f"a\n{MANUAL}## e"),
    ],
)
def test_the_description_drops_what_needs_the_repository(readme, described):
    assert standalone(readme) == described


@pytest.mark.parametrize(
    "readme",
    [
        "[clingo](https://potassco.org/clingo/) and [below](#play)",
        "`moves[0](game)` and ``a`[b](c)``",
        "```pycon\n>>> moves[0](game)\n\n`\n![a](b)\n```",
        "```md\n## Documentation\n```\n",
        "~~~\nmoves[0](game)\n~~~",
        "Call it:\n\n    moves[0](game)\n",
    ],
)
def test_the_description_keeps_code_and_live_links(readme):
    assert standalone(readme) == readme


def test_the_readme_gives_a_description_with_no_dead_link():
    readme = Path(__file__).parents[1].joinpath("README.md").read_text(encoding="utf-8")
    described = standalone(readme)
    assert MANUAL in described
    prose = re.sub(r"(?s)(`+).+?\1", "", described)
    # Also the kinds of link that `standalone` does not know: by reference, and in HTML.
    addresses = re.findall(r'(?:\]\(|\]: |(?:href|src)=")(\S+)', prose)
    assert [each for each in addresses if not each.startswith(("https://", "#"))] == []
