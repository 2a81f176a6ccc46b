"""Reading an image that was given as a puzzle's file, where a pixel is meant to be a cell.

An editor may have dropped the note that `write` left. So an image that `write` could have made is
read cell for cell or refused, at any size. Any other is read as `read` does, with a warning.
"""

import io
import warnings

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError
from cluegrid.image._arrays import has_few_colors
from cluegrid.image._ground import hardened, is_feathered
from cluegrid.image._opening import LONGEST_SIDE, Opened, opened
from cluegrid.image._options import Options
from cluegrid.image._reading import picture_from
from cluegrid.image._subject import Kind, is_grey, subject_of
from cluegrid.image._writing import restored
from cluegrid.nonogram import Picture

_MOST_COLORS = 256  # of a puzzle within the default limits, with the background


def read_puzzle_file(content: bytes, name: str | None) -> Picture[Pair]:
    """Read an image as a picture, and warn if its size in cells is not one that its file states."""
    file = opened(io.BytesIO(content), cells=1)
    picture = restored(file)
    if picture is None:
        picture = _by_its_pixels(file)
    rows = picture.to_rows()
    cells = f"{len(rows[0])}x{len(rows)}"
    width, height = file.stored_size
    # The second size is that of an image which its EXIF data turned upright.
    is_pixel_for_cell = cells in (f"{width}x{height}", f"{height}x{width}")
    is_as_noted = file.note is not None and file.note.startswith(f"{cells} ")
    if not is_pixel_for_cell and not is_as_noted:
        warnings.warn(
            f"{name or 'the image'} of {width}x{height} pixels was read as {cells} cells; "
            "to choose the size, use image.read (cluegrid from-image)",
            stacklevel=1,
        )
    return picture


def _by_its_pixels(file: Opened) -> Picture[Pair]:
    fits_a_board = max(file.stored_size) <= LONGEST_SIDE
    subject = subject_of(file, largest_flat_art=LONGEST_SIDE) if fits_a_board else subject_of(file)
    may_be_ours = file.note or (fits_a_board and _has_colors_of_a_puzzle(file))
    if may_be_ours and subject.kind is not Kind.PIXEL_ART:
        raise FormatError(
            "the image has too many colours or is too large to be read with one pixel to a cell; "
            "to reduce it, use image.read (cluegrid from-image)"
        )
    return picture_from(subject, Options(invert=False if file.is_pbm else None))


def _has_colors_of_a_puzzle(file: Opened) -> bool:
    """Return whether an image is lossless, has no translucent pixel, and has at most 256 colours.

    An image that is all in greys, even in only black and white, gives False.
    """
    if file.is_lossy or is_feathered(file.pixels):
        return False
    pixels = hardened(file.pixels)
    return not is_grey(pixels) and has_few_colors(pixels, _MOST_COLORS)
