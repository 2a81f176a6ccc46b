"""Step 2: find the subject. What kind of image is this, and how many colours does it call for?"""

from enum import Enum, auto

import attrs
import numpy as np
from PIL import Image
from scipy import ndimage

from cluegrid.image._arrays import (
    UNSEEN,
    Mask,
    Pixels,
    bounds,
    difference,
    has_few_colors,
    picked,
    shape_within,
)
from cluegrid.image._ground import (
    NOISE,
    PAPER,
    Ground,
    figure_of,
    ground_of,
    hardened,
    hardened_by_piece,
    is_feathered,
    is_partly_transparent,
)
from cluegrid.image._opening import Opened
from cluegrid.image._pixel_art import LARGEST_PIXEL_ART, LARGEST_SPRITE, screenshot_cells, unscaled
from cluegrid.nonogram._internal import WHITE

_LARGEST_ICON = 60  # pixels a side; in so few, even smooth or thin parts are pixel art
_MOST_FLAT_COLORS = 33  # with the ground
_USUAL_COLORS = 6
_PALE = 45  # the levels below white within which a colour is too pale for an ink
_STRAY_TRANSPARENCY = 0.005  # a share of the image; so little, as at its corners, is no ground
_GLANCE = 150  # the pixels a side at which texture and hues are measured
_EDGE = 60  # the levels by which neighbours differ at an edge, and not in a texture
_RINGING = 3  # the pixels from an edge within which a lossy file has noise
_TEXTURED = 0.22  # a share of the figure
_BUSY = 0.18  # a share of the image
_HUES = 6  # the levels by which chroma varies in a colour photo, and not in a photo of a sketch


class Kind(Enum):
    """What the fine detail of an image means."""

    PIXEL_ART = auto()  # each pixel is a cell
    DRAWING = auto()  # strokes, which should survive
    PHOTO = auto()  # texture, or too many strokes to keep, which should be averaged away


@attrs.frozen(eq=False)
class Subject:
    """An image in RGB, on white where it was transparent. Pixel art has one pixel to a cell."""

    pixels: Pixels
    opaque: Mask
    kind: Kind
    ground: Ground
    usual_colors: int  # how many it gets if the caller names no number
    is_exact: bool = False  # an artist chose each colour, so none is noise or a blurred edge
    is_cut_out: bool = False  # it is a drawing or a photo, and its ground is transparent

    def cropped_to(self, figure: Mask) -> "Subject":
        """Return the image cut to the smallest box around a mask, or whole if the mask is empty."""
        box = bounds(figure)
        return attrs.evolve(self, pixels=self.pixels[box], opaque=self.opaque[box])


def subject_of(file: Opened, largest_flat_art: int = LARGEST_PIXEL_ART) -> Subject:
    """Classify an image as pixel art, a drawing or a photo, and find its background."""
    is_small = max(file.pixels.shape[:2]) <= LARGEST_SPRITE
    is_smooth = is_feathered(file.pixels)
    rgba = hardened(file.pixels)
    if not is_small and not file.is_lossy:
        rgba = unscaled(rgba)
    was_enlarged = rgba.shape != file.pixels.shape

    # *Flat* art has a few colours, and no noise. With hard edges, it may be large pixel art.
    is_flat = not file.is_lossy and has_few_colors(rgba, _MOST_FLAT_COLORS)
    if is_flat and not is_smooth:
        largest = largest_flat_art
    else:
        largest = LARGEST_PIXEL_ART if was_enlarged else _LARGEST_ICON
    if max(rgba.shape[:2]) <= largest:
        subject = _pixel_art(rgba, is_flat=is_flat, is_sprite=is_small or was_enlarged)
    else:
        rgba = hardened_by_piece(file.pixels) if is_smooth else rgba
        subject = _drawing_or_photo(rgba, is_flat=is_flat)
    if is_small:
        return subject
    return _screenshot(subject) or subject


