"""A puzzle or a saved minefield as a web page, which `convert` writes."""

import io
from functools import partial
from pathlib import Path
from typing import IO, Any

from cluegrid import FormatError, Minefield, Puzzle, formats, render
from cluegrid._apps._inputs import expanded, puzzles_in, read_file
from cluegrid._apps._outputs import check_target

_Game = Puzzle[Any] | Minefield[Any]


def is_named_page(file: str) -> bool:
    return Path(file).suffix.lower() in (".html", ".htm")


def write(argument: str, target: str, limits: formats.Limits, *, columns_first: bool) -> None:
    check_target(target, sparing=[argument])  # nothing reads a page back
    files = expanded([argument])
    games = [game for file in files for game in _games_in(file, limits, columns_first)]
    if len(games) != 1:
        raise FormatError(f"a page plays one puzzle, not {len(games)}", file=argument)
    formats.write_file(render.html(games[0]), target)


def _games_in(file: str, limits: formats.Limits, columns_first: bool) -> list[_Game]:
    if file == "-":
        return read_file(partial(_piped, limits=limits, columns_first=columns_first), file)
    try:
        return [*puzzles_in(file, limits=limits, columns_first=columns_first)]
    except FormatError as error:
        return [_minefield_instead(error, file, limits)]


def _piped(stream: Any, limits: formats.Limits, columns_first: bool) -> list[_Game]:
    content = stream.read(limits.file_bytes + 1)  # a pipe cannot be read twice
    try:
        return [*formats.read_all(io.BytesIO(content), limits=limits, columns_first=columns_first)]
    except FormatError as error:
        return [_minefield_instead(error, io.BytesIO(content), limits)]


def _minefield_instead(
    refusal: FormatError, source: str | IO[bytes], limits: formats.Limits
) -> Minefield[Any]:
    """Load a minefield if that is why the source is no puzzle. Any other fault stands."""
    if "'minefield'" not in refusal.reason:
        raise refusal
    return formats.load(source, Minefield, limits=limits)
