"""From an image file to a picture: the order of the steps."""

import os
from collections import Counter
from typing import IO

import attrs
import numpy as np

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError
from cluegrid.image._arrays import UNSEEN, Labeled, Mask, is_uniform
from cluegrid.image._colors import labeled
from cluegrid.image._cut_outs import with_edge_closed, with_tints_deepened
from cluegrid.image._ground import NOISE, PAPER, Ground, figure_of
from cluegrid.image._ink import MOST_TONES, in_black, inked, outline_of, thresholded
from cluegrid.image._opening import opened
from cluegrid.image._options import Options
from cluegrid.image._photos import posterized
from cluegrid.image._reduction import reduced, reduced_mask
from cluegrid.image._sampling import sampled_drawing
from cluegrid.image._subject import Kind, Subject, subject_of
from cluegrid.image._symmetry import Board
from cluegrid.image._writing import restored
from cluegrid.nonogram import Picture
from cluegrid.nonogram._internal import BLACK, WHITE, look_alike

_OUTLINED_COLORS = 3  # whose edges `outline` draws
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

    The file may be a PNG, JPEG, GIF, WebP, AVIF, BMP, TIFF, ICO, PPM (or PGM or PBM), PSD, PCX,
    QOI, XBM, XPM or TGA. The image is turned upright by its EXIF data, converted to sRGB by its
    colour profile, and keeps its aspect ratio.

    Pixel art is read cell for cell, and all of it but the transparent and the white parts is ink.
    An image counts as pixel art if it has at most 40 pixels a side. So does hard-edged art of up to
    200 cells a side, even if it was enlarged by a whole factor, or by any factor from 3. So does a
    screenshot of an unmarked grid with at least 5 cells a side, of at least 6 pixels each.

    Any other image is reduced to cells. Its background is whatever is transparent or frames the
    image, but in a colour photo only white is left empty. In a black and white picture, each colour
    of a drawing becomes ink or paper so as to keep the most edges, and a photo is divided at a
    level of grey. An image that is symmetric, left to right or top to bottom, gives a symmetric
    picture.

    A PNG that `write` made gives back the picture that was written, if no option is given.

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
        crop: Whether to cut off the empty margins first. With None, they are cut off, except in
            pixel art, and in a colour picture of an image that has no plain background.
        threshold: The level of grey that divides ink from paper, from 0 (black) to 255 (white).
            With None, ink and paper are told apart automatically.
        invert: True turns the light parts into ink, and False the dark parts. With None, the dark
            parts are ink, except that a light drawing on a dark background is drawn as its figure,
            unless the image is pixel art or a PBM.
        outline: Whether to draw only the edges of shapes and colours.

    Returns:
        A picture on a `Rectangle`, whose palette holds the colours that were kept.

    Raises:
        FormatError: The file is in none of those formats, is damaged, or has over 120 million
            pixels or over 65,535 pixels a side; or nothing of its drawing would show.
        InvalidPuzzleError: A number is not an integer in its range, or the picture would have over
            2000 cells a side. Or `colors` is over 1 together with `threshold`, `invert=True` or
            `outline`, which all draw in black.
        OSError: The file cannot be opened.
    """
    options = Options(width, height, colors, crop, threshold, invert, outline)
    file = opened(source, cells=max(options.width or 1, options.height or 1))
    if options.changes_nothing:
        picture = restored(file)
        if picture is not None:
            return picture
    if invert is None and file.is_pbm:
        options = attrs.evolve(options, invert=False)
    return picture_from(subject_of(file), options)


def picture_from(subject: Subject, options: Options) -> Picture[Pair]:
    """Reduce an image to a picture as `options` ask. Raise `FormatError` if a drawing vanishes."""
    colors = options.most_colors or subject.usual_colors
    subject = attrs.evolve(subject, ground=_paper(subject, options, colors))
    subject = _cropped(subject, options, colors)
    board = options.board_for(subject)
    if colors > 1:
        keeps_shades = subject.is_exact and options.colors is None
        cells = _cells_in_color(subject, board, colors, keeps_shades=keeps_shades)
    else:
        cells = in_black(_cells_in_black(subject, board, options))
    picture = _numbered(_centered(cells, options))
    if options.threshold is None and not any(picture.values()) and not is_uniform(subject.pixels):
        raise FormatError(_NOTHING_LEFT)
    return picture


def _paper(subject: Subject, options: Options, colors: int) -> Ground:
    """Return the background that is to be left empty, in a picture of so many `colors`.

    It is the image's own, with exceptions that get white. In colour, those are pixel art and a dark
    background with `invert=False`. In black, they are a background that is not plain and a dark one
    in pixel art.
    """
    ground = subject.ground
    is_pixel_art = subject.kind is Kind.PIXEL_ART
    if colors > 1:
        return PAPER if is_pixel_art or options.keeps_as_ink(ground) else ground
    if not ground.is_plain or (is_pixel_art and ground.is_dark):
        return Ground(WHITE, is_plain=False)  # as in a photo, it is the dark that draws
    return ground


def _cropped(subject: Subject, options: Options, colors: int) -> Subject:
    """Return the image without its empty margins, or as it is if `options.crop` is False.

    With None, pixel art keeps its margins, and so does an image without a plain background if
    `colors` is over 1. A dark background is no margin if `options.invert` is False.
    """
    crop = options.crop
    if crop is None:
        fills_its_frame = colors > 1 and not subject.ground.is_plain
        crop = subject.kind is not Kind.PIXEL_ART and not fills_its_frame
    if not crop:
        return subject
    ground = PAPER if options.keeps_as_ink(subject.ground) else subject.ground
    if options.threshold is not None or not (ground.is_plain or subject.is_exact):
        figure = thresholded(subject.pixels, options.threshold, is_ink_light=ground.is_dark)
    elif subject.is_cut_out:
        figure = subject.opaque
    else:
        figure = figure_of(subject.pixels, ground.color, UNSEEN if subject.is_exact else NOISE)
    return subject.cropped_to(figure)


def _cells_in_color(
    subject: Subject, board: Board, colors: int, *, keeps_shades: bool = False
) -> Labeled:
    if subject.is_cut_out:
        subject = with_tints_deepened(subject)
    if subject.kind is Kind.PHOTO:
        cells = posterized(subject, board, colors)
    else:
        cells = reduced(_labeled_samples(subject, board, colors, keeps_shades=keeps_shades), board)
    return with_edge_closed(cells, subject, board, colors) if subject.is_cut_out else cells


def _cells_in_black(subject: Subject, board: Board, options: Options) -> Mask:
    ground = subject.ground
    if options.threshold is not None or not ground.is_plain:
        ink = thresholded(subject.pixels, options.threshold, is_ink_light=ground.is_dark)
        cells = in_black(reduced_mask(ink, board))
    elif options.outline:
        cells = _cells_in_color(subject, board, _OUTLINED_COLORS)
    else:
        ink = inked(_labeled_samples(subject, board, MOST_TONES))
        cells = reduced(in_black(ink), board)
        if subject.is_cut_out:
            cells = with_edge_closed(cells, subject, board, most_colors=1)
    if options.outline:
        return outline_of(cells.labels)
    # So far the ink is the figure, which is light on a dark ground and dark on a light one.
    is_swapped = options.invert is not None and options.invert != ground.is_dark
    return cells.labels == 0 if is_swapped else cells.labels > 0


def _labeled_samples(
    subject: Subject, board: Board, colors: int, *, keeps_shades: bool = False
) -> Labeled:
    ground = subject.ground
    if subject.kind is Kind.PIXEL_ART or subject.pixels.shape[:2] == board.shape:
        return labeled(subject.pixels, ground.color, colors, keeps_shades=keeps_shades)
    samples = sampled_drawing(subject.pixels, board.shape, ground)
    return labeled(samples, ground.color, colors, has_blends=subject.kind is Kind.DRAWING)


def _centered(cells: Labeled, options: Options) -> Labeled:
    margins = []
    for wanted, taken in zip((options.height, options.width), cells.labels.shape, strict=True):
        spare = (wanted or taken) - taken
        margins.append((spare // 2, spare - spare // 2))
    return Labeled(np.pad(cells.labels, margins), cells.colors)


def _numbered(cells: Labeled) -> Picture[Pair]:
    """Return the cells as a picture on white, with its colours numbered from the commonest.

    The background's cells become empty. But if it is not white and some cells are, those become
    empty instead, and the background stays as a colour.
    """
    labels, colors = cells
    used = [label for label, _ in Counter(labels.tobytes()).most_common()]
    # White would not show on paper. So if a drawing has some, its coloured ground stays as ink.
    whites = [label for label in used if look_alike(colors[label], WHITE)]
    paper = whites if whites and not look_alike(colors[0], WHITE) else [0]
    inks = [label for label in used if label not in paper]
    numbers = np.zeros(len(colors), dtype=np.uint8)
    numbers[inks] = range(1, len(inks) + 1)
    palette = [colors[label] for label in inks] or [BLACK]
    return Picture.from_rows(numbers[labels].tolist(), palette=[WHITE, *palette])
