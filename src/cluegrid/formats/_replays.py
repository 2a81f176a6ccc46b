"""Minesweeper boards and games in other programs' files. A board becomes a replay with no moves.

An *MBF board* is a byte each for the width and the height, two bytes for the total of mines, and
then a byte each for every mine's column and row.

A *game ID* of Simon Tatham's Mines is the size, perhaps the first click, and hex digits with a bit
for each cell. The bits are usually *masked*, which is scrambled so that a player cannot read them.
"""

import math
import re
from collections.abc import Iterator
from hashlib import sha1
from itertools import count
from operator import xor
from urllib.parse import unquote

from cluegrid._core.cells import Pair
from cluegrid._core.status import Status
from cluegrid.errors import FormatError
from cluegrid.formats import _recordings
from cluegrid.formats._codecs import layout, saved
from cluegrid.formats._common.readings import Size
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.formats._saves.record import LoadOptions
from cluegrid.formats._saves.save import parse_save
from cluegrid.formats._source import Content, Source, stored_in, text_of, unzipped
from cluegrid.minesweeper import Action, Minefield, Move, Replay
from cluegrid.topology import Rectangle

BINARY_FORMATS = ("mbf", *_recordings.FORMATS)

_MBF_HEADER_BYTES = 4
# A text may have the length of an MBF board by chance, but has none of these bytes.
_CONTROL_CODE = re.compile(rb"[\x00-\x08]")
_NUMBER = "[0-9]{1,9}"
_MINES_ID = re.compile(
    r"\s*+(?:[^\s#]*+#)?"  # the address in a link
    rf"(?P<width>{_NUMBER})x(?P<height>{_NUMBER})\w*+"  # the size, and other parameters
    r"(?P<separator>[:#])(?P<description>\S*+)\s*+"
)
_DESCRIPTION = re.compile(
    rf"(?:(?P<column>{_NUMBER}),(?P<row>{_NUMBER}),)?(?P<masking>[mu]?)(?P<digits>[0-9a-fA-F]*)"
)


def content_in(source: Source, limits: Limits) -> Content:
    """Return what a file holds, unzipped unless it is an MBF board that only looks zipped."""
    stored = stored_in(source, limits)
    try:
        return unzipped(stored, limits)
    except FormatError:
        # A board of 31x139 can begin with the signature of gzip, but fails gzip's checksum.
        if not (isinstance(stored, bytes) and _has_mbf_length(stored)):
            raise
    check_limit(len(stored), limits.file_bytes, "bytes")
    return Content(stored, zipped_bytes=0)


def parse(content: Content, format: str, size: Size | None, limits: Limits) -> Replay[Pair]:
    """Return the minesweeper game in a recording, an MBF board, a save, a Mines ID or a layout.

    `format` is the caller's choice, or else the file's extension. `size`, if given, chooses among
    the ways to read a layout in text. A malformed file is refused.
    """
    raw = content.raw
    if format in BINARY_FORMATS and isinstance(raw, str):
        raise FormatError(f"a .{format} file is not text; open it in binary mode")
    if isinstance(raw, bytes):
        if format in _recordings.FORMATS:
            return _recordings.parse(raw, format, limits)
        looks_like_mbf = _has_mbf_length(raw) and _CONTROL_CODE.search(raw)
        if format == "mbf" or looks_like_mbf:
            return _from_mbf(raw, limits)
    text = text_of(content)
    if saved.has_signature(text):
        return parse_save(text, Replay[Pair], LoadOptions(limits=limits))
    mines_id = _MINES_ID.fullmatch(unquote(text))
    if mines_id:
        return _from_mines_id(mines_id, limits)
    return Replay(layout.parse(text, size, limits), ())


def _board(width: int, height: int, limits: Limits) -> Rectangle:
    check_side(width, limits, line=None)
    check_side(height, limits, line=None)
    return Rectangle(width=width, height=height)


def _has_mbf_length(content: bytes) -> bool:
    """Return whether a file is as long as an MBF board with its total of mines would be."""
    return len(content) == _MBF_HEADER_BYTES + 2 * _mbf_mine_total(content)


def _mbf_mine_total(content: bytes) -> int:
    return int.from_bytes(content[2:_MBF_HEADER_BYTES])


def _from_mbf(content: bytes, limits: Limits) -> Replay[Pair]:
    if not _has_mbf_length(content):
        raise FormatError("the MBF file is damaged: its length does not match its mine total")
    board = _board(width=content[0], height=content[1], limits=limits)
    coordinates = content[_MBF_HEADER_BYTES:]
    columns = coordinates[0::2]
    rows = coordinates[1::2]
    cells = zip(rows, columns, strict=True)
    mines = {(row, column) for row, column in cells if row < board.height and column < board.width}
    if len(mines) != _mbf_mine_total(content):
        raise FormatError("the MBF file is damaged: a mine is off the board, or is there twice")
    return Replay(Minefield.from_mines(board, mines), ())


def _from_mines_id(mines_id: re.Match[str], limits: Limits) -> Replay[Pair]:
    """Return the game in an ID of Simon Tatham's Mines, with the first click, if any, as its move.

    Refuse a random seed, a damaged ID, and a first click on a mine.
    """
    board = _board(int(mines_id["width"]), int(mines_id["height"]), limits)
    if mines_id["separator"] == "#" or mines_id["description"].startswith("r"):
        raise FormatError("this is a random seed; in Mines, open a cell and then copy the game ID")
    description = _DESCRIPTION.fullmatch(mines_id["description"])
    digit_count = math.ceil(board.cell_count / 4)
    if description is None or len(description["digits"]) != digit_count:
        raise FormatError(f"the game ID is damaged or cut off: it needs {digit_count} hex digits")
    padding = "0" if digit_count % 2 else ""
    bits = bytes.fromhex(description["digits"] + padding)
    if description["masking"] == "m":
        bits = _unmasked(bits, board.cell_count)
    mines = (cell for index, cell in enumerate(board.cells()) if _is_set(bits, index))
    moves = []
    if description["row"]:
        first_cell = (int(description["row"]), int(description["column"]))
        moves.append(Move(Action.REVEAL, first_cell))
    replay = Replay(Minefield.from_mines(board, mines), moves)
    if replay.final.status is Status.LOST:
        raise FormatError("the game ID is damaged: its first click is on a mine")
    return replay


def _is_set(bits: bytes, index: int) -> bool:
    """Return one bit, counting from the highest bit of the first byte."""
    byte, bit = divmod(index, 8)
    return bool(bits[byte] & (0x80 >> bit))


def _unmasked(masked: bytes, cell_count: int) -> bytes:
    """Unscramble the mine bits in a game ID of Simon Tatham's Mines.

    Mines XORs each half of the bytes with a stream of hashes of the other half.
    """
    middle = len(masked) // 2
    first = masked[:middle]
    second = bytearray(map(xor, masked[middle:], _hash_stream(first)))
    # The bits after the last cell were zero when the second half was hashed.
    padding_bits = -cell_count % 8
    second[-1] &= 0xFF << padding_bits
    return bytes(map(xor, first, _hash_stream(bytes(second)))) + second


def _hash_stream(key: bytes) -> Iterator[int]:
    """Yield the bytes of the SHA-1 hashes of `key` followed by "0", by "1", and so on."""
    keyed = sha1(key, usedforsecurity=False)
    for block in count():
        hashed = keyed.copy()
        hashed.update(str(block).encode())
        yield from hashed.digest()
