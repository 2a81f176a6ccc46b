"""The status line, and verdicts that come early.

No input here is slow. A library function is held up until the screen shows what it should.
"""

import io
import os
import re
import sys
import threading
import warnings
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

import pytest

from cluegrid import Minefield, Nonogram, Picture, formats, image, minesweeper, nonogram, render
from cluegrid._cli import progress
from tests.cli.programs import main_of

FILES = {
    "one.non": "rows\n2\n1\ncolumns\n1\n2\n0\n",
    "two.non": "rows\n1,1\n1,1\ncolumns\n1\n1\n0\n2\n",
    "a.mine": "3x2x2\nHHH\n121\n",
    "game.txt": "8x6:0,0,mcb9c80235211",
}
CLOCK = r"\d\d:\d\d "


class Screen(io.RawIOBase):
    """A terminal that knows only carriage returns and line feeds."""

    mode = "wb"

    def __init__(self):
        self.columns = 80
        self.written = ""
        self.changed = threading.Condition()

    def writable(self):
        return True

    def isatty(self):
        return True

    def fileno(self):
        return 2

    def write(self, content):
        with self.changed:
            self.written += bytes(content).decode()
            self.changed.notify_all()
        return len(content)

    def text(self):
        rows = []
        for written_row in self.written.split("\n"):
            row = ""
            for part in written_row.split("\r"):
                row = part + row[len(part) :]
            rows.append(row.rstrip())
        return "\n".join(rows)

    def wait_for(self, pattern):
        with self.changed:
            is_shown = self.changed.wait_for(lambda: re.fullmatch(pattern, self.text()), 60)
        assert is_shown, self.text()

    def stream(self, encoding="utf-8"):
        return io.TextIOWrapper(
            io.BufferedWriter(self), encoding, "backslashreplace", line_buffering=True
        )

    def close(self):
        pass  # several streams share the screen

    def run(self, command, stdout=None, encoding="utf-8"):
        name, *arguments = command.split(" ")
        with redirect_stdout(stdout or self.stream()), redirect_stderr(self.stream(encoding)):
            return main_of(name)(arguments)

    @contextmanager
    def holding_up(self, owner, name, pattern, then=None):
        """Make a function wait until the screen matches `pattern`, and check that it is called."""
        function = then or getattr(owner, name)

        def held_up(*arguments, **options):
            self.wait_for(pattern)
            return function(*arguments, **options)

        with mock.patch.object(owner, name, side_effect=held_up) as replacement:
            yield
        assert replacement.called


@pytest.fixture
def screen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    image.write(Picture.from_rows(["#.", ".#"]), "two.png")
    screen = Screen()
    monkeypatch.setattr(os, "get_terminal_size", lambda _: os.terminal_size((screen.columns, 24)))
    monkeypatch.setattr(progress, "_DELAY_SECONDS", 0)
    monkeypatch.setattr(progress, "_TICK_SECONDS", 0.005)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    return screen


def piped(command):
    """Return what a command prints where there is no terminal, as a screen would show it."""
    name, *arguments = command.split()
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
        main_of(name)(arguments)
    return "\n".join(row.rstrip() for row in output.getvalue().split("\n"))


