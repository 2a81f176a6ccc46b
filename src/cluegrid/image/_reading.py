"""From an image file to a picture."""

import os
import warnings
from collections import Counter
from pathlib import Path
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

from cluegrid._core.cells import Pair
from cluegrid._core.checks import whole_number
from cluegrid.errors import FormatError, InvalidPuzzleError
from cluegrid.image._ink import inked
from cluegrid.image._pixel_art import unscaled
from cluegrid.image._reduction import CLEAR, NEARLY_WHITE, Color, Labelled, border_shares, reduced
from cluegrid.nonogram import Picture
from cluegrid.nonogram._internal import BLACK, WHITE

_USUAL_SIDE = 30
_LONGEST_SIDE = 2000
_LARGEST_PIXEL_ART = 200  # cells a side
_LARGEST_ICON = 60
_MOST_COLORS = 254
_MOST_PIXEL_ART_COLORS = 32
_CUT_OUT_COLORS = 4


def read(
    source: str | os.PathLike[str] | IO[bytes],
    /,
    *,
    width: int | None = None,
    colors: int | None = None,
) -> Picture[Pair]:
    """Read an image, upright by its EXIF data and in its own aspect ratio.

    Pixel art is taken cell for cell, also if it was scaled up. Transparency is the background.
    Without any, that is the white or other colour that frames the picture.

    Args:
        source: A path, or a file open in binary mode.
        width: The cells across. By default pixel art keeps its own, and any other image gets 30
            along its longer side.
        colors: At most this many besides the background; 1 is black. By default an image with up
            to 32 keeps them, another with transparency gets 4, and the rest become black.

    Raises:
        FormatError: The file is no image, or is damaged.
        InvalidPuzzleError: `width` or `colors` is out of range.
        OSError: The file cannot be opened.
    """
    if colors is not None and whole_number(colors, "colors", least=1) >= _MOST_COLORS:
        raise InvalidPuzzleError(f"colors must be below {_MOST_COLORS}, not {colors}")
    image, is_lossy = _opened(source)
    is_flat = not is_lossy and image.getcolors(_MOST_PIXEL_ART_COLORS + 1) is not None
    cells = image if is_lossy else unscaled(image)
    was_scaled = cells.size != image.size
    is_pixel_art = max(cells.size) <= (
        _LARGEST_PIXEL_ART if is_flat or was_scaled else _LARGEST_ICON
    )
    size = cells.size if is_pixel_art and width is None else _size(image, width)
    is_cut_out = image.getchannel("A").getextrema()[0] == 0
    if colors is None:
        is_grey = not image.convert("RGB").convert("HSV").getchannel("S").getbbox()
        if (is_flat and (is_pixel_art or not is_grey)) or (is_pixel_art and was_scaled):
            colors = _MOST_PIXEL_ART_COLORS + 1
        else:
            colors = _CUT_OUT_COLORS if is_cut_out else 1
    found = inked(cells, size) if colors == 1 else reduced(cells, size, colors + (not is_cut_out))
    return _picture(found, {CLEAR} if colors == 1 else _backgrounds(found, is_cut_out))


def _opened(source: str | os.PathLike[str] | IO[bytes]) -> tuple[Image.Image, bool]:
    """Return RGBA whose pixels are opaque or transparent black, and whether it was a JPEG."""
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return _opened(file)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            stored = Image.open(source)
            image = ImageOps.exif_transpose(stored)
            if image.mode.startswith("I"):  # 16 bits of grey, which a plain conversion would clip
                image = image.convert("I").point(lambda value: value / 257)
            image = image.convert("RGBA")
    except Exception as error:  # Pillow's decoders raise errors of many kinds
        unknown = isinstance(error, UnidentifiedImageError)
        reason = "not an image in a known format" if unknown else f"cannot read the image: {error}"
        raise FormatError(reason, file=getattr(source, "name", None)) from None
    seen = image.getchannel("A").point([0] * 128 + [255] * 128)
    image.putalpha(seen)
    return Image.composite(image, Image.new("RGBA", image.size), seen), stored.format in (
        "JPEG",
        "MPO",
    )


def _size(image: Image.Image, width: int | None) -> tuple[int, int]:
    if width is None:
        scale = _USUAL_SIDE / max(image.size)
    else:
        scale = whole_number(width, "width", least=1) / image.width
    across, down = (max(round(side * scale), 1) for side in image.size)
    if max(across, down) > _LONGEST_SIDE:
        raise InvalidPuzzleError(f"{across}x{down} is over the limit of {_LONGEST_SIDE} a side")
    return across, down


def _backgrounds(found: Labelled, is_cut_out: bool) -> set[int]:
    """Return the labels of empty cells: transparency, and what frames the picture like paper."""
    shares = border_shares(found.labels)
    whites = {
        label for label in shares if label != CLEAR and min(found.colors[label]) >= NEARLY_WHITE
    }
    if sum(shares[label] for label in whites) >= (0.5 if is_cut_out else 0.25):
        return {CLEAR, *whites}
    return {CLEAR} if is_cut_out else {max(shares, key=shares.__getitem__)}


def _picture(found: Labelled, backgrounds: set[int]) -> Picture[Pair]:
    """Number the colours from the commonest. The background becomes the white of the paper."""
    labels, width = found.labels.tobytes(), found.labels.width
    used = [label for label, _ in Counter(labels).most_common() if label not in backgrounds]
    numbers = dict.fromkeys(backgrounds, 0) | {label: n for n, label in enumerate(used, start=1)}
    looks = [_hex(found.colors[label]) for label in used]
    rows = (labels[start : start + width] for start in range(0, len(labels), width))
    return Picture.from_rows(
        ([numbers[label] for label in row] for row in rows), palette=[WHITE, *(looks or [BLACK])]
    )


def _hex(color: Color) -> str:
    return "#" + bytes(color).hex()
