"""A picture as a PNG with one pixel to a cell, and that PNG as the same picture again.

A note in the file holds the size and the palette, so that each colour keeps its number, and so
that the reader need not guess at the cells or the ground.
"""

import io
import os
import re
from collections.abc import Iterator
from typing import IO

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from cluegrid._core.atomic import replace_file
from cluegrid._core.cells import Pair
from cluegrid._core.checks import expect
from cluegrid.errors import FormatError
from cluegrid.image._opening import LONGEST_SIDE, NOTE_KEY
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
    board, palette = picture.topology, picture.palette
    if not isinstance(board, Rectangle):
        raise FormatError(f"an image holds a rectangle, not {board!r}")
    if max(board.width, board.height) > LONGEST_SIDE:  # `read` would shrink it
        raise FormatError(f"an image holds at most {LONGEST_SIDE} cells a side")
    used = sorted({0, *picture.values()})
    for color in used:
        if (first := palette.index(palette[color])) != color:
            raise FormatError(f"colours {first} and {color} are both {palette[color]}")
    looks = [bytes.fromhex(color[1:]) for color in palette]
    pixels = b"".join(looks[color] for row in picture.to_rows() for color in row)
    notes, file = PngInfo(), io.BytesIO()
    notes.add_text(NOTE_KEY, " ".join([f"{board.width}x{board.height}", *palette]))
    Image.frombytes("RGB", (board.width, board.height), pixels).save(file, "PNG", pnginfo=notes)
    if isinstance(target, str | os.PathLike):
        replace_file(target, file.getvalue())
    else:
        target.write(file.getvalue())


def restored(image: Image.Image, note: str) -> Picture[Pair] | None:
    """Return the picture in an image that `write` made, or None if it has become something else.

    A colour that was painted in since counts as the one that it looks like, or else as a new one.
    """
    palette = re.findall("#[0-9a-f]{6}", note)
    if not note.startswith(f"{image.width}x{image.height} "):
        image = unscaled(image)
    is_flat = image.getcolors(len(palette) + _MOST_NEW_COLORS) is not None
    if not palette or not is_flat or max(image.size) > LONGEST_SIDE:
        return None
    flat = Image.new("RGB", image.size, palette[0])
    flat.paste(image, mask=image)  # what was erased is empty
    numbers: dict[str, int] = {
        color: number for number, color in reversed(list(enumerate(palette)))
    }

    def number_of(color: str) -> int:
        if color not in numbers:
            nearest = min(palette, key=lambda each: contrast(each, color))
            if not look_alike(nearest, color):
                palette.append(nearest := color)
            numbers[color] = palette.index(nearest)
        return numbers[color]

    rows = [list(map(number_of, row)) for row in _rows(flat)]
    return Picture.from_rows(rows, palette=palette)


def _rows(image: Image.Image) -> Iterator[list[str]]:
    for y in range(image.height):
        pixels = image.crop((0, y, image.width, y + 1)).tobytes()
        yield ["#" + color for color in pixels.hex(" ", 3).split()]