@pytest.mark.parametrize(
    ("command", "owner", "function", "words"),
    [
        ("cluegrid check one.non", formats, "read_all", "reading one.non"),
        ("cluegrid check one.non", nonogram, "check", "checking one.non"),
        ("cluegrid check one.non --grade", nonogram, "grade", "grading one.non, which is unique"),
        ("cluegrid solve one.non", nonogram, "solve", "solving one.non"),
        ("cluegrid explain one.non -o a.html", render, "steps_html", "explaining one.non"),
        ("cluegrid explain a.mine -o a.html", minesweeper, "steps", "explaining a.mine"),
        ("cluegrid convert one.non a.xml", formats, "write", "writing a.xml"),
        ("cluegrid convert one.non a.html", render, "html", "writing a.html"),
        ("cluegrid from-image two.png -o a.non", image, "read", "reading two.png"),
        ("cluegrid repair two.non --seed 1 -o a.non", nonogram, "repair", "repairing two.non"),
        ("cluegrid generate 2 2 -o a.non", nonogram, "generate", "generating puzzle 1"),
        ("cluegrid print one.non -o a.svg", nonogram, "check", "checking one.non"),
        ("cluegrid print one.non -o a.svg", render, "svg_pages", "writing a.svg"),
        ("cluegrid odds a.mine", minesweeper, "probabilities", "computing the odds .*"),
        ("cluegrid analyze game.txt", minesweeper, "analyze", "judging the moves"),
        ("nonogram --text --file one.non", Nonogram, "start", "starting the game"),
    ],
)
def test_slow_work_is_named_and_leaves_no_trace(screen, command, owner, function, words):
    with screen.holding_up(owner, function, CLOCK + words):
        screen.run(command)
    assert screen.text() == piped(command)


def test_a_game_shows_a_slow_command(screen, monkeypatch):
    lines = ["QUIT", "NEWREC 2 1 1"]

    def typed(prompt):
        screen.write(f"{prompt}{lines[-1]}\n".encode())
        return lines.pop()

    monkeypatch.setattr(sys, "stdin", mock.Mock(isatty=lambda: True))
    monkeypatch.setattr("builtins.input", typed)
    with screen.holding_up(Minefield, "random", f"MW > NEWREC 2 1 1\n{CLOCK}working on NEWREC.*"):
        assert screen.run("beesweeper") == 0
    assert screen.text() == "MW > NEWREC 2 1 1\n    A B\n  1 * *\nFlowers left: 1\nMW > QUIT\n"


def test_the_line_does_not_draw_over_an_unfinished_line(screen):
    with redirect_stderr(screen.stream()), progress.status_line(), progress.showing("working"):
        screen.wait_for(f"{CLOCK}working")
        print("> ", end="", file=sys.stderr)
        assert screen.text() == ">"


def test_quick_work_shows_nothing(screen, monkeypatch):
    monkeypatch.setattr(progress, "monotonic", lambda: 0)
    monkeypatch.setattr(progress, "_DELAY_SECONDS", 2)
    screen.run("cluegrid check one.non two.non")
    assert "\r" not in screen.written.replace("\r\n", "\n")


@pytest.mark.parametrize(
    ("command", "name", "verdict"),
    [
        ("cluegrid review one.non", "one.non", "unique"),
        ("cluegrid review two.non", "two.non", "ambiguous"),
        ("cluegrid check two.non", "two.non", "ambiguous"),
        ("cluegrid from-image two.png -o a.non", "two.png", "ambiguous"),
    ],
)
def test_the_verdict_comes_before_the_review_and_is_searched_for_once(
    screen, command, name, verdict
):
    shown = f"{name}: {verdict}\n{CLOCK}reviewing {name}, which is {verdict}"
    with screen.holding_up(nonogram, "review", shown):
        screen.run(command)
        assert type(nonogram.review.call_args.kwargs["verdict"]).__name__.lower() == verdict
    assert screen.text() == piped(command)
    assert screen.text().count(f"{name}: ") == 1


def test_a_verdict_that_the_review_may_improve_is_not_printed_early(screen):
    with mock.patch.object(nonogram, "check", return_value=nonogram.Undecided()) as check:
        assert piped("cluegrid review one.non --timeout 100").startswith("one.non: unique\n")
    assert check.call_args.kwargs["timeout"] == 80


def test_a_batch_is_counted(screen):
    shown = rf"(?s)one.non: unique.*\n{CLOCK}1/2 \[#####     \] {CLOCK}left, reviewing two.non.*"
    with screen.holding_up(nonogram, "review", shown):
        screen.run("cluegrid check one.non two.non")


