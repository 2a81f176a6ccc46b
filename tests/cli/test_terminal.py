import os
import re
import sys
from itertools import count
from random import Random

import pytest

from cluegrid import Hexagon, Nonogram, Rectangle, nonogram
from tests.cli.programs import main_of, run


def answers(*arguments, moves=()):
    status, output, errors = run("nonogram", "--text", *arguments, typed="\n".join([*moves, ""]))
    assert (status, errors) == (0, "")
    return output.split("\n> ")[:-1]


@pytest.fixture
def step(tmp_path):
    path = tmp_path / "step.non"
    path.write_text("rows\n2\n1\ncolumns\n1\n2\n0\n")
    return path


def test_a_whole_game(step):
    _, advice, _, end, after = answers(
        "--file", step, moves=["explain", "FILL 1,3 1,1", "x 2 2", "uncover"]
    )
    assert advice == "In column 3, the clue has no runs. So cells 1 and 2 are empty."
    assert end.splitlines() == [
        "   1  2* 0",
        "2* #  #  .! | 1",
        "1  _  #! _  | 2",
        "   -  -  -",
        "   1  2  3",
        "Solved, with 2 mistakes. Type new or quit.",
    ]
    assert after == end


@pytest.mark.parametrize(
    ("arguments", "board"), [([2, 9], Rectangle(width=9, height=2)), (["--hex", 2], Hexagon(2))]
)
def test_a_seed_gives_the_librarys_puzzle_and_new_gives_another(arguments, board):
    first, second = answers(*arguments, "--seed", 7, moves=["new"])
    assert str(Nonogram.random(board, seed=7)) in first
    assert second not in first


def test_every_launch_is_a_new_puzzle():
    assert answers(9, 9) != answers(9, 9)


def test_a_streak_on_a_hexagon_may_be_diagonal():
    game = Nonogram.random(Hexagon(1), seed=1).mark([(0, -1), (0, 0), (0, 1)])
    assert str(game) in answers("--hex", 1, "--seed", 1, moves=["f 1 1 3 2"])[1]


def test_strict_accepts_only_the_goal(tmp_path):
    path = tmp_path / "two.non"
    path.write_text("rows\n1\n1\ncolumns\n1\n1\ngoal 1001")
    moves = ["f 1 2", "f 2 1"]
    assert "Perfect!" in answers("--file", path, moves=moves)[-1]
    assert "Mistakes: 2" in answers("--file", path, "--strict", moves=moves)[-1]


def test_strict_holds_for_a_random_puzzle_too():
    board = Rectangle(width=2, height=2)
    seed = next(s for s in count() if str(Nonogram.random(board, seed=s).puzzle.goal) == "#.\n.#")
    assert answers(2, 2, "--seed", seed, moves=["f 1 2"])[1].endswith("Mistakes: 0")
    assert answers(2, 2, "--seed", seed, "--strict", moves=["f 1 2"])[1].endswith("Mistakes: 1")


@pytest.mark.parametrize("spelling", ["u", "h", "hint"])
def test_uncover_has_other_spellings(spelling):
    start, after = answers(9, 9, "--seed", 3, moves=[spelling])
    assert start != after == answers(9, 9, "--seed", 3, moves=["uncover"])[-1]


def test_a_seed_repeats_the_uncovered_cells_but_not_from_the_pictures_own_draws():
    first, second = (answers(9, 9, "--seed", 3, moves=["uncover"] * 3)[-1] for _ in range(2))
    game, rng = Nonogram.random(Rectangle(width=9, height=9), seed=3), Random(3)
    assert first == second
    assert str(game.uncover(seed=rng).uncover(seed=rng).uncover(seed=rng)) not in first


def test_marking_twice_is_pointed_out(step):
    assert answers("--file", step, moves=["f 1 1", "x 1 1"])[-1] == "Already marked."


def test_colours(tmp_path):
    path = tmp_path / "flag.non"
    path.write_text("rows\n1a,1b\ncolumns\n1a\n1b")
    assert "Perfect!" in answers("--file", path, moves=["f 1 1", "colour 2", "f 1 2"])[-1]
    assert "cell 2 is colour-2" in answers("--file", path, moves=["explain"])[-1]


