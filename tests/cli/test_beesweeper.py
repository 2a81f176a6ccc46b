"""Transcripts of the installed program. In each, what follows a prompt is typed."""

import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.programs import installed, run, start

PROMPT = "MW > "
TYPED = re.compile(r"(?m)(?<=^MW >) ?(.*)\n")


def answers(*commands, options=("--seed", 1)):
    status, output, errors = run("beesweeper", *options, typed="\n".join(commands) + "\n")
    assert (status, errors) == (0, "")
    return output.split(PROMPT)[1:-1]


@pytest.mark.parametrize(
    "path",
    sorted(Path(__file__).with_name("transcripts").glob("*.txt")),
    ids=lambda path: path.stem,
)
def test_transcript(path):
    transcript = path.read_text("utf-8")
    typed = "".join(f"{command}\n" for command in TYPED.findall(transcript))
    assert run("beesweeper", "--seed", 1, typed=typed) == (0, TYPED.sub(" ", transcript), "")


def test_the_end_of_input_ends_the_program():
    assert run("beesweeper") == (0, PROMPT, "")
    assert run("beesweeper", typed="PRINT")[1] == "MW > Error! No active game running.\nMW > "


def test_nothing_is_read_after_quit():
    assert run("beesweeper", typed="QUIT\nPRINT\n") == (0, PROMPT, "")


def test_any_letter_case_and_white_space():
    assert answers(" \tnewRec  3\t2 1 \r", "mark b +2\r") == answers("NEWREC 3 2 1", "MARK B 2")


def test_bytes_that_are_not_text_are_an_invalid_command():
    assert run("beesweeper", typed=b"\xff\xfe\n") == (0, "MW > Error! Invalid command.\nMW > ", "")


def test_a_number_of_any_length_is_an_integer():
    huge = "9" * 5000
    first, second = answers(f"NEWREC 2 2 {huge}", f"NEWCOMB {huge} 1")
    assert (first, "4,000,000" in second) == ("Error! Invalid input\n", True)


def test_columns_widen_after_z():
    _, marked = answers("NEWREC 28 1 2", "MARK ab 1")
    header, row, _ = marked.splitlines()
    assert header == "   " + "".join(f"  {c}" for c in "ABCDEFGHIJKLMNOPQRSTUVWXYZ") + " AA AB"
    assert row == "  1" + "  *" * 27 + "  F"
    assert answers("NEWREC 703 1 1")[0].splitlines()[0].endswith("  ZY  ZZ AAA")


def test_row_numbers_widen_after_999():
    narrow, wide = (board.splitlines() for board in answers("NEWREC 1 999 1", "NEWREC 1 1000 1"))
    assert narrow[:2] + narrow[-2:-1] == ["    A", "  1 *", "999 *"]
    assert wide[:2] + wide[-2:-1] == ["     A", "   1 *", "1000 *"]


@pytest.mark.slow
def test_the_largest_board_is_allowed():
    assert len(answers("NEWREC 2000 2000 1")[0].splitlines()) == 2002


def test_a_layout_depends_only_on_the_seed_and_the_games_started():
    def bees(*before, options=("--seed", 1)):
        reveals = [f"REVEAL A {row}" for row in range(1, 201)]
        return answers(*before, "NEWREC 1 200 1", *reveals, options=options)[-200:]

    second = bees("NEWREC 2 2 1")
    assert second == bees("NEWCOMB 9 30", "REVEAL E 5", "NEWREC 0 0 0", "NEWREC 9999 9999 1")
    assert second != bees()
    assert second != bees("NEWREC 2 2 1", options=("--seed", -1))


def test_without_a_seed_the_games_differ():
    games = ["NEWREC 2 1 1", "REVEAL A 1"] * 60
    assert answers(*games, options=()) != answers(*games, options=())


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_the_prompt_is_flushed_to_a_pipe_and_ctrl_c_is_quiet():
    # A test run in the background ignores Ctrl-C, and the program would inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start("beesweeper") as process:
        signal.signal(signal.SIGINT, previous)
        assert process.stdout.read(len(PROMPT)) == PROMPT.encode()
        process.send_signal(signal.SIGINT)
        assert (process.wait(timeout=300), process.stderr.read()) == (130, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_on_a_terminal_the_arrow_keys_edit_and_recall_a_line():
    pytest.importorskip("readline")
    up, left, ctrl_d = "\x1b[A", "\x1b[D", "\x04"
    ours, theirs = os.openpty()

    def until_prompt():
        shown = ""
        while not shown.endswith(PROMPT):
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096).decode()
        return shown

    command, settings = [installed("beesweeper")], {"TERM": "vt100", "INPUTRC": os.devnull}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=os.environ | settings) as game:
        try:
            until_prompt()
            for keys in (f"NEWREC 3 1{left}2 \r", f"{up}\r"):
                os.write(ours, keys.encode())
                assert until_prompt().endswith("  2 * * *\r\nFlowers left: 1\r\n" + PROMPT)
            os.write(ours, ctrl_d.encode())
            assert game.wait(timeout=60) == 0
        finally:
            game.kill()
            os.close(ours)
            os.close(theirs)
