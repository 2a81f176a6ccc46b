"""From an image file to a picture: the caller's options, and the order of the steps."""

import math
import os
from collections import Counter
from collections.abc import Sequence
from typing import IO

import attrs
from PIL import Image

from cluegrid._core.cells import Pair
from cluegrid._core.checks import whole_number
from cluegrid.errors import FormatError, InvalidPuzzleError
from cluegrid.image._colors import Labelled, labelled, posterized
from cluegrid.image._filters import (
    UNSEEN,
    Size,
    darker,
    is_uniform,
    lighter,
    mapped,
    pooled,
    sharpened,
    where,
)
from cluegrid.image._ink import INK_ON_PAPER, MOST_TONES, inked, outlined, thresholded
from cluegrid.image._opening import LONGEST_SIDE, opened
from cluegrid.image._reduction import reduced, sampled_size
from cluegrid.image._subject import PAPER, Ground, Subject, figure_of, is_open, subject_of
from cluegrid.image._writing import restored
from cluegrid.nonogram import Picture
from cluegrid.nonogram._internal import BLACK, WHITE, look_alike

_USUAL_SIDE = 40  # of a square with as many cells as a picture gets
_LONGEST_SHARE = 1.25  # of that side, so that a long picture still prints on a page
_RANGES = {
    "width": (1, LONGEST_SIDE),
    "height": (1, LONGEST_SIDE),
    "colors": (1, 253),
    "threshold": (0, 255),
}


@attrs.frozen
class Options:
    """The options of `read`."""

    width: int | None = None
    height: int | None = None
    colors: int | None = None
    crop: bool | None = None
    threshold: int | None = None
    invert: bool | None = None
    outline: bool = False

    def __attrs_post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            value = getattr(self, name)
            if value is not None:
                number = whole_number(value, name, least=least, most=most)
                object.__setattr__(self, name, number)  # the class is frozen
        if self.colors not in (None, self.most_colors):
            raise InvalidPuzzleError(
                f"threshold, invert and outline draw in black, so colors cannot be {self.colors}"
            )

    @property
    def most_colors(self) -> int | None:
        return 1 if self.threshold is not None or self.invert or self.outline else self.colors

    def size_for(self, subject: Subject) -> Size:
        """Return the cells that the image takes up, in its own aspect ratio."""
        pixels = subject.image.size
        scales = [
            cells / side
            for cells, side in zip((self.width, self.height), pixels, strict=True)
            if cells
        ]
        usual = _USUAL_SIDE / max(math.sqrt(math.prod(pixels)), max(pixels) / _LONGEST_SHARE)
        scale = min(scales, default=1 if subject.is_pixel_art else usual)
        across, down = (max(round(side * scale), 1) for side in pixels)
        if max(across, down) > LONGEST_SIDE:
            raise InvalidPuzzleError(f"{across}x{down} is over the limit of {LONGEST_SIDE} a side")
        return across, down


_OUTLINED_COLORS = 3
_NOTHING_LEFT = (
    "the drawing is too fine or too faint for any cell to get ink; "
    "raise width= (--width), or give threshold= (--threshold)"
)


