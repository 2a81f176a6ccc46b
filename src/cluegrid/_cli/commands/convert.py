"""`cluegrid convert`: write puzzles in another format, or one game as a web page."""

import argparse
import io
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from cluegrid import FormatError, Minefield, Puzzle, WrongKindError, formats, render
from cluegrid._cli.arguments import add_inputs, add_shared, reading_options
from cluegrid._cli.batch import Batch
from cluegrid._cli.console import SUCCESS
from cluegrid._cli.files import (
    Output,
    check_target,
    expand_wildcards,
    read_file,
    read_puzzles,
    writing,
)

_Game: TypeAlias = Puzzle[Any] | Minefield[Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, many=False)
    parser.add_argument(
        "output",
        metavar="OUT",
        help="the file to write, or - for standard output. A name that ends in .html gives a web "
        "page to play, and then FILE may also be a saved minefield",
    )
    add_shared(parser, "--format")


def run(options: argparse.Namespace) -> int:
    extension = Path(options.output).suffix.lower()
    if options.format is None and extension in (".html", ".htm"):
        _write_page(options)
        return SUCCESS
    output = Output(options)
    batch = Batch(options)
    puzzles = [source.puzzle for source in batch.read(options.files)]
    output.write(puzzles, is_whole=batch.is_whole)
    return batch.status()


def _write_page(options: argparse.Namespace) -> None:
    # A page cannot be read back, so it must not replace its input.
    check_target(options.output, sparing=options.files)
    games: list[_Game] = []
    for file in expand_wildcards(options.files):
        games += _read_piped_games(options) if file == "-" else _read_games(file, options)
    if len(games) != 1:
        reason = f"a page plays one puzzle, not {len(games)}; give each puzzle a file of its own"
        raise FormatError(reason, file=options.files[0])
    with writing(options.output):
        formats.write_file(render.html(games[0]), options.output)


def _read_games(file: str, options: argparse.Namespace) -> Sequence[_Game]:
    """Read a file as nonograms, or else as a saved minefield."""
    try:
        return read_puzzles(file, **reading_options(options))
    except WrongKindError:
        return [formats.load(file, Minefield, limits=options.limits)]


def _read_piped_games(options: argparse.Namespace) -> Sequence[_Game]:
    """Read standard input as nonograms, or else as a saved minefield."""
    copy = read_file(partial(_copy_to_memory, limits=options.limits), "-")
    try:
        return formats.read_all(copy, **reading_options(options))
    except WrongKindError:
        copy.seek(0)
        return [formats.load(copy, Minefield, limits=options.limits)]


def _copy_to_memory(pipe: Any, limits: formats.Limits) -> io.BytesIO:
    """Copy a pipe, so that it can be read twice."""
    # One byte over the limit is enough for the reader to refuse the input.
    copy = io.BytesIO(pipe.read(limits.file_bytes + 1))
    copy.name = "<stdin>"
    return copy
