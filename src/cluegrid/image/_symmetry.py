"""Keeping a symmetric image symmetric, though rounding to cells favours one side.

Few images are symmetric to the pixel, so the halves are compared at a *glance*: at a small size,
and with some tolerance. If they match, the first half of the result is mirrored onto the second.
An *axis* is NumPy's: an image is symmetric on axis 1 if its left mirrors its right.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from cluegrid.image._arrays import Labels, Pixels, Shape, averaged, difference, shape_within
from cluegrid.image._ground import NOISE, figure_of
from cluegrid.image._subject import Kind, Subject

_GLANCE = 40  # the fewest pixels a side at which the halves are compared
_FEATURE = 80  # the levels of mismatch that mean a feature on one side only
_SOME_SHADING = 0.02  # the share of the image whose shading may differ by more than noise


class Board(NamedTuple):
    """The rows and columns that an image is reduced to, and the axes on which it is symmetric."""

    shape: Shape
    axes: list[int]


def mirror_axes(subject: Subject, cells: int) -> list[int]:
    """Return the axes on which an image is symmetric: 0 for top to bottom, 1 for left to right.

    Pixel art must match exactly. Any other image need only look so at `cells` a side, or at 40 if
    that is more.
    """
    return [axis for axis in (0, 1) if _is_symmetric(subject, axis, max(cells, _GLANCE))]


def _is_symmetric(subject: Subject, axis: int, glance: int) -> bool:
    pixels = subject.pixels
    if subject.kind is Kind.PIXEL_ART:
        return np.array_equal(pixels, np.flip(pixels, axis))
    shape = shape_within(pixels.shape, glance)
    mismatch = _mismatch(averaged(pixels, shape), averaged(np.flip(pixels, axis), shape))
    if mismatch.max() > _FEATURE or np.mean(mismatch > NOISE // 2) > _SOME_SHADING:
        return False
    # A glance misses hairlines, so each part of the figure must also be near its mirror image.
    figure = figure_of(pixels, subject.ground.color)
    reach = math.ceil(max(figure.shape) / glance)
    near = ndimage.maximum_filter(figure, 2 * reach + 1)
    return not np.any(np.flip(figure, axis) & ~near)


def _mismatch(pixels: Pixels, others: Pixels) -> Pixels:
    """Return how far two images differ at each pixel, if an edge may be a pixel out of place."""
    lowest = ndimage.minimum_filter(pixels, (3, 3, 1))
    highest = ndimage.maximum_filter(pixels, (3, 3, 1))
    return difference(others, np.clip(others, lowest, highest))


def mirrored_samples(labels: Labels, axes: list[int]) -> Labels:
    """Mirror a nearly symmetric image, but keep a stroke that lies just past its middle."""
    for axis in axes:
        length = labels.shape[axis]
        is_middle = abs(2 * np.arange(length) + 1 - length) <= length // _GLANCE
        middle = labels * np.expand_dims(is_middle, 1 - axis)
        labels = mirrored(np.maximum(labels, np.flip(middle, axis)), [axis])
    return labels


def mirrored(labels: Labels, axes: list[int]) -> Labels:
    """Replace the second half on each axis by the mirror image of the first."""
    for axis in axes:
        indices = np.arange(labels.shape[axis])
        labels = labels.take(np.minimum(indices, indices[::-1]), axis)
    return labels
