"""Running ms-toollib in a child process, because a damaged file can make it end its process."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cluegrid._core.cells import Pair
from cluegrid._core.checks import needing
from cluegrid.errors import FormatError

_SCRIPT = Path(__file__).with_name("script.py")
_TIMEOUT_SECONDS = 30  # a game of twenty minutes takes less than 1
_PROCESS = "the process that reads recordings"


class Event(NamedTuple):
    """A press or a release of a mouse button. Its cell may be off the board."""

    time: float
    name: str  # as ms-toollib spells it, such as "lc" for a press of the left button
    cell: Pair


class Recording(NamedTuple):
    """What ms-toollib finds in a file."""

    layout: list[str]  # rows in which "*" is a mine
    events: list[Event]
    seconds: float  # on the game's clock at the end
    is_won: bool  # always false in an AVF file, which does not say
    mode: int
    program: str


def read_recording(content: bytes, format: str) -> Recording:
    """Parse a minesweeper recording in a child process. `format` is an extension, such as "avf".

    Raises:
        FormatError: The file is damaged.
        TimeoutError: The child process took too long.
        ChildProcessError: The child process failed for a reason that is not the file's.
    """
    with needing("replays", "reading a replay"):
        import_module("ms_toollib")
    report = json.loads(_run_script(content, format))
    if "import_error" in report:
        raise ChildProcessError(f"{_PROCESS} could not import ms-toollib: {report['import_error']}")
    if "is_damaged" in report:
        raise _damaged(format)
    return Recording(
        layout=report["layout"],
        events=[Event(time, name, (row, column)) for time, name, row, column in report["events"]],
        seconds=report["seconds"],
        is_won=report["is_won"],
        mode=report["mode"],
        program=report["program"],
    )


def _run_script(content: bytes, format: str) -> str:
    """Run `script.py` on a minesweeper recording, and return the line of JSON that it prints.

    Raise `FormatError` if the parser gives up on the file, and `TimeoutError` or
    `ChildProcessError` if the process fails otherwise.
    """
    # An embedded Python may not know its executable.
    command = [sys.executable or "", "-P", str(_SCRIPT), format]
    try:
        with TemporaryDirectory() as folder:
            child = subprocess.run(
                command,
                input=content,
                capture_output=True,
                cwd=folder,
                timeout=_TIMEOUT_SECONDS,
                check=False,
            )
            # ms-toollib leaves this file when its parser gives up, and then aborts.
            has_given_up = Path(folder, "crash.log").exists()
    except subprocess.TimeoutExpired:
        raise TimeoutError(f"{_PROCESS} timed out after {_TIMEOUT_SECONDS} seconds") from None
    except OSError as error:
        raise ChildProcessError(f"{_PROCESS} could not start: {error}") from None
    if has_given_up:
        raise _damaged(format)
    if child.returncode < 0:
        raise ChildProcessError(f"{_PROCESS} was killed by signal {-child.returncode}")
    report = _last_line(child.stdout)
    if child.returncode != 0 or not report.startswith("{"):
        cause = _last_line(child.stderr) or "it gave no reason"
        raise ChildProcessError(f"{_PROCESS} failed with exit status {child.returncode}: {cause}")
    return report


def _last_line(output: bytes) -> str:
    lines = output.decode(errors="replace").strip().splitlines()
    return lines[-1] if lines else ""


def _damaged(format: str) -> FormatError:
    return FormatError(
        f"the .{format} replay is damaged, or is of a version that ms-toollib cannot read"
    )
