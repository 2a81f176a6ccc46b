"""Jan Wolter's pbnsolve as a black box."""

import os
import subprocess
import tempfile
from pathlib import Path

from cluegrid import Puzzle


def check(binary: Path, puzzle: Puzzle) -> tuple[str, float]:
    """Return pbnsolve's verdict on a black and white rectangle, and its CPU seconds."""
    lines = [f"{puzzle.topology.width} {puzzle.topology.height}"]
    lines += [" ".join(str(run.length) for run in clue) or "0" for clue in puzzle.clues]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.nin")
        path.write_text("\n".join(lines) + "\n")
        with subprocess.Popen([binary.resolve(), "-u", "-b", path], stdout=subprocess.PIPE) as peer:
            answer = peer.stdout.read().decode()
            _, _, usage = os.wait4(peer.pid, 0)
    verdicts = {"unique": "unique", "multiple": "ambiguous", "contradiction": "unsolvable"}
    return verdicts[answer.split()[0]], usage.ru_utime + usage.ru_stime
