"""From an image file to a picture."""

import os
import warnings
from collections import Counter
from pathlib import Path
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

from cluegrid._checks import whole_number
from cluegrid.errors import FormatError, InvalidPuzzleError
from cluegrid.image._pixel_art import unscaled
from cluegrid.image._reduction import CLEAR, Color, Labelled, reduced
from cluegrid.nonogram import Picture
from cluegrid.nonogram._palette import BLACK, WHITE
from cluegrid.topology._protocols import Pair

_USUAL_SIDE = 30
_LONGEST_SIDE = 2000
_LARGEST_PIXEL_ART = 200  # cells a side
_MOST_COLORS = 254
_MOST_PIXEL_ART_COLORS = 32
_NEARLY_WHITE = 230


def read(
    source: str | os.PathLike[str] | IO[bytes],
    /,
    *,
    width: int | None = None,
    colors: int | None = None,
) -> Picture[Pair]:
    """Read an image, upright by its EXIF data and in its own aspect ratio.

    Pixel art is taken cell for cell, also if it was scaled up. Transparency is the background.
    Without any, that is white, or else the commonest colour at the border.

    Args:
        source: A path, or a file open in binary mode.
        width: The cells across. By default pixel art keeps its own, and any other image gets 30
            along its longer side.
        colors: At most this many besides the background; 1 is black. By default an image with up
            to 32 keeps them, and any other becomes black and white.

    Raises:
        FormatError: The file is no image, or is damaged.
        InvalidPuzzleError: `width` or `colors` is out of range.
        OSError: The file cannot be opened.
    """
    if colors is not None and whole_number(colors, "colors", least=1) >= _MOST_COLORS:
        raise InvalidPuzzleError(f"colors must be below {_MOST_COLORS}, not {colors}")
    image = _opened(source)
    is_flat = image.getcolors(_MOST_PIXEL_ART_COLORS + 1) is not None
    cells = unscaled(image)
    is_pixel_art = max(cells.size) <= _LARGEST_PIXEL_ART and (
        is_flat or cells.size != image.size or max(cells.size) <= 2 * _USUAL_SIDE
    )
    size = cells.size if is_pixel_art and width is None else _size(image, width)
    is_cut_out = image.getchannel("A").getextrema()[0] == 0
    if colors is None and not is_flat:
        colors = _MOST_PIXEL_ART_COLORS if is_pixel_art and cells.size != image.size else 1
    if colors == 1 and not is_cut_out:
        cells = cells.convert("LA").convert("RGBA")
    most = _MOST_COLORS if colors is None else colors + (not is_cut_out)
    found = reduced(cells, size, most)
    background = CLEAR if is_cut_out else _background(found, by_light=colors == 1)
    return _picture(found, background, in_black=colors == 1)


def _opened(source: str | os.PathLike[str] | IO[bytes]) -> Image.Image:
    """Return RGBA in which a pixel is either opaque, or transparent black."""
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return _opened(file)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            image = ImageOps.exif_transpose(Image.open(source))
            if image.mode.startswith("I"):  # 16 bits of grey, which a plain conversion would clip
                image = image.convert("I").point(lambda value: value / 257)
            image = image.convert("RGBA")
    except Exception as error:  # Pillow's decoders raise errors of many kinds
        unknown = isinstance(error, UnidentifiedImageError)
        reason = "not an image in a known format" if unknown else f"cannot read the image: {error}"
        raise FormatError(reason, file=getattr(source, "name", None)) from None
    seen = image.getchannel("A").point([0] * 128 + [255] * 128)
    image.putalpha(seen)
    return Image.composite(image, Image.new("RGBA", image.size), seen)


def _size(image: Image.Image, width: int | None) -> tuple[int, int]:
    if width is None:
        scale = _USUAL_SIDE / max(image.size)
    else:
        scale = whole_number(width, "width", least=1) / image.width
    across, down = (max(round(side * scale), 1) for side in image.size)
    if max(across, down) > _LONGEST_SIDE:
        raise InvalidPuzzleError(f"{across}x{down} is over the limit of {_LONGEST_SIDE} a side")
    return across, down


def _background(found: Labelled, *, by_light: bool) -> int:
    labels, width = found.labels.tobytes(), found.labels.width
    lightest = max(set(labels), key=lambda label: (sum(found.colors[label]), label))
    if min(found.colors[lightest]) >= _NEARLY_WHITE or (by_light and len(set(labels)) > 1):
        return lightest
    border = labels[:width] + labels[-width:] + labels[::width] + labels[width - 1 :: width]
    return Counter(border).most_common(1)[0][0]


def _picture(found: Labelled, background: int, *, in_black: bool) -> Picture[Pair]:
    """Number the colours from the commonest. The background becomes the white of the paper."""
    labels, width = found.labels.tobytes(), found.labels.width
    used = [label for label, _ in Counter(labels).most_common() if label != background]
    numbers = {background: 0, **{label: number for number, label in enumerate(used, start=1)}}
    looks = [BLACK if in_black else _hex(found.colors[label]) for label in used]
    rows = (labels[start : start + width] for start in range(0, len(labels), width))
    return Picture.from_rows(
        ([numbers[label] for label in row] for row in rows), palette=[WHITE, *(looks or [BLACK])]
    )


def _hex(color: Color) -> str:
    return "#" + bytes(color).hex()
