"""`cluegrid convert`."""

import argparse
import io
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from cluegrid import FormatError, Minefield, Puzzle, WrongKindError, formats, render
from cluegrid._cli.arguments import add_inputs, add_shared, reading
from cluegrid._cli.batch import Batch
from cluegrid._cli.files import Output, check_target, expanded, puzzles_in, read_file

_OUT = "a file, or - for standard output; an .html page also takes a saved minefield"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, many=False)
    parser.add_argument("output", metavar="OUT", help=_OUT)
    add_shared(parser, "--format")


def run(options: argparse.Namespace) -> int:
    if options.format is None and Path(options.output).suffix.lower() in (".html", ".htm"):
        check_target(options.output, sparing=options.files)  # nothing reads a page back
        games = [game for file in expanded(options.files) for game in _games_in(file, options)]
        if len(games) != 1:
            fault = f"a page plays one puzzle, not {len(games)}; give each a file of its own"
            raise FormatError(fault, file=options.files[0])
        formats.write_file(render.html(games[0]), options.output)
        return 0
    output, batch = Output(options), Batch(options)
    inputs = batch.read(options.files)
    output.write([each.puzzle for each in inputs], is_whole=batch.is_whole)
    return batch.status()


def _games_in(file: str, options: argparse.Namespace) -> Sequence[Puzzle[Any] | Minefield[Any]]:
    how = reading(options)
    piped = read_file(partial(_rereadable, options.limits), file) if file == "-" else None
    try:
        return formats.read_all(piped, **how) if piped else puzzles_in(file, **how)
    except WrongKindError:
        if piped:
            piped.seek(0)
        return [formats.load(piped or file, Minefield, limits=options.limits)]


def _rereadable(limits: formats.Limits, pipe: Any) -> io.BytesIO:
    copy = io.BytesIO(pipe.read(limits.file_bytes + 1))
    copy.name = "<stdin>"
    return copy
