"""Dividing an image into black ink and paper.

A photo is divided at a level of grey. A drawing in colour would lose its features that way, since a
yellow face is as light as paper and a red one as dark as its eyes. So each of its colours becomes
ink or paper in the way that keeps the most of the edges between them: a maximum cut.
"""

from collections import Counter
from itertools import accumulate, product

from PIL import Image, ImageChops, ImageOps

from cluegrid.image._colors import Labelled
from cluegrid.image._filters import dilated, mapped, shifted, where
from cluegrid.nonogram._internal import BLACK, WHITE, contrast

MOST_TONES = 7  # colours besides the ground; every way to divide them is tried
INK_ON_PAPER = (WHITE, BLACK)

_SHADING = 10  # an edge with no more contrast than this is worth nothing
_MIDTONE = 40  # other things being equal, a colour with more contrast to the ground is ink
_TONE_WEIGHT = 3
_BOLD_EDGE = 25


def thresholded(image: Image.Image, threshold: int | None, *, is_light_ink: bool) -> Image.Image:
    """Return 1 for ink and 0 for paper, divided at a level of grey, by default the best one."""
    grey = image.convert("L")
    limit = _best_threshold(grey.histogram()) if threshold is None else threshold
    return mapped(grey, ((level < limit) != is_light_ink for level in range(256)))


def _best_threshold(histogram: list[int]) -> int:
    """Otsu's method: split the levels where the two sides differ most, weighted by their sizes."""
    counts = [0, *accumulate(histogram)]
    sums = [0, *accumulate(level * count for level, count in enumerate(histogram))]
    contrasts = {
        limit: (sums[-1] * count - sums[limit] * counts[-1]) ** 2 / (count * (counts[-1] - count))
        for limit, count in enumerate(counts)
        if 0 < count < counts[-1]
    }
    return max(contrasts, key=contrasts.__getitem__, default=128)


def inked(found: Labelled) -> Image.Image:
    """Return 1 for ink and 0 for paper. A bold edge with paper on both sides becomes a line."""
    labels, colors = found
    side = max(labels.size)
    worths = {
        (one, other): length / side * max(contrast(colors[one], colors[other]) - _SHADING, 0)
        for (one, other), length in _edges(labels).items()
    }
    leanings = [
        _TONE_WEIGHT * area / side**2 * (contrast(color, colors[0]) - _MIDTONE)
        for color, area in zip(colors, labels.histogram(), strict=False)
    ]

    def worth(is_ink: tuple[int, ...]) -> float:
        kept = sum(each for (one, other), each in worths.items() if is_ink[one] != is_ink[other])
        return kept + sum(each for label, each in enumerate(leanings) if is_ink[label])

    is_ink = max(product([0], *[[1, 0]] * (len(colors) - 1)), key=worth)
    ink = mapped(labels, is_ink)
    for low, high in worths:
        if not (is_ink[low] or is_ink[high]) and contrast(colors[low], colors[high]) >= _BOLD_EDGE:
            beside = dilated(where(labels, low.__eq__), 1)
            ink.paste(1, mask=ImageChops.darker(beside, where(labels, high.__eq__)))
    return ink


def _edges(labels: Image.Image) -> Counter[tuple[int, int]]:
    """Measure the edge between each two labels, by counting the pairs of pixels across it."""
    base = MOST_TONES + 1
    lengths = Counter[tuple[int, int]]()
    for moved in (shifted(labels, 1, 0), shifted(labels, 0, 1)):
        pairs = ImageChops.add(mapped(labels, range(0, base**2, base)), moved)
        for pair, count in enumerate(pairs.histogram()):
            low, high = sorted(divmod(pair, base))
            if count and low != high:
                lengths[low, high] += count
    return lengths


def outlined(labels: Image.Image) -> Image.Image:
    """Return 1 for each cell beside one with a lower label. Beyond the border lies the ground."""
    framed = ImageOps.expand(labels, 1)
    lowest = framed
    for step in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        lowest = ImageChops.darker(lowest, shifted(framed, *step))
    drops = ImageOps.crop(ImageChops.subtract(framed, lowest), 1)
    return mapped(drops, [0] + [1] * 255)
