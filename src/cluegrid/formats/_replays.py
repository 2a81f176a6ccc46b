"""Minesweeper boards and games in other programs' files. A board is a replay with no moves."""

import json
import re
import sys
from collections.abc import Iterator
from functools import partial
from hashlib import sha1
from importlib import import_module
from itertools import accumulate, count
from operator import xor
from pathlib import Path
from subprocess import SubprocessError, run
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from cluegrid._core.cells import Pair
from cluegrid._core.checks import needing
from cluegrid._core.status import Status
from cluegrid.errors import FormatError
from cluegrid.formats._limits import Limits, check_side
from cluegrid.formats._saves.record import Options
from cluegrid.formats._saves.save import loaded
from cluegrid.formats._source import Content, text_of
from cluegrid.minesweeper import Action, Minefield, Move, Replay
from cluegrid.topology import Rectangle

VIDEOS = ("avf", "evf", "rmv", "mvf")
_SECONDS = 30  # to read one; a game of twenty minutes takes 1

_NUMBER = "([0-9]{1,9})"
_MINES_ID = re.compile(rf"\s*+(?:[^\s#]*+#)?{_NUMBER}x{_NUMBER}\w*+([:#])(\S*+)\s*+")
_DESCRIPTION = re.compile(rf"(?:{_NUMBER},{_NUMBER},)?([mu]?)([0-9a-fA-F]*)")


def parse(content: Content, format: str, limits: Limits) -> Replay[Pair]:
    raw = content.raw
    if format in ("mbf", *VIDEOS) and isinstance(raw, str):
        raise FormatError(f"a .{format} file is not text; open it in binary mode")
    if isinstance(raw, bytes) and format in VIDEOS:
        return _from_video(raw, format, limits)
    if isinstance(raw, bytes) and (format == "mbf" or _is_mbf(raw)):
        return _from_mbf(raw, limits)
    text = text_of(content)
    if text.lstrip().startswith("{"):
        return loaded(text, Replay[Pair], Options(limits=limits))
    if found := _MINES_ID.fullmatch(unquote(text)):
        return _from_mines_id(found, limits)
    return _from_layout(text, limits)


def _board(width: int, height: int, limits: Limits) -> Rectangle:
    check_side(width, limits, line=None)
    check_side(height, limits, line=None)
    return Rectangle(width=width, height=height)


def _from_layout(text: str, limits: Limits) -> Replay[Pair]:
    """Read rows in which `*` is a mine. Spaces are cells, unless the zeros have another sign."""
    rows = text.removesuffix("\n").split("\n")
    if "." in text or "0" in text:
        rows = [cells for row in rows if (cells := re.sub(r"[\s,;]", "", row))]
    _board(max(map(len, rows)), len(rows), limits)
    return Replay(Minefield.from_rows(rows), ())


def _is_mbf(content: bytes) -> bool:
    return len(content) == 4 + 2 * int.from_bytes(content[2:4])


def _from_mbf(content: bytes, limits: Limits) -> Replay[Pair]:
    """Read a byte each for the width and the height, two for the total, and each mine's x and y."""
    if not _is_mbf(content):
        raise FormatError("the MBF file is damaged: its length does not match its mine total")
    board = _board(content[0], content[1], limits)
    placed = zip(content[5::2], content[4::2], strict=True)
    mines = {(y, x) for y, x in placed if y < board.height and x < board.width}
    if 4 + 2 * len(mines) != len(content):
        raise FormatError("the MBF file is damaged: a mine is off the board, or is there twice")
    return Replay(Minefield.from_mines(board, mines), ())


def _from_mines_id(found: re.Match[str], limits: Limits) -> Replay[Pair]:
    """Read a game ID of Simon Tatham's Mines: the first click, and a bit for each cell."""
    board = _board(int(found[1]), int(found[2]), limits)
    if found[3] == "#" or found[4].startswith("r"):
        raise FormatError("this is a random seed; in Mines, open a cell and then copy the game ID")
    parts, digits = _DESCRIPTION.fullmatch(found[4]), -(-board.cell_count // 4)
    if parts is None or len(parts[4]) != digits:
        raise FormatError(f"the game ID is damaged or cut off: it needs {digits} hex digits")
    bits = bytes.fromhex(parts[4] + "0" * (digits % 2))
    bits = _unmasked(bits, board.cell_count) if parts[3] == "m" else bits
    mines = (at for place, at in enumerate(board.cells()) if bits[place // 8] << place % 8 & 0x80)
    clicks = [Move(Action.REVEAL, (int(parts[2]), int(parts[1])))] if parts[1] else []
    replay = Replay(Minefield.from_mines(board, mines), clicks)
    if replay.final.status is Status.LOST:
        raise FormatError("the game ID is damaged: its first click is on a mine")
    return replay


def _unmasked(masked: bytes, cells: int) -> bytes:
    """Each half is XORed with a stream of hashes of the other."""

    def stream(key: bytes) -> Iterator[int]:
        keyed = sha1(key, usedforsecurity=False)
        for block in count():
            hashed = keyed.copy()
            hashed.update(str(block).encode())
            yield from hashed.digest()

    first, second = masked[: len(masked) // 2], masked[len(masked) // 2 :]
    second = bytes(map(xor, second, stream(first)))
    second = second[:-1] + bytes([second[-1] & 0xFF << -cells % 8])  # without the padding bits
    return bytes(map(xor, first, stream(second))) + second


def _from_video(content: bytes, format: str, limits: Limits) -> Replay[Pair]:
    """Read a recording of the mouse. Only the clicks that changed the board are moves."""
    with needing("replays", "reading a replay"):
        import_module("ms_toollib")
    command = [sys.executable, "-P", str(Path(__file__).with_name("_video.py")), format]
    read = partial(run, command, input=content, capture_output=True, check=True, timeout=_SECONDS)
    try:
        with TemporaryDirectory() as folder:  # where ms-toollib may leave a crash.log
            done = read(cwd=folder)
        layout, clicks = json.loads(done.stdout.splitlines()[-1])
    except SubprocessError:
        raise FormatError(
            f"the .{format} replay is damaged, or is of a version that ms-toollib cannot read"
        ) from None
    moves = [Move(action, (row, column)) for _, action, row, column in clicks]
    started = next((time for time, action, *_ in clicks if action == "reveal"), 0)
    times = accumulate((max(time - started, 0) for time, *_ in clicks), max)
    return Replay(_from_layout("\n".join(layout), limits).start, moves, times)
