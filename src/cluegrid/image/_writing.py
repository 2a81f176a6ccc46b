"""A picture as a PNG with one pixel to a cell, and that PNG as the same picture again.

A note in the file holds the size and the palette, so that each colour keeps its number, and so
that the reader need not guess at the cells or the ground.
"""

import io
import os
import re
from functools import cache
from typing import IO

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from cluegrid._core.atomic import replace_file
from cluegrid._core.cells import Pair
from cluegrid._core.checks import expect
from cluegrid.errors import FormatError
from cluegrid.image._arrays import has_few_colors, rgb_of
from cluegrid.image._ground import hardened
from cluegrid.image._opening import LONGEST_SIDE, NOTE_KEY, Opened
from cluegrid.image._pixel_art import unscaled
from cluegrid.nonogram import Picture
from cluegrid.nonogram._internal import contrast, look_alike
from cluegrid.topology import Rectangle

_MOST_NEW_COLORS = 32


def write(picture: Picture[Pair], target: str | os.PathLike[str] | IO[bytes], /) -> None:
    """Write a picture as a PNG with one pixel to a cell, to retouch in any editor.

    `read` gives the same picture back, with the same palette. If writing fails, an old file at that
    path stays as it was.

    >>> import io
    >>> from cluegrid import image
    >>> picture = Picture.from_rows(["##.", ".#."])
    >>> file = io.BytesIO()
    >>> write(picture, file)
    >>> image.read(io.BytesIO(file.getvalue())) == picture
    True

    Args:
        picture: A picture on a `Rectangle`.
        target: A path, or a file that is open in binary mode.

    Raises:
        FormatError: The board is not a `Rectangle` or has over 2000 cells a side, or two of the
            picture's colours have the same entry in its palette.
        OSError: The file cannot be written.
    """
    expect(picture, Picture, "picture")
    board = picture.topology
    palette = picture.palette
    if not isinstance(board, Rectangle):
        raise FormatError(f"an image holds a rectangle, not {board!r}")
    if max(board.width, board.height) > LONGEST_SIDE:  # `read` would shrink it
        raise FormatError(f"an image holds at most {LONGEST_SIDE} cells a side")
    for color in sorted({0, *picture.values()}):
        first = palette.index(palette[color])
        if first != color:
            raise FormatError(f"colours {first} and {color} are both {palette[color]}")
    looks = np.array([rgb_of(color) for color in palette])
    pixels = looks[np.array(picture.to_rows())]
    notes = PngInfo()
    notes.add_text(NOTE_KEY, " ".join([f"{board.width}x{board.height}", *palette]))
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", pnginfo=notes)
    if isinstance(target, str | os.PathLike):
        replace_file(target, file.getvalue())
    else:
        target.write(file.getvalue())


def restored(file: Opened) -> Picture[Pair] | None:
    """Return the picture in an image that `write` made, or None if the image is something else.

    A colour that was painted in since counts as the one that it looks like, or else as a new one.
    An erased pixel is empty. An image with over 32 more colours than its palette, or over 2000
    cells a side, gives None too.
    """
    palette = re.findall("#[0-9a-f]{6}", file.note or "")
    if not file.note or not palette:
        return None
    pixels = hardened(file.pixels)
    height, width = pixels.shape[:2]
    if not file.note.startswith(f"{width}x{height} "):
        pixels = unscaled(pixels)
    is_flat = has_few_colors(pixels, len(palette) + _MOST_NEW_COLORS)
    if not is_flat or max(pixels.shape[:2]) > LONGEST_SIDE:
        return None
    is_erased = pixels[..., 3:] == 0
    pixels = np.where(is_erased, rgb_of(palette[0]), pixels[..., :3])

    @cache
    def number_of(color: str) -> int:
        if color in palette:
            return palette.index(color)
        nearest = min(palette, key=lambda each: contrast(each, color))
        if look_alike(nearest, color):
            return palette.index(nearest)
        palette.append(color)
        return len(palette) - 1

    rows = []
    for row in pixels:
        digits = row.tobytes().hex(" ", 3).split()
        rows.append([number_of("#" + each) for each in digits])
    return Picture.from_rows(rows, palette=palette)
