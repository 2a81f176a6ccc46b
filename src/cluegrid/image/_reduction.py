"""From many labelled pixels to a few cells.

Each cell takes the commonest label under it, since averaging would invent colours. That loses all
that is thinner than a cell, so such parts are found, by the top-hat transform, and drawn back in:
first the gaps in solid areas, then the strokes. Dust is dropped.
"""

from functools import reduce

from PIL import Image, ImageChops, ImageFilter, ImageOps

from cluegrid.image._colors import Labelled
from cluegrid.image._filters import Size, dilated, exceeds, mapped, opening, shifted, where
from cluegrid.image._thinning import SPECK, Spacing, bridges, spaced, traced
from cluegrid.nonogram._internal import contrast

_MOST_SAMPLES = 20  # along the side of a cell
_MOST_PIXELS = 1200  # along the side of the image
_FEWEST_FOR_STROKES = 3
_FAINTEST_STROKE = 15  # in contrast with what lies on both sides
_FAINTEST_GAP = 30


def sampled_size(size: Size) -> Size:
    """Return the size in pixels at which to look at an image that is to have so many cells."""
    samples = max(1, min(_MOST_SAMPLES, _MOST_PIXELS // max(size)))
    return size[0] * samples, size[1] * samples


def reduced(found: Labelled, size: Size, is_photo: bool) -> Image.Image:
    """Return the label of each cell. The thin parts of a photo are not spaced."""
    if found.labels.size == size:
        return found.labels
    labels = found.labels.resize(sampled_size(size), Image.Resampling.NEAREST)
    samples = labels.width // size[0]
    # A margin of ground, so that what touches the border is no thinner or thicker for it.
    labels = ImageOps.expand(labels, samples)
    cells = _commonest(labels, samples)
    if samples >= _FEWEST_FOR_STROKES:
        labels.paste(0, mask=_specks(where(labels, bool), samples // 2))
        _draw_thin_parts(Labelled(labels, found.colors), cells, is_photo)
    return ImageOps.crop(cells, 1)


def _commonest(labels: Image.Image, samples: int) -> Image.Image:
    size = (labels.width // samples, labels.height // samples)
    cells, most = Image.new("L", size), Image.new("L", size)
    for label in reversed(_used(labels)):
        share = where(labels, label.__eq__).reduce(samples)
        cells.paste(label, mask=exceeds(share, most))
        most = ImageChops.lighter(most, share)
    return cells


def _specks(figure: Image.Image, radius: int) -> Image.Image:
    """Return the mask of the dots that a square can enclose, and that fill little of it."""
    across, down = (figure.filter(ImageFilter.BoxBlur(way)) for way in ((radius, 0), (0, radius)))
    frame = [shifted(across, 0, way) for way in (radius, -radius)]
    frame += [shifted(down, way, 0) for way in (radius, -radius)]
    is_full = where(figure.filter(ImageFilter.BoxBlur(radius)), lambda level: level > 255 * SPECK)
    return dilated(where(reduce(ImageChops.lighter, frame, is_full), (0).__eq__), radius)


def _used(labels: Image.Image) -> list[int]:
    return [label for label, area in enumerate(labels.histogram()) if area]


def _draw_thin_parts(found: Labelled, cells: Image.Image, is_photo: bool) -> None:
    labels, used, samples = found.labels, _used(found.labels), found.labels.width // cells.width
    boldness = mapped(labels, (contrast(color, found.colors[0]) for color in found.colors))
    solid = opening(boldness, samples * 3 // 4)
    gaps = ImageChops.darker(
        _thin_parts(ImageChops.invert(solid), samples, _FAINTEST_GAP),
        _thin_parts(ImageChops.invert(boldness), samples, _FAINTEST_GAP),
    )
    strokes = _thin_parts(boldness, samples, _FAINTEST_STROKE)
    for parts, order in ((gaps, used[::-1]), (strokes, used)):
        for label in order:
            if (stroke := ImageChops.darker(parts, where(labels, label.__eq__))).getbbox():
                _draw(stroke, labels, label, cells, is_spaced=parts is strokes and not is_photo)


def _draw(
    stroke: Image.Image, labels: Image.Image, label: int, cells: Image.Image, *, is_spaced: bool
) -> None:
    area = where(labels, label.__eq__)
    spacing = (
        spaced(labels, label, labels.width // cells.width) if is_spaced else Spacing(set(), {})
    )
    for cell, between in spacing.gaps.items():
        if cells.getpixel(cell) == label:
            cells.putpixel(cell, between)
    for cell in traced(stroke, area, where(cells, label.__eq__), spacing):
        cells.putpixel(cell, label)
    for cell, gap in bridges(area, where(cells, label.__eq__)) if is_spaced else ():
        cells.paste(cells.crop((*gap, gap[0] + 1, gap[1] + 1)), cell)


def _thin_parts(grey: Image.Image, samples: int, faintest: int) -> Image.Image:
    """Return the mask of what is brighter than its surroundings, and thinner than a cell."""
    # A square does not fit into the very edge of a round shape, which is no stroke for all that.
    thick = dilated(opening(grey, samples // 2), samples // 6)
    return exceeds(grey, thick, by=faintest)
