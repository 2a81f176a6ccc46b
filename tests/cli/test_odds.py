import pytest

from tests.cli.programs import main_of, run


def test_it_prints_the_odds_and_the_best_move_and_writes_a_heat_map(tmp_path):
    path = tmp_path / "heat.svg"
    assert run("cluegrid", "odds", "-", "--svg", path, typed="5x1x1\nH1HHH") == (
        0,
        "50%   1 50%  0%  0%\nBest move: row 1, column 4 (safe)\n"
        "Only 1 mine is left, and the 1 at row 1, column 2 needs it. "
        "So row 1, column 4 and row 1, column 5 are safe.\n",
        "",
    )
    assert ">50%</text>" in path.read_text()


def test_a_safe_cell_is_proved_even_if_a_mine_is_simpler():
    _, printed, _ = run("cluegrid", "odds", "-", typed="7x1x2\n1HHH1H1")
    assert printed.splitlines()[-2:] == [
        "The 1 at row 1, column 7 has only 1 cell that can be a mine. "
        "So row 1, column 6 is a mine.",
        "The 1 at row 1, column 5 already touches its mine. So row 1, column 4 is safe.",
    ]


def test_a_guess_is_called_a_guess():
    _, printed, _ = run("cluegrid", "odds", "-", typed="7x1x3\n1HHHHH1")
    assert printed.splitlines()[-2:] == [
        "The 1 at row 1, column 1 has only 1 cell that can be a mine. "
        "So row 1, column 2 is a mine.",
        "No cell is certainly safe: you have to guess.",
    ]


@pytest.mark.parametrize("command", ["odds", "explain"])
def test_a_huge_board_is_refused_unless_it_is_asked_for(command, monkeypatch, capsys, tmp_path):
    file = tmp_path / "large.mine"
    file.write_text("3x1x1\nH1H")
    monkeypatch.setattr("cluegrid._cli.boards._MOST_CELLS", 2)
    assert main_of("cluegrid")([command, str(file)]) == 2
    assert "pass --limit side=2000" in capsys.readouterr().err
    assert main_of("cluegrid")([command, str(file), "--limit", "side=2000"]) == 0


def test_a_cleared_board_has_no_move():
    assert run("cluegrid", "odds", "-", typed="2x1x1\n1F") == (0, "1F\nThe board is cleared.\n", "")


@pytest.mark.parametrize(
    ("text", "status", "error"),
    [
        ("2x1x1\n1", 2, "<stdin>:1: the position is 1x1, but this line says 2x1\n"),
        ("7x1x5\nH1H1HHH", 1, "-: no layout of the mines explains these numbers\n"),
    ],
)
def test_a_bad_position_gets_one_line(text, status, error):
    assert run("cluegrid", "odds", "-", typed=text) == (status, "", error)


def test_a_heat_map_that_cannot_be_written_harms_nothing(tmp_path):
    path = tmp_path / "a.mine"
    path.write_text("3x1x1\nH1H")
    for out in (path, tmp_path / "no" / "such.svg"):
        status, _, errors = run("cluegrid", "odds", path, "--svg", out)
        assert (status, errors.startswith(f"{out}: "), path.read_text()) == (2, True, "3x1x1\nH1H")
