"""Each run here ends only when its pipes close, and so only when all of its workers have ended."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")

PROGRAM = """
import argparse, os, signal, sys, time
from cluegrid._cli import console
from cluegrid._cli.batch import Batch

def work(item):
    if item == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    elif item == "ctrl-c":
        os.killpg(0, signal.SIGINT)
    elif item.startswith("SIG"):
        os.kill(os.getppid(), signal.Signals[item])
    if not item.isdigit():
        time.sleep(100)

def main():
    # A suite that is started in the background ignores SIGINT, and this program inherits that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.cpu_count = lambda: 128
    batch = Batch(argparse.Namespace(jobs=2, limits=None))
    with console.orderly_stops():
        print(*(item for item, _ in batch.results("doing", work, sys.argv[1:])))
    return batch.status()

if __name__ == "__main__":
    sys.exit(console.run(main))
elif "early" in sys.argv:  # a worker that is still starting
    os.killpg(0, signal.SIGINT)
"""


@pytest.fixture
def batch(tmp_path):
    path = tmp_path / "program.py"
    path.write_text(PROGRAM)

    def run(*items):
        done = subprocess.run(
            [sys.executable, path, *items],
            capture_output=True,
            text=True,
            start_new_session=True,
            timeout=60,
        )
        return done.returncode, done.stdout.split(), done.stderr

    return run


def test_a_killed_worker_costs_only_its_item(batch):
    line = "die: its worker process was killed, perhaps for lack of memory\n"
    assert batch("die", "die", "1", "2", "3") == (2, ["1", "2", "3"], line * 2)


@pytest.mark.parametrize(("stop", "status"), [("ctrl-c", 130), ("SIGTERM", 143)])
def test_a_stop_ends_the_workers_and_keeps_what_was_done_out_of_turn(stop, status, batch):
    line = "stopped after 2 of 5 puzzles\n"
    assert batch("hard", "1", "2", stop, "3") == (status, ["1", "2"], line)


def test_workers_end_with_a_parent_that_is_killed(batch):
    assert batch("hard", "SIGKILL")[0] == -signal.SIGKILL


def test_ctrl_c_while_the_workers_start_prints_no_traceback(batch):
    assert batch("early", "hard") == (130, [], "stopped after 0 of 2 puzzles\n")
