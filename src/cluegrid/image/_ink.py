"""Step 3 for a picture in black: divide an image into ink and paper.

A photo is divided at a level of grey. A drawing in colour would lose its features that way, since a
yellow face is as light as paper and a red one as dark as its eyes. So each of its colours becomes
ink or paper in the way that keeps the most of the edges between them: a maximum cut.
"""

import math
from itertools import accumulate, combinations, compress, product

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from cluegrid.image._arrays import Labeled, Labels, Mask, Pixels, grey_of
from cluegrid.nonogram._internal import BLACK, WHITE, contrast

MOST_TONES = 7  # colours besides the ground; every way to divide them is tried

_SHADING = 10  # an edge with no more contrast than this is worth nothing
_BOLD_EDGE = 25  # an edge with this contrast is drawn even if both of its sides are paper
_MIDTONE = 40  # other things being equal, a colour with more contrast to the ground is ink
_TONE_WEIGHT = 3  # of that preference, against the edges
_FOUR_WAYS = ndimage.generate_binary_structure(2, 1)


def in_black(ink: Mask) -> Labeled:
    """Return a mask as a labelled image: 1 for black where it is set, and 0 for white elsewhere."""
    return Labeled(ink.astype(np.uint8), (WHITE, BLACK))


def thresholded(pixels: Pixels, threshold: int | None, *, is_ink_light: bool) -> Mask:
    """Return a mask of the pixels that are darker than the grey `threshold`.

    With `is_ink_light`, it is of the other pixels. With None, Otsu's method chooses the threshold.
    """
    grey = grey_of(pixels)
    if threshold is None:
        threshold = _best_threshold(grey)
    return grey >= threshold if is_ink_light else grey < threshold


def _best_threshold(grey: Pixels) -> int:
    """Return the level of grey that best parts the darker pixels from the rest, by Otsu's method.

    An image in a single grey gives 128.
    """
    histogram = np.bincount(grey.ravel()).tolist()
    counts = [0, *accumulate(histogram)]
    sums = [0, *accumulate(level * count for level, count in enumerate(histogram))]

    def separation(threshold: int) -> float:
        darker = counts[threshold]
        lighter = grey.size - darker
        return float((sums[-1] * darker - sums[threshold] * grey.size) ** 2 / (darker * lighter))

    thresholds = [level for level, darker in enumerate(counts) if 0 < darker < grey.size]
    return max(thresholds, key=separation, default=128)


def inked(image: Labeled) -> Mask:
    """Return a mask of the pixels to draw in black, for a drawing in a few colours.

    Each colour becomes black or white so as to keep the most edges. A bold edge with white on both
    sides becomes a line.
    """
    labels, colors = image
    is_ink = _best_division(image)
    ink = np.array(is_ink)[labels]
    papers = [label for label in range(len(colors)) if not is_ink[label]]
    for paler, bolder in combinations(papers, 2):
        if contrast(colors[paler], colors[bolder]) < _BOLD_EDGE:
            continue
        if np.any(ndimage.binary_dilation(labels == paler) & (labels == bolder)):
            ink |= ndimage.maximum_filter(labels == paler, 3) & (labels == bolder)
    return ink


def _best_division(image: Labeled) -> tuple[bool, ...]:
    """Return whether to draw each colour in black, so that the most contrast at edges is kept.

    A colour far from the background leans to black. The background, which is first, is never black.
    """
    labels, colors = image
    side = max(labels.shape)
    lengths = _edge_lengths(image)
    areas = np.bincount(labels.ravel(), minlength=len(colors))
    edge_worths = {
        (one, other): lengths[one, other] / side * (contrast(colors[one], colors[other]) - _SHADING)
        for one, other in combinations(range(len(colors)), 2)
        if contrast(colors[one], colors[other]) > _SHADING
    }
    ink_worths = [
        _TONE_WEIGHT * area / side**2 * (contrast(color, colors[0]) - _MIDTONE)
        for color, area in zip(colors, areas, strict=True)
    ]

    def worth(is_ink: tuple[bool, ...]) -> float:
        kept = [each for (one, other), each in edge_worths.items() if is_ink[one] != is_ink[other]]
        return math.fsum([*kept, *compress(ink_worths, is_ink)])

    divisions = [(False, *inks) for inks in product([True, False], repeat=len(colors) - 1)]
    return max(divisions, key=worth)


def _edge_lengths(image: Labeled) -> NDArray[np.int64]:
    """Return a matrix that counts, for each two labels, the pairs of pixels across their edge."""
    count = len(image.colors)
    lengths = np.zeros((count, count), dtype=np.int64)
    for labels in (image.labels, image.labels.T):
        pairs = labels[:-1] * count + labels[1:]
        lengths += np.bincount(pairs.ravel(), minlength=count**2).reshape(count, count)
    return lengths + lengths.T


def outline_of(labels: Labels) -> Mask:
    """Return a mask of the cells that share a side with a lower label. Beyond the border lies 0."""
    return labels > ndimage.minimum_filter(labels, footprint=_FOUR_WAYS, mode="constant")
