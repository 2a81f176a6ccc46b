"""Step 1: from a file of any size to upright sRGB pixels of a size that is cheap to work on."""

import io
import math
import os
import re
import struct
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from cluegrid.errors import FormatError
from cluegrid.image._arrays import Pixels, difference

LONGEST_SIDE = 2000  # in cells
NOTE_KEY = "cluegrid"  # of the text in which a PNG that we wrote keeps its size and palette

# Pillow knows more formats, but for some of them it starts another program, such as Ghostscript.
_FORMATS = "PNG, JPEG, GIF, WebP, AVIF, BMP, TIFF, ICO, PPM, PSD, PCX, QOI, XBM, XPM, TGA"
_MOST_PIXELS = 120_000_000
_MOST_A_SIDE = 65_535
_TOO_LARGE = f"it is over the limit of {_MOST_PIXELS:,} pixels, or of {_MOST_A_SIDE:,} a side"
_ENOUGH_PIXELS = 1200  # along the longer side
_STRIP_ROWS = 64  # of the result, which are converted at a time
_PROFILE_ROUNDING = 2  # the levels by which two makers' profiles of sRGB may disagree
# What white may be in a file of over 8 bits: 1.0, or the highest value of 8, 10, 12 or 16 bits.
_DEEP_WHITES = (1, 255, 1023, 4095, 65_535)
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Opened(NamedTuple):
    """An image in RGBA, and what its file says about it."""

    pixels: Pixels
    stored_size: tuple[int, int]  # the width and height in the file
    is_lossy: bool
    is_pbm: bool
    note: str | None


def opened(source: str | os.PathLike[str] | IO[bytes], cells: int) -> Opened:
    """Decode an image to upright sRGB pixels with opacity, or raise `FormatError`.

    A large image is shrunk, but keeps at least `cells` pixels on each side that has so many.
    """
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return opened(file, cells)
    try:
        return _decoded(_rewound(source), cells)
    except UnidentifiedImageError:
        reason = f"not an image in a known format ({_FORMATS})"
    except Image.DecompressionBombError:
        reason = f"cannot read the image: {_TOO_LARGE}"
    except Exception as error:  # Pillow's decoders raise errors of many kinds
        reason = f"cannot read the image: {error}"
    raise FormatError(reason, file=getattr(source, "name", None))


def _rewound(file: IO[bytes]) -> IO[bytes]:
    try:
        file.seek(0)
    except (AttributeError, io.UnsupportedOperation):  # a pipe
        return io.BytesIO(file.read())
    return file


def _decoded(file: IO[bytes], cells: int) -> Opened:
    stored = _identified(file)
    stored_size = stored.size
    _check_size(stored)
    # A JPEG can be decoded at a fraction of its size.
    stored.draft(None, _divided(stored_size, _spare_factor(stored, cells)))
    white = _white_level(stored)
    stored.load()
    image = _shrunk(stored, _spare_factor(stored, cells), white)
    with suppress(Exception):  # no orientation, or damaged EXIF data: the pixels are still good
        image = image.transpose(_UPRIGHT[stored.getexif()[ExifTags.Base.Orientation]])
    return Opened(
        _in_srgb(image, stored.info.get("icc_profile")),
        stored_size=stored_size,
        is_lossy=_is_lossy(stored, file),
        is_pbm=stored.format == "PPM" and stored.mode == "1",
        note=stored.info.get(NOTE_KEY),
    )


def _identified(file: IO[bytes]) -> Image.Image:
    """Return an image of which only the header has been read.

    `Image.open` warns from 89 million pixels, which a phone's photo or a scan can have. So the
    usual formats of such images are opened by their own classes.
    """
    for image_class in (JpegImageFile, PngImageFile):
        try:
            return image_class(file)
        except SyntaxError:  # Pillow's way to say that the file is in another format
            file.seek(0)
    Image.init()
    installed = [name for name in _FORMATS.upper().split(", ") if name in Image.OPEN]
    return Image.open(file, formats=installed)


def _check_size(stored: Image.Image) -> None:
    most_pixels = _MOST_PIXELS
    if Image.MAX_IMAGE_PIXELS is not None:  # a caller may have lowered it
        most_pixels = min(most_pixels, 2 * Image.MAX_IMAGE_PIXELS)  # where `Image.open` refuses
    if stored.width * stored.height > most_pixels or max(stored.size) > _MOST_A_SIDE:
        raise Image.DecompressionBombError


