"""Small files that would be costly to a careless reader: CPU time and peak memory, on Linux."""

import argparse
import gzip
import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from cluegrid import Puzzle, formats
from tests.benchmarks.measure import Row, duration

# Run apart, since a process has only one peak of memory.
_READ = """
import sys, time
from cluegrid import FormatError, formats
try:
    getattr(formats, sys.argv[1])(sys.argv[2])
    outcome = "read"
except FormatError as error:
    outcome = error.reason
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.process_time(), int(peak.split()[1]) // 1024, outcome)
"""


def _costly() -> Iterator[tuple[str, str, str]]:
    """Yield the name of each input, the function that reads it, and its text."""
    yield ".non, 20,000 `columns` headings", "read", "rows\n1\n" + "columns\n" * 20_000
    elements = f"<b>{'<a/>' * 1000}</b>" * 13_000
    yield "XML, 13 million empty elements", "read", f"<puzzleset>{elements}</puzzleset>"
    lists = "[]," * 20_000_000
    yield "JSON, 20 million empty lists", "read", f'{{"format":"cluegrid","clues":[{lists}[]]}}'
    size = 60_000_000
    yield "60 MB of digits", "read", "1" * size
    yield "60 MB of digits in lines", "read", ("1 " * 1500 + "\n") * 20_000
    yield "60 MB of digits, as a position", "read_view", "1" * size
    yield "60 MB of slashes", "read", "1/" * (size // 2 - 1) + "1"
    yield "60 MB of slashes after a size", "read", "5x5:" + "/" * size
    attributes = " ".join(f'a{number}="1"' for number in range(size // 13))
    yield "60 MB of XML attributes", "read", f"<puzzle {attributes}/>"
    yield ".mine, 2000x2000, all hidden", "read_view", "2000x2000x9\n" + ("H" * 2000 + "\n") * 2000
    dot = Puzzle.from_clues(rows=[[1]], columns=[[1]])
    for name in ("non", "xml", "pattern", "puzzlink", "taai", "json"):
        file = io.StringIO()
        formats.write([dot] * 100_001, file, format=name, limits=formats.Limits(puzzles=100_001))
        yield f"{name}, 100,001 one-cell puzzles", "read_all", file.getvalue()


def rows(options: argparse.Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.gz")
        for work, function, text in _costly():
            path.write_bytes(gzip.compress(text.encode(), compresslevel=1))
            printed = subprocess.check_output([sys.executable, "-c", _READ, function, path])
            seconds, megabytes, outcome = printed.decode().strip().split(maxsplit=2)
            yield Row(work, f"{duration(float(seconds))}, {megabytes} MB: {outcome}")