def read(
    source: str | os.PathLike[str] | IO[bytes],
    /,
    *,
    width: int | None = None,
    height: int | None = None,
    colors: int | None = None,
    crop: bool | None = None,
    threshold: int | None = None,
    invert: bool | None = None,
    outline: bool = False,
) -> Picture[Pair]:
    """Turn an image file into a nonogram picture.

    The image is turned upright by its EXIF data, and keeps its aspect ratio.

    Pixel art is read cell for cell, and all of it but the transparent and the white parts is ink.
    An image counts as pixel art if it has at most 40 pixels a side. So does hard-edged art of up to
    200 cells a side, even if it was enlarged by a whole factor, or by any factor from 3. So does a
    screenshot of an unmarked grid with at least 5 cells a side, of at least 6 pixels each.

    Any other image is reduced to cells. Its background is whatever is transparent or frames the
    image, but in a colour photo only white is left empty. In a black and white picture, each colour
    of a drawing becomes ink or paper so as to keep the most edges, and a photo is divided at a
    level of grey.

    Pillow may warn of damaged metadata, or of a very large image that is not a JPEG or a PNG.

    >>> import io
    >>> pbm = io.BytesIO(b"P1 3 2  1 1 0  0 1 0")
    >>> print(read(pbm))
    ##.
    .#.

    Args:
        source: A path, or a file that is open in binary mode.
        width: The number of columns, from 1 to 2000. With None, it follows from `height`. If both
            are None, pixel art keeps its own size, with the largest cells that fit its pixels, and
            any other image gets about 1600 cells, with at most 50 a side.
        height: The number of rows, from 1 to 2000. With None, it follows from `width`. If both are
            given, the image is centred on a board of that size.
        colors: The most colours besides the background, from 1 to 253. No two of them look alike,
            and 1 means black. With None, pixel art and a drawing in up to 32 colours keep their
            colours, a colourful photo or an image with transparency gets 6, and any other image
            becomes black.
        crop: Whether to cut off the empty margins first. With None, only pixel art keeps its
            margins.
        threshold: The level of grey that divides ink from paper, from 0 (black) to 255 (white).
            With None, ink and paper are told apart automatically.
        invert: True turns the light parts into ink, and False the dark parts. With None, the dark
            parts are ink, except that a light drawing on a dark background is drawn as its figure,
            unless the image is pixel art or a PBM.
        outline: Whether to draw only the edges of shapes and colours.

    Returns:
        A picture on a `Rectangle`, whose palette holds the colours that were kept.

    Raises:
        FormatError: The file is not an image, is damaged, or has over 120 million pixels or over
            65,535 pixels a side; or nothing of its drawing would show.
        InvalidPuzzleError: A number is not an integer in its range, or the picture would have over
            2000 cells a side. Or `colors` is over 1 together with `threshold`, `invert=True` or
            `outline`, which all draw in black.
        OSError: The file cannot be opened.
    """
    options = Options(width, height, colors, crop, threshold, invert, outline)
    file = opened(source, cells=max(options.width or 1, options.height or 1))
    is_as_written = options == Options(crop=crop, invert=invert) and not (crop or invert)
    if file.note and is_as_written and (picture := restored(file.image, file.note)):
        return picture
    if invert is None and file.is_pbm:
        options = attrs.evolve(options, invert=False)
    return picture_from(subject_of(file), options)


def picture_from(subject: Subject, options: Options) -> Picture[Pair]:
    crop = options.crop
    invert = options.invert
    threshold = options.threshold
    colors = options.most_colors or subject.usual_colors
    subject = subject._replace(ground=_ground(subject, colors, invert))
    if crop is None:  # a photo in colour fills its frame
        crop = not subject.is_pixel_art and (subject.ground.is_plain or colors == 1)
    if crop:
        box, photo = _figure(subject, threshold, invert).getbbox(), subject.photo
        subject = subject._replace(image=subject.image.crop(box), photo=photo and photo.crop(box))
    picture = _picture(*_cells(subject, options, colors), options)
    if threshold is None and not any(picture.values()) and not is_uniform(subject.image):
        raise FormatError(_NOTHING_LEFT)
    return picture


def _cells(subject: Subject, options: Options, colors: int) -> Labelled:
    size = options.size_for(subject)
    if colors > 1:
        return _in_color(subject, size, colors, subject.is_exact and options.colors is None)
    is_swapped = options.invert is not None and options.invert != subject.ground.is_dark
    return Labelled(_in_black(subject, size, options, is_swapped), INK_ON_PAPER)


def _ground(subject: Subject, colors: int, invert: bool | None) -> Ground:
    """Choose what becomes paper. In pixel art, a dark frame or a lawn is part of the picture."""
    ground = subject.ground
    if colors > 1:
        return PAPER if subject.is_pixel_art or (invert is False and ground.is_dark) else ground
    if not ground.is_plain or (subject.is_pixel_art and ground.is_dark):
        return Ground(WHITE, is_plain=False)  # as in a photo, it is the dark that draws
    return ground


