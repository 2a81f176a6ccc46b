import json

import pytest

from cluegrid import Hexagon, Minefield, formats
from cluegrid.minesweeper import Move, Replay
from tests.cli.programs import main_of


@pytest.fixture
def analyze(tmp_path, capsys):
    def run(row, columns, *flags):
        moves = [Move("reveal", (0, column)) for column in columns]
        formats.save(Replay(Minefield.from_rows([row]), moves, range(len(moves))), tmp_path / "a")
        return main_of("cluegrid")(
            ["analyze", str(tmp_path / "a"), *flags]
        ), capsys.readouterr().out

    return run


def test_a_needless_guess_comes_with_the_step_that_was_missed(analyze):
    assert analyze("*...", [1, 0]) == (
        0,
        "1. reveal row 1, column 2: opening (risk 25.0%; the safest cell had 25.0%)\n"
        "2. reveal row 1, column 1: needless guess (risk 50.0%; the safest cell had 0.0%)\n"
        "The game is lost after 2 moves. Efficiency: 0%. Speed: 0.00 3BV/s.\n"
        "Guesses: 0 forced, 1 needless. Chance of surviving them: 50%.\n"
        "You did not have to guess:\n"
        "Only 1 mine is left, and the 1 at row 1, column 2 needs it. "
        "So row 1, column 4 is safe.\n",
    )
    report = json.loads(analyze("*...", [1, 0], "--json")[1])
    assert (report["status"], report["missed"]["cell"]) == ("lost", [0, 3])
    assert [each["kind"] for each in report["judgements"]] == ["opening", "needless_guess"]


@pytest.mark.parametrize(
    ("row", "ending"),
    [("*..", "You had to guess."), ("*..*...", "You had to guess, but another cell was safer.")],
)
def test_a_forced_guess_is_called_one(analyze, row, ending):
    assert analyze(row, [1, 0])[1].splitlines()[-1] == ending
    assert json.loads(analyze(row, [1, 0], "--json")[1])["missed"] is None


def test_opening_a_certain_mine_is_no_guess(analyze):
    assert analyze(".*.*", [0, 1])[1].splitlines()[-3:] == [
        "Guesses: none.",
        "Your last move was certain to open a mine.",
        "No cell was certainly safe, but another cell would have given you a chance.",
    ]


def test_a_won_game_asks_no_question_and_a_timeout_is_undecided(analyze):
    assert analyze("*..", [2])[1].endswith("won after 1 move. Efficiency: 100%.\nGuesses: none.\n")
    assert analyze("*..", [2], "--timeout", "0") == (3, "")


def test_a_board_without_rows_and_columns_names_its_cells_as_they_are(tmp_path, capsys):
    start = Minefield.from_mines(Hexagon(2), [(0, 0)])
    formats.save(Replay(start, [Move("reveal", (-1, 0))]), tmp_path / "a")
    assert main_of("cluegrid")(["analyze", str(tmp_path / "a")]) == 0
    assert capsys.readouterr().out.startswith("1. reveal (-1, 0): opening")
