"""The typed games ask a person, and never a script, before they drop unsaved moves."""

import io
import sys

import pytest

from tests.cli.programs import main_of

QUESTION = "This game is not saved. Give it up? [y/N] "
CTRL_D = None

NONOGRAM = "nonogram --text 5 5 --seed 1"
FREE = "nonogram --text --free 5 5 --seed 1"
BEES = "beesweeper --plus --seed 1"
FILLED = ["fill 1 1"]
MARKED = ["NEWREC 3 3 2", "SAVE start.json", "MARK A 1"]
DROPS = [
    (NONOGRAM, FILLED, "quit"),
    (NONOGRAM, FILLED, "new"),
    (NONOGRAM, FILLED, CTRL_D),
    (FREE, FILLED, "q"),
    (BEES, MARKED, "QUIT"),
    (BEES, MARKED, "NEWREC 4 4 2"),
    (BEES, MARKED, "NEWCOMB 3 2"),
    (BEES, MARKED, "NEWHEX 2 2"),
    (BEES, MARKED, "LOAD start.json"),
    (BEES, MARKED, CTRL_D),
]


class Keyboard(io.StringIO):
    """Typed lines. As on a terminal, more of them may follow a Ctrl-D."""

    def __init__(self, lines, is_terminal):
        super().__init__()
        self.lines = list(lines)
        self.is_terminal = is_terminal

    def isatty(self):
        return self.is_terminal

    def readline(self):
        line = self.lines.pop(0) if self.lines else CTRL_D
        return "" if line is CTRL_D else line + "\n"


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    def output_of(command, lines, *, is_terminal=True):
        monkeypatch.setattr(sys, "stdin", Keyboard(lines, is_terminal))
        name, *arguments = command.split()
        assert main_of(name)(arguments) == 0
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    return output_of


@pytest.mark.parametrize("answer", ["no", ""])
@pytest.mark.parametrize(("command", "moves", "drop"), DROPS)
def test_the_game_goes_on_unless_the_answer_is_yes(play, tmp_path, command, moves, drop, answer):
    save = "SAVE nonogram-1.json" if command == BEES else "save"
    file = tmp_path / "nonogram-1.json"
    play(command, [*moves, save])
    undisturbed = file.read_text()
    file.unlink()
    output = play(command, [*moves, drop, answer, save, "quit"])
    assert output.count(QUESTION) == 1
    assert file.read_text() == undisturbed


@pytest.mark.parametrize(("command", "moves", "drop"), DROPS)
def test_a_yes_does_what_a_script_gets_without_being_asked(play, command, moves, drop):
    scripted = play(command, [*moves, drop], is_terminal=False)
    typed = play(command, [*moves, drop, "Y"])
    assert QUESTION not in scripted
    assert typed.count(QUESTION) == 1
    assert typed.replace(QUESTION, "").split() == scripted.split()


def test_a_terminal_that_has_gone_away_ends_the_game(play):
    assert play(NONOGRAM, FILLED).count(QUESTION) == 1


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        (NONOGRAM, ["explain", "new", "quit"]),
        (NONOGRAM, [*FILLED, "save", "new", "quit"]),
        (NONOGRAM, [*["uncover"] * 25, "quit"]),
        (FREE, [*FILLED, "undo", "quit"]),
        (BEES, ["NEWREC 3 3 2", "HINT", "NEWREC 3 3 2", "QUIT"]),
        (BEES, [*MARKED, "SAVE a.json", "LOAD start.json", "QUIT"]),
        (BEES, [*MARKED, "NEWREC 0 0 0", "LOAD missing.json", "QUIT x", "UNDO", "QUIT"]),
        (BEES, ["NEWREC 2 1 1", "REVEAL A 1", "QUIT"]),
        ("beesweeper", ["NEWREC 3 3 2", "MARK A 1", "NEWREC 3 3 2", "MARK A 1", "QUIT"]),
    ],
)
def test_nothing_is_asked_when_nothing_could_be_saved_or_lost(play, command, lines):
    assert QUESTION not in play(command, lines)