def _is_lossy(stored: Image.Image, file: IO[bytes]) -> bool:
    if stored.format != "WEBP":
        return stored.format in ("JPEG", "AVIF")
    # Pillow does not say which kind a WebP is, but the name of its chunk of pixels does.
    file.seek(len(b"RIFF....WEBP"))
    while True:
        name, length = struct.unpack("<4sI", file.read(8))
        if name in (b"VP8 ", b"VP8L"):
            return bool(name == b"VP8 ")
        # A frame of an animation holds its own chunks, after a header of 16 bytes.
        file.seek(16 if name == b"ANMF" else length + length % 2, os.SEEK_CUR)


def _spare_factor(image: Image.Image, cells: int) -> int:
    """Return the whole factor, at least 1, by which an image may be shrunk.

    Shrinking leaves at least 1200 pixels on the longer side, and `cells` on the shorter.
    """
    return max(1, min(max(image.size) // _ENOUGH_PIXELS, min(image.size) // cells))


def _divided(size: tuple[int, int], factor: int) -> tuple[int, int]:
    return math.ceil(size[0] / factor), math.ceil(size[1] / factor)


def _white_level(stored: Image.Image) -> float | None:
    """Guess the value of white in a file of over 8 bits a channel, or return None for any other.

    Such a file may use only some of its bits, so the guess goes by its highest value. For colour,
    the result is only the upper byte.
    """
    # Only the decoder's settings, which loading discards, show that colour was deep.
    is_deep_color = re.search(";16[BLN]", str(getattr(stored, "tile", "")))
    if _is_deep_grey(stored):
        highest = float(np.max(stored.convert("F").getextrema()))
        return next((white for white in _DEEP_WHITES if highest <= white), highest)
    if is_deep_color:  # Pillow keeps only the upper byte of each value
        highest = float(np.max(stored.getextrema()))
        return next(white >> 8 for white in _DEEP_WHITES if max(highest, 1) <= white >> 8)
    return None


def _is_deep_grey(image: Image.Image) -> bool:
    return image.mode.startswith(("I", "F"))


def _shrunk(stored: Image.Image, factor: int, white: float | None) -> Image.Image:
    """Return an image shrunk by `factor`, in 8-bit RGBA, grey or CMYK.

    `white` is the value that becomes 255, or None to keep the values. The work is done a strip at a
    time, since all of a large image in RGBA takes gigabytes.
    """
    mode = "RGBA"
    if stored.mode == "CMYK":  # it is converted later, by its profile
        mode = "CMYK"
    elif Image.getmodebase(stored.mode) == "L" and not stored.has_transparency_data:
        mode = "L"
    small = Image.new(mode, _divided(stored.size, factor))
    for top in range(0, small.height, _STRIP_ROWS):
        bottom = min((top + _STRIP_ROWS) * factor, stored.height)
        strip = stored.crop((0, top * factor, stored.width, bottom))
        if white is not None:
            strip = _in_eight_bits(strip, white)
        small.paste(strip.convert(mode).reduce(factor), (0, top))
    return small


def _in_eight_bits(strip: Image.Image, white: float) -> Image.Image:
    values = np.asarray(strip)
    levels = np.clip(np.nan_to_num(values) * (255 / white) + 0.5, 0, 255)
    is_grey = _is_deep_grey(strip)
    mode = "L" if is_grey else strip.mode
    image = Image.frombytes(mode, strip.size, levels.astype(np.uint8).tobytes())
    if "transparency" in strip.info:
        transparent = np.right_shift(strip.info["transparency"], 0 if is_grey else 8)
        image.putalpha(Image.fromarray(np.atleast_3d(values != transparent).any(axis=-1)))
    return image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Pixels:
    """Return RGBA pixels, converted to sRGB by the ICC `profile` if there is a usable one."""
    pixels = np.asarray(image if image.mode == "RGBA" else image.convert("RGBA"))
    if not profile:
        return pixels
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if source.profile.xcolor_space == "GRAY":
            image = image.convert("L")
        converted = ImageCms.profileToProfile(
            image, source, ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except (OSError, ImageCms.PyCMSError):  # a damaged profile, which viewers ignore too
        return pixels
    colors = np.asarray(converted)
    if difference(colors, pixels[..., :3]).max() <= _PROFILE_ROUNDING:
        return pixels
    return np.dstack([colors, pixels[..., 3]])