def test_a_slip_is_explained_and_costs_nothing(step):
    slips = {
        "fill": "give a row and a cell",
        "fill a 1": "give a row and a cell",
        "fill 0 1": "the rows are 1 to 2",
        "cross 1 4": "the cells of row 1 are 1 to 3",
        "fill 1 1 2 2": "must be on the same line",
        "color 2": "the colours are 1 to 1",
        "dance": "type help",
    }
    start, *errors, board = answers("--file", step, moves=[*slips, "", "quit", "hint"])
    assert all(cause in error for cause, error in zip(slips.values(), errors, strict=True))
    assert start.endswith(board)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["0", "5"], "HEIGHT: must be an integer from 1 to 500, not '0'"),
        (["5", "-3"], "WIDTH: must be an integer from 1 to 500, not '-3'"),
        (["5", "2.5"], "not '2.5'"),
        (["5"], "give HEIGHT WIDTH"),
        (["5", "5", "--hex", "2"], "give HEIGHT WIDTH"),
        (["5", "5", "--free", "--strict"], "not allowed with argument --free"),
        (["--file", "no-such.non"], "no-such.non: No such file"),
    ],
)
def test_a_bad_command_line_is_named(arguments, cause):
    status, output, errors = run("nonogram", *arguments)
    assert (status, output) == (2, "")
    assert cause in errors.splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rows\n2\n0\ncolumns\n1\n0\n1", ": the puzzle has no solution"),
        ("", ":1: the file is empty"),
    ],
)
def test_a_file_that_cannot_be_played(text, cause, step):
    step.write_text(text)
    assert run("nonogram", "--file", step) == (2, "", f"{step}{cause}\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("setting", [{}, {"SDL_VIDEODRIVER": "no-such-driver"}])
def test_with_no_display_it_says_so_and_plays_in_the_terminal(setting):
    bare = {key: value for key, value in os.environ.items() if not re.search("DISPLAY|SDL", key)}
    status, output, errors = run("nonogram", 2, 2, "--seed", 1, env=bare | setting)
    assert (status, len(errors.splitlines()), "no display" in errors) == (0, 1, True)
    assert output.endswith("Mistakes: 0\n> ")


def test_with_no_pygame_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pygame", None)
    monkeypatch.setattr(sys, "stdin", None)
    assert main_of("nonogram")(["2", "2"]) == 0
    output, errors = capsys.readouterr()
    assert (errors.count("\n"), "install pygame-ce" in errors, output[-2:]) == (1, True, "> ")


def test_a_game_is_saved_beside_others_and_resumed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    moves = ["save", "hint", "save", "new", "save"]
    _, first, played, again, _, other = answers("--hex", 3, moves=moves)
    assert first == again == "Saved. To go on later: nonogram --resume nonogram-1.json"
    assert other.endswith("nonogram-2.json")
    resumed, saved = answers("--resume", "nonogram-1.json", moves=["save"])
    assert (resumed.endswith(played), saved) == (True, first)
    (tmp_path / "nonogram-1.json").write_text("{")
    assert run("nonogram", "--resume", "nonogram-1.json")[2].startswith(
        "nonogram-1.json:1: the save"
    )


def test_free_play_judges_nothing_and_takes_moves_back(step):
    moves = ["f 2 1", "explain", "erase 2 1", "erase 2 1", "z", "redo", "y", "h", "f 1 1 1 2"]
    start, wrong, advice, erased, again, undone, redone, no_more, no_hint, _, end = answers(
        "--file", step, "--free", moves=[*moves, "f 2 2"]
    )
    assert ("undo, redo" in start, "uncover" in start) == (True, False)
    assert (
        advice == "In row 2, the marks fit the clue, but not the rest of the puzzle. "
        "Take back cell 1 of row 2."
    )
    assert (start.endswith(erased), undone, redone) == (True, wrong, erased)
    assert (again, no_more) == ("Nothing to erase.", "Nothing to redo.")
    assert "no solution to uncover" in no_hint
    assert end.endswith("Solved! Type new or quit.")


def test_the_judged_game_takes_nothing_back(step):
    _, marked, *refusals, board = answers("--file", step, moves=["f 1 1", "z", "erase 1 1", ""])
    assert (board, ["--free" in refusal for refusal in refusals]) == (marked, [True, True])


def test_free_play_is_resumed_with_its_undo_and_redo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, one, two, _, saved = answers(5, 5, "--free", moves=["f 1 1", "x 2 2", "undo", "save"])
    assert saved.endswith("nonogram --free --resume nonogram-1.json")
    resumed, redone, new = answers("--resume", "nonogram-1.json", moves=["redo", "new"])
    assert (resumed.endswith(one), redone, "Mistakes" in new) == (True, two, False)


def test_unique_deals_a_generated_puzzle():
    puzzle = nonogram.generate(Rectangle(width=9, height=7), seed=2)
    assert str(Nonogram.start(puzzle)) in answers(7, 9, "--unique", "--seed", 2)[0]