def _pixel_art(rgba: Pixels, *, is_flat: bool, is_sprite: bool) -> Subject:
    opaque = rgba[..., 3] > 0
    colors = 1 if opaque.all() else _USUAL_COLORS
    if is_sprite or is_flat:
        colors = _MOST_FLAT_COLORS
    pixels = _on_paper(rgba, pale=UNSEEN)
    is_exact = is_sprite and is_flat
    return Subject(pixels, opaque, Kind.PIXEL_ART, ground_of(rgba), colors, is_exact=is_exact)


def _drawing_or_photo(rgba: Pixels, *, is_flat: bool) -> Subject:
    opaque = rgba[..., 3] > 0
    ground = ground_of(rgba)
    pixels = _on_paper(rgba, pale=_PALE)
    inside = _without_margins(pixels, ground)
    glance = picked(inside, shape_within(inside.shape, _GLANCE))

    kind = Kind.DRAWING
    colors = 1 if opaque.all() else _USUAL_COLORS
    if is_flat:
        if not is_grey(pixels):
            colors = _MOST_FLAT_COLORS
    elif _is_textured(glance, ground):
        kind = Kind.PHOTO
        if _has_hues(glance):
            colors = _USUAL_COLORS
    elif ground == PAPER and _is_busy(glance):
        kind = Kind.PHOTO
    is_cut_out = bool(np.mean(~opaque) > _STRAY_TRANSPARENCY)
    return Subject(pixels, opaque, kind, ground, colors, is_cut_out=is_cut_out)


def _screenshot(subject: Subject) -> Subject | None:
    """Return a screenshot of a grid as pixel art with a pixel for each cell, or else None."""
    cells = screenshot_cells(_without_margins(subject.pixels, subject.ground))
    if cells is None:
        return None
    opaque = np.ones(cells.shape[:2], dtype=bool)
    return Subject(cells, opaque, Kind.PIXEL_ART, ground_of(cells), _MOST_FLAT_COLORS)


def _without_margins(pixels: Pixels, ground: Ground) -> Pixels:
    return pixels[bounds(figure_of(pixels, ground.color, NOISE // 2))]


def is_grey(pixels: Pixels) -> bool:
    return bool(np.all(pixels[..., 1:3] == pixels[..., :1]))


def _on_paper(rgba: Pixels, pale: int) -> Pixels:
    """Return the RGB of RGBA pixels. A white icon, which was made for a dark page, turns black.

    That is an image with transparent parts in which no channel is more than `pale` below white.
    """
    pixels = rgba[..., :3].copy()
    if is_partly_transparent(rgba) and not figure_of(pixels, WHITE, pale).any():
        pixels[rgba[..., 3] > 0] = 0
    return pixels


def _is_textured(pixels: Pixels, ground: Ground) -> bool:
    """Return whether over 22% of what is drawn has the slight changes of colour of a photo.

    A plain background does not count, but any other does.
    """
    figure = figure_of(pixels, ground.color, NOISE // 2)
    if not ground.is_plain:
        figure[:] = True
    inside = ndimage.minimum_filter(figure, 2 * _RINGING + 1)
    changes = _changes(pixels)
    textured = inside & (changes > UNSEEN) & (changes < _EDGE)
    return bool(textured.sum() > _TEXTURED * figure.sum())


def _is_busy(pixels: Pixels) -> bool:
    """Return whether a coloured figure on white is so full of edges that cells cannot show them."""
    inside = ndimage.minimum_filter(figure_of(pixels, WHITE, NOISE // 2), 3)
    edges = inside & (_changes(pixels) > NOISE)
    return bool(edges.mean() > _BUSY) and not is_grey(pixels)


def _changes(pixels: Pixels) -> Pixels:
    """Return the range of the values in the 3x3 block around each pixel, in its widest channel."""
    highest = ndimage.maximum_filter(pixels, (3, 3, 1))
    lowest = ndimage.minimum_filter(pixels, (3, 3, 1))
    return difference(highest, lowest)


def _has_hues(pixels: Pixels) -> bool:
    chroma = np.asarray(Image.fromarray(pixels).convert("YCbCr"))[..., 1:]
    return bool(chroma.std(axis=(0, 1)).max() > _HUES)
