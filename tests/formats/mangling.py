"""Feeds mangled files to every reader. Run as a program, it caps its own memory and CPU time."""

import gzip
import io
import random
import re
import sys
import warnings
from collections import Counter
from functools import partial
from pathlib import Path
from typing import get_args

from cluegrid import FormatError, Hexagon, Minefield, Nonogram, Picture, Puzzle, formats

MOST_BYTES = 2**30
FILES_A_SECOND = 100  # at the very least; the usual pace is over ten times that
SCRAPS = [
    *(bytes([code]) for code in b'\n\r\0\x1b\xff 0123r"#:/,.<>&[]{}=-'),
    *b"9999 2000 999999999 -1 1e999 null ==== $1 <!-- &#0; rows goal \xc2\xb2 \xff\xfe".split(),
    b"9" * 5000,
    b"[" * 5000,
    b"",
]


def samples():
    """Yield a file of each kind, with the function that reads it."""
    plain = Puzzle.from_picture(Picture.from_rows(["##.", "...", "#.#"]), metadata={"title": "É"})
    colored = Puzzle.from_picture(Picture.from_rows(["112", ".22"]))
    given = Puzzle.from_picture(plain.goal, givens={(0, 0): 1})
    read_on = partial(formats.read_all, on_error=lambda *_: None, columns_first=False)
    for name in get_args(formats.Format):
        for puzzles in (plain, colored, given, [plain, plain]):
            file = io.BytesIO()
            try:
                formats.write(puzzles, file, format=name)
            except FormatError:
                continue
            yield file.getvalue(), partial(formats.read_all, columns_first=True)
            yield file.getvalue(), read_on
    for path in sorted(Path(__file__).parent.glob("everyday/*")):
        yield path.read_bytes(), read_on
    for path in sorted(Path(__file__).parent.glob("pasted/*")):
        yield path.read_bytes(), read_on
        yield path.read_bytes(), partial(formats.read_view, mines=7)
    for path in sorted(Path(__file__).parent.glob("tables/*")):
        for read in (read_on, partial(formats.read_view, mines=3), formats.read_replay):
            yield path.read_bytes(), read
    yield b"0 1 ?\n0 1 #\n", partial(formats.read_view, mines=1)
    yield b"3x2x1\n01H\n01F\n", formats.read_view
    field = Minefield.from_mines(Hexagon(radius=1), [(0, -1)]).reveal((0, 0))
    for game in (colored, field, Nonogram.start(given)):
        yield formats.dumps(game).encode(), partial(load, type(game))


def load(kind, file):
    return formats.load(file, kind)


def mangled(content, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(content))
        end = start + rng.choice([0, 1, 5, 40, 999])
        if rng.random() < 0.3 and (words := list(re.finditer(rb"\w+", content))):
            start, end = rng.choice(words).span()
        scrap = rng.choice(SCRAPS) if rng.random() < 0.8 else content[start:end] * rng.randint(2, 9)
        content = content[:start] + scrap + content[end:]
    return content


def outcomes(count, seed):
    """Count the files that are read and those that are refused. Any other error is raised."""
    rng, kinds, counts = random.Random(seed), list(samples()), Counter()
    for _ in range(count):
        content, read = rng.choice(kinds)
        if rng.random() < 0.03:
            content = gzip.compress(content, mtime=0)
        content = mangled(content, rng)
        try:
            read(io.BytesIO(content))
            counts["read"] += 1
        except FormatError as error:
            counts["refused" if str(error).isprintable() else f"unprintable: {content!r}"] += 1
        except Exception as error:
            error.add_note(f"reading {content!r}")
            raise
    return counts


if __name__ == "__main__":
    import resource

    count, seed = map(int, sys.argv[1:])
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (count // FILES_A_SECOND,) * 2)
    warnings.simplefilter("ignore", UserWarning)
    for outcome, times in sorted(outcomes(count, seed).items()):
        print(outcome, times, sep="\t")