def _figure(subject: Subject, threshold: int | None, invert: bool | None) -> Image.Image:
    """Return the mask of what is no margin. A dark ground that stays ink is none."""
    ground = PAPER if invert is False and subject.ground.is_dark else subject.ground
    if threshold is None and subject.is_exact:
        return figure_of(subject.image, ground.color, noise=UNSEEN)
    if threshold is None and ground.is_plain:
        return figure_of(subject.image, ground.color)
    return thresholded(subject.image, threshold, is_light_ink=ground.is_dark)


def _in_color(subject: Subject, size: Size, colors: int, keeps_shades: bool = False) -> Labelled:
    """Return the colour of each cell. Of a photo, only the silhouette has thin parts."""
    if not (photo := subject.photo):
        found = _labelled(subject, size, colors, keeps_shades=keeps_shades)
        return Labelled(reduced(found, size, is_photo=False), found.colors)
    shape = pooled(mapped(photo.getchannel("A"), [0] + [1] * 255), sampled_size(size), lighter)
    figure = where(reduced(Labelled(shape, INK_ON_PAPER), size, is_photo=True), bool)
    cells, inks = posterized(photo, figure, colors)
    inks, edge = inks if len(inks) > 1 else INK_ON_PAPER, where(outlined(figure), bool)
    if subject.ground == PAPER and is_open(edge, where(cells, (0).__eq__)):
        cells.paste(len(inks) - 1, mask=edge)
    return Labelled(cells, inks)


def _labelled(subject: Subject, size: Size, colors: int, *, keeps_shades: bool = False) -> Labelled:
    image, ground, pen = subject.image, subject.ground, 0
    if not subject.is_pixel_art and image.size != size:
        image = sharpened(pooled(image, sampled_size(size), lighter if ground.is_dark else darker))
        pen = 0 if subject.photo else max(round(image.width / size[0] / 3), 1)
    return labelled(image, ground.color, colors, keeps_shades=keeps_shades, pen=pen)


def _in_black(subject: Subject, size: Size, options: Options, is_swapped: bool) -> Image.Image:
    """Return 1 for each cell of ink, and 0 for paper."""
    if options.threshold is not None or not subject.ground.is_plain:
        ink = thresholded(subject.image, options.threshold, is_light_ink=subject.ground.is_dark)
        ink = pooled(ink, sampled_size(size), lighter)
    elif options.outline:
        return outlined(_in_color(subject, size, _OUTLINED_COLORS).labels)
    else:
        ink = inked(_labelled(subject, size, MOST_TONES))
    cells = reduced(Labelled(ink, INK_ON_PAPER), size, bool(subject.photo))
    if options.outline:
        return outlined(cells)
    return mapped(cells, [1, 0]) if is_swapped else cells


def _picture(cells: Image.Image, colors: Sequence[str], options: Options) -> Picture[Pair]:
    """Number the colours from the commonest. The ground becomes the white of the paper."""
    board = Image.new("L", (options.width or cells.width, options.height or cells.height))
    board.paste(cells, ((board.width - cells.width) // 2, (board.height - cells.height) // 2))
    used = [label for label, _ in Counter(board.tobytes()).most_common()]
    # White would not show on paper. So if a drawing has some, its coloured ground stays as ink.
    whites = [label for label in used if look_alike(colors[label], WHITE)]
    paper = whites if whites and not look_alike(colors[0], WHITE) else [0]
    inks = [label for label in used if label not in paper]
    numbers = (inks.index(label) + 1 if label in inks else 0 for label in range(256))
    numbered = mapped(board, numbers).tobytes()
    rows = (numbered[start : start + board.width] for start in range(0, len(numbered), board.width))
    palette = [colors[label] for label in inks] or [BLACK]
    return Picture.from_rows(rows, palette=[WHITE, *palette])
