"""From a file of any kind and size to upright RGBA pixels of a size that is cheap to work on."""

import io
import os
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple, cast

from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from cluegrid.errors import FormatError
from cluegrid.image._filters import eroded, where

LONGEST_SIDE = 2000  # in cells
LARGEST_ICON = 60  # pixels a side; in so few, even smooth or thin parts are pixel art
NOTE_KEY = "cluegrid"  # of the text in which a PNG that we wrote keeps its size and palette

_MOST_PIXELS = 120_000_000
_LONGEST_SIDE = 65_535
_ENOUGH = 1200  # pixels along the longer side
_STRIP = 64  # rows of the result that are converted at a time
_FAINT = 48  # the least opacity, of 255, that is part of a hairline
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_TOO_LARGE = f"it is over the limit of {_MOST_PIXELS:,} pixels, or of {_LONGEST_SIDE:,} a side"


class Opened(NamedTuple):
    """An image whose pixels are opaque or transparent black, and what its file says about it."""

    image: Image.Image
    pixels: tuple[int, int]  # its width and height in the file
    is_jpeg: bool
    is_pbm: bool
    is_feathered: bool  # it had half-transparent pixels, as smooth edges do
    note: str | None


def opened(source: str | os.PathLike[str] | IO[bytes], cells: int) -> Opened:
    """Open an image, and leave it at least `cells` pixels on each side that has so many."""
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return opened(file, cells)
    try:
        return _decoded(_identified(source), cells)
    except UnidentifiedImageError:
        reason = "not an image in a known format"
    except Image.DecompressionBombError:
        reason = f"cannot read the image: {_TOO_LARGE}"
    except Exception as error:  # Pillow's decoders raise errors of many kinds
        reason = f"cannot read the image: {error}"
    raise FormatError(reason, file=getattr(source, "name", None))


def _identified(file: IO[bytes]) -> Image.Image:
    """Read an image's header.

    `Image.open` warns from 89 million pixels, which a phone's photo or a scan can have. So the
    usual formats of those are opened by their own classes, and `_decoded` checks the size.
    """
    try:
        file.seek(0)
    except (AttributeError, io.UnsupportedOperation):  # a pipe
        file = io.BytesIO(file.read())
    for image_class in (JpegImageFile, PngImageFile):
        try:
            return image_class(file)
        except SyntaxError:  # Pillow's way to say that the file is in another format
            file.seek(0)
    return Image.open(file)


def _decoded(stored: Image.Image, cells: int) -> Opened:
    most_pixels = _MOST_PIXELS
    if Image.MAX_IMAGE_PIXELS is not None:  # a caller may have lowered it
        most_pixels = min(most_pixels, 2 * Image.MAX_IMAGE_PIXELS)  # where `Image.open` refuses
    if stored.width * stored.height > most_pixels or max(stored.size) > _LONGEST_SIDE:
        raise Image.DecompressionBombError
    pixels = stored.size
    if (factor := _spare(stored, cells)) > 1:  # a JPEG can be decoded at a fraction of its size
        stored.draft(None, (-(-stored.width // factor), -(-stored.height // factor)))
    stored.load()
    image = _shrunk(stored, _spare(stored, cells))
    with suppress(Exception):  # no orientation, or damaged EXIF data: the pixels are still good
        image = image.transpose(_UPRIGHT[stored.getexif()[ExifTags.Base.Orientation]])
    is_feathered = any(image.getchannel("A").histogram()[1:255])
    drawn = where(image.getchannel("A"), _FAINT.__le__)
    if max(image.size) > LARGEST_ICON and not eroded(drawn, 2).getbbox():
        image.putalpha(drawn)  # it is all hairlines, which a cut at half opacity would break
    seen = image.getchannel("A").point([0] * 128 + [255] * 128)
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return Opened(
        Image.composite(image, Image.new("RGBA", image.size), seen),
        pixels=pixels,
        is_jpeg=stored.format in ("JPEG", "MPO"),
        is_pbm=(stored.format, stored.mode) == ("PPM", "1"),
        is_feathered=is_feathered,
        note=stored.info.get(NOTE_KEY),
    )


def _spare(image: Image.Image, cells: int) -> int:
    """Return the factor by which an image is larger than it need be."""
    return max(1, min(max(image.size) // _ENOUGH, min(image.size) // cells))


def _shrunk(stored: Image.Image, factor: int) -> Image.Image:
    """Convert and shrink a strip at a time, since all of a large image in RGBA takes gigabytes."""
    white = _white_level(stored)
    small = Image.new("RGBA", (-(-stored.width // factor), -(-stored.height // factor)))
    for top in range(0, small.height, _STRIP):
        bottom = min((top + _STRIP) * factor, stored.height)
        strip = stored.crop((0, top * factor, stored.width, bottom))
        if white is not None:
            strip = strip.convert("F").point(lambda level: level * (255 / white) + 0.5)
        is_grey = strip.mode in ("1", "L", "F") and not strip.has_transparency_data
        small.paste(strip.convert("L" if is_grey else "RGBA").reduce(factor), (0, top))
    return small


def _white_level(stored: Image.Image) -> float | None:
    """Return what stands for white in grey of over 8 bits, whose files seldom use all of them."""
    if not stored.mode.startswith(("I", "F")):
        return None
    _, highest = cast("tuple[float, float]", stored.convert("F").getextrema())
    return next((level for level in (1, 255, 65_535) if highest <= level), highest)
