"""Steps 3 and 4 for a photo in colour, which is reduced first and gets its colours after.

Fine detail in a photo is texture, so each cell starts as the mean of its pixels. Only the
*silhouette*, the cells that are not ground, keeps its thin parts as a drawing does.
"""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from cluegrid.image._arrays import Labeled, Labels, Mask, Pixels, averaged, difference, rgb_of
from cluegrid.image._colors import labeled, mean_colors
from cluegrid.image._ground import PAPER, figure_of
from cluegrid.image._reduction import reduced_mask
from cluegrid.image._subject import Subject
from cluegrid.image._symmetry import Board, mirrored
from cluegrid.nonogram._internal import WHITE

_SHADES = 16  # from which the colours are chosen
_BELL = [math.comb(16, nth) for nth in range(17)]  # a Gaussian of two cells, in whole numbers
_NEIGHBORS = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])
_PULL = 5  # the levels of misfit that a cell accepts to match one more neighbour
_LONELINESS = 30  # and the further levels that it accepts to match any at all
_SMOOTHINGS = 3


def posterized(subject: Subject, board: Board, most: int) -> Labeled:
    """Reduce a photo to the cells of `board`, in white and at most `most` other flat colours."""
    figure = subject.opaque
    if subject.ground == PAPER and not subject.is_cut_out:
        figure = figure_of(subject.pixels, WHITE)
    silhouette = reduced_mask(figure, board)
    opacity = figure.astype(np.uint8) * 255
    means = averaged(np.dstack([subject.pixels, opacity]), board.shape)[..., :3]
    cells = _clarified(means, silhouette)
    flat = _flattened(cells, most)
    labels = _smoothed(flat, cells, silhouette)
    return Labeled(mirrored(labels, board.axes), flat.colors)


def _flattened(cells: Pixels, most: int) -> Labeled:
    # These shades cover the whole range, so that a small, bold part gets one of its own.
    method = Image.Quantize.MAXCOVERAGE
    shaded = Image.fromarray(cells).quantize(max(most, _SHADES), method, kmeans=2)
    flat = labeled(np.asarray(shaded.convert("RGB")), WHITE, most)
    # The commonest shade of brown fur may be grey, so each colour becomes the mean of its cells.
    # Two means may look alike, and then they merge and are averaged again.
    while True:
        inks = mean_colors(cells, flat.labels)[1:]
        palette = np.array([rgb_of(color) for color in [WHITE, *inks]])
        merged = labeled(palette[flat.labels], WHITE, most)
        if len(merged.colors) == len(flat.colors):
            return merged
        flat = merged


def _clarified(cells: Pixels, silhouette: Mask) -> Pixels:
    """Sharpen the cells within `silhouette` by an unsharp mask, and make the others white."""
    weights = silhouette[..., np.newaxis].astype(np.int64)
    blurred = _nearby_sums(cells * weights) // np.maximum(_nearby_sums(weights), 1)
    sharpened: Pixels = np.clip(2 * cells.astype(np.int32) - blurred, 0, 255).astype(np.uint8)
    sharpened[~silhouette] = 255
    return sharpened


def _nearby_sums(values: NDArray[np.int64]) -> NDArray[np.int64]:
    for axis in (0, 1):
        values = ndimage.convolve1d(values, _BELL, axis)
    return values


def _smoothed(image: Labeled, cells: Pixels, silhouette: Mask) -> Labels:
    """Return new labels in which each cell leans to its neighbours' colours, so that grain goes.

    A cell whose true colour in `cells` is far from theirs, such as an eye, stays. Cells outside
    `silhouette` get the label 0.
    """
    labels, colors = image
    misfits = [difference(cells, rgb_of(color)) for color in colors]
    for _ in range(_SMOOTHINGS):
        costs = []
        for label, misfit in enumerate(misfits):
            matching = (silhouette & (labels == label)).astype(np.int16)
            neighbors = ndimage.convolve(matching, _NEIGHBORS, mode="constant")
            costs.append(misfit - _PULL * neighbors + _LONELINESS * (neighbors == 0))
        labels = np.argmin(costs, axis=0).astype(np.uint8)
    labels[~silhouette] = 0
    return labels
