"""Reducing an image to black ink on paper."""

from itertools import accumulate

from PIL import Image, ImageChops

from cluegrid.image._reduction import CLEAR, NEARLY_WHITE, Labelled, border_shares

_INK = 0


def inked(image: Image.Image, size: tuple[int, int]) -> Labelled:
    cover = _ink(image).resize(size, Image.Resampling.BOX)
    # A thin stroke never covers half a cell, so the bar is half of what the fuller cells reach.
    touched = sorted(filter(None, cover.tobytes())) or [255]
    bar = touched[len(touched) * 9 // 10] / 2
    return Labelled(
        cover.point([_INK if level > bar else CLEAR for level in range(256)]), [(0, 0, 0)]
    )


def _ink(image: Image.Image) -> Image.Image:
    """Return a mask of all but the paper: of a cut-out, all but its white; else the dark part."""
    grey, opaque = image.convert("L"), image.getchannel("A")
    if opaque.getextrema()[0] == 0:
        painted = ImageChops.darker(opaque, _below(grey, NEARLY_WHITE))
        return painted if painted.getbbox() else opaque
    dark = _below(grey, _threshold(grey.histogram()))
    # At night, it is the light that draws.
    is_night = (
        border_shares(dark).get(255, 0) > 0.9 and dark.histogram()[255] > sum(dark.histogram()) / 2
    )
    return ImageChops.invert(dark) if is_night and dark.getextrema()[0] == 0 else dark


def _below(grey: Image.Image, limit: int) -> Image.Image:
    return grey.point([255 * (level < limit) for level in range(256)])


def _threshold(histogram: list[int]) -> int:
    """Otsu's method: split the levels where the two sides differ most, weighted by their sizes."""
    counts = [0, *accumulate(histogram)]
    sums = [0, *accumulate(level * count for level, count in enumerate(histogram))]
    contrasts = {
        limit: (sums[-1] * count - sums[limit] * counts[-1]) ** 2 / (count * (counts[-1] - count))
        for limit, count in enumerate(counts)
        if 0 < count < counts[-1]
    }
    return max(contrasts, key=contrasts.__getitem__, default=128)
