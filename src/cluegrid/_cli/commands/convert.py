"""`cluegrid convert`."""

import argparse
import io
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from cluegrid import FormatError, Minefield, Puzzle, formats, render
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands import convert as _page
from cluegrid._cli.files import (
    INPUT_HELP,
    Output,
    add_columns_first,
    add_format,
    check_target,
    expanded,
    puzzles_in,
    read_file,
)

SUMMARY = "write puzzles in another format, as a PNG, or as a web page to play"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", help=INPUT_HELP)
    parser.add_argument(
        "output",
        metavar="OUT",
        help="a file, or - for standard output; an .html page also takes a saved minefield",
    )
    add_columns_first(parser)
    add_format(parser)


def run(options: argparse.Namespace) -> int:
    if options.format is None and _page.is_named_page(options.output):
        _page.write(options)
        return 0
    output, batch = Output(options), Batch(options)
    inputs = batch.read([options.input])
    output.write([each.puzzle for each in inputs], is_whole=batch.is_whole)
    return batch.status()


_Game = Puzzle[Any] | Minefield[Any]


def is_named_page(file: str) -> bool:
    return Path(file).suffix.lower() in (".html", ".htm")


def write(options: argparse.Namespace) -> None:
    check_target(options.output, sparing=[options.input])  # nothing reads a page back
    games = [game for file in expanded([options.input]) for game in _games_in(file, options)]
    if len(games) != 1:
        raise FormatError(f"a page plays one puzzle, not {len(games)}", file=options.input)
    formats.write_file(render.html(games[0]), options.output)


def _games_in(file: str, options: argparse.Namespace) -> Sequence[_Game]:
    wishes = {"limits": options.limits, "columns_first": options.columns_first}
    piped = read_file(partial(_rereadable, options.limits), file) if file == "-" else None
    try:
        return formats.read_all(piped, **wishes) if piped else puzzles_in(file, **wishes)
    except FormatError as refusal:
        if "'minefield'" not in refusal.reason:  # any other fault stands
            raise
    if piped:
        piped.seek(0)
    return [formats.load(piped or file, Minefield, limits=options.limits)]


def _rereadable(limits: formats.Limits, pipe: Any) -> io.BytesIO:
    copy = io.BytesIO(pipe.read(limits.file_bytes + 1))
    copy.name = "<stdin>"
    return copy