def test_workers_give_the_same_screen(screen, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    command = "cluegrid review two.non one.non two.non"
    assert screen.run(f"{command} --jobs 2") == 1
    assert screen.text() == piped(command)


def test_puzzles_on_standard_output_replace_the_line(screen):
    with screen.holding_up(formats, "write", CLOCK + "writing to standard output"):
        screen.run("cluegrid convert one.non -")
    screen.run("cluegrid convert one.non a.non")
    assert screen.text() == Path("a.non").read_text()


def test_a_pipe_gets_the_verdict_early_and_nothing_of_the_line(screen):
    reading_end, writing_end = os.pipe()
    received = []

    def read_and_stop(*_, **__):
        received.append(os.read(reading_end, 100))
        raise KeyboardInterrupt

    with (
        os.fdopen(reading_end, "rb") as rest,
        screen.holding_up(nonogram, "review", CLOCK + "reviewing .*", read_and_stop),
    ):
        with os.fdopen(writing_end, "w", newline="") as pipe:
            screen.run("cluegrid review two.non", stdout=pipe)
        assert (received, rest.read()) == ([b"two.non: ambiguous\n"], b"")


def test_a_warning_an_error_and_ctrl_c_leave_no_litter(screen):
    def warn_and_fail(*_, **__):
        warnings.warn("hm", stacklevel=1)
        screen.wait_for(f"warning: hm\n{CLOCK}solving one.non")
        raise MemoryError

    def press_ctrl_c(*_, **__):
        screen.write(b"^C")  # the terminal's echo
        raise KeyboardInterrupt

    with screen.holding_up(nonogram, "solve", f"{CLOCK}solving .*", warn_and_fail):
        assert screen.run("cluegrid solve one.non") == 2
    with screen.holding_up(nonogram, "solve", f"(?s).*{CLOCK}solving .*", press_ctrl_c):
        assert screen.run("cluegrid solve one.non") == 130
    assert screen.text() == "warning: hm\none.non: out of memory\n"
    assert "cluegrid-status" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize(
    ("name", "encoding", "shown"),
    [
        ("{n}\x1b[2J\n.non", "utf-8", r"{n}\x1b[2J\n.n"),
        ("絵" * 9, "utf-8", "絵" * 7),
        ("絵" * 9, "ascii", r"\u7d75\u7d75\u"),
    ],
)
def test_a_name_is_shown_as_text_and_cut_to_fit(screen, name, encoding, shown):
    screen.columns = 29
    with screen.holding_up(formats, "read_all", f"{CLOCK}reading {re.escape(shown)}"):
        screen.run(f"cluegrid check {name}", encoding=encoding)


def test_the_line_is_hidden_while_a_person_types_the_input(screen, monkeypatch):
    def read_typed(*_, **__):
        print("typed", file=sys.stderr)  # unless the line is hidden, each write draws it again
        assert screen.text() == "typed\n"
        return []

    monkeypatch.setattr(sys, "stdin", mock.Mock(buffer=mock.Mock(isatty=lambda: True)))
    with screen.holding_up(formats, "read_all", "", read_typed):
        screen.run("cluegrid check -")


@pytest.mark.skipif(os.name != "posix", reason="needs job control")
def test_a_job_in_the_background_draws_nothing(screen, monkeypatch):
    monkeypatch.setattr(os, "tcgetpgrp", lambda _: os.getpgrp() + 1)
    screen.run("cluegrid check one.non")
    assert screen.written == "one.non: unique\n##.\n.#.\n"


def test_ctrl_c_begins_no_review_of_an_image_but_keeps_its_puzzle(screen):
    picture = image.read("two.png")
    with mock.patch.object(image, "read", side_effect=[picture, KeyboardInterrupt]):
        assert screen.run("cluegrid from-image two.png two.png -o a.non") == 130
    assert screen.text().endswith("it holds only 1 puzzle\ntwo.png: ambiguous\n")
