"""The arrays that the steps pass to each other, and small operations on them.

Every array is indexed by row and then by column, and holds whole numbers or booleans, so that no
result depends on how a platform rounds. Colours are measured in *levels*, from 0 to 255.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels: TypeAlias = NDArray[np.uint8]  # with a last axis of RGB or RGBA, unless they are grey
Labels: TypeAlias = NDArray[np.uint8]  # indices into a list of colours
Mask: TypeAlias = NDArray[np.bool_]
Shape: TypeAlias = tuple[int, ...]  # rows and columns

UNSEEN = 5  # the levels by which two colours may differ and still look the same
EIGHT_WAYS = np.ones((3, 3), dtype=bool)  # pixels that meet at a corner are connected


class Labeled(NamedTuple):
    """An image in a few `#rrggbb` colours: first the ground, then by rising contrast with it."""

    labels: Labels
    colors: Sequence[str]


def rgb_of(color: str) -> Pixels:
    """Return the red, green and blue of a `#rrggbb` colour as an array."""
    return np.frombuffer(bytes.fromhex(color[1:]), dtype=np.uint8)


def color_of(pixel: Pixels) -> str:
    """Return a pixel's colour as `#rrggbb`, without any opacity."""
    return "#" + pixel[:3].tobytes().hex()


def grey_of(pixels: Pixels) -> Pixels:
    return np.asarray(Image.fromarray(pixels).convert("L"))


def difference(pixels: Pixels, others: Pixels) -> Pixels:
    """Return how far apart two RGB images are at each pixel, in the channel that differs most."""
    apart = np.maximum(pixels, others) - np.minimum(pixels, others)
    red, green, blue = np.moveaxis(apart, -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def is_uniform(pixels: Pixels, within: int = UNSEEN) -> bool:
    """Return whether no channel of an RGB image varies by more than `within`, out of 255."""
    return all(np.ptp(channel) <= within for channel in np.moveaxis(pixels, -1, 0))


def has_few_colors(pixels: Pixels, most: int) -> bool:
    """Return whether an image has at most `most` distinct colours."""
    return Image.fromarray(pixels).getcolors(most) is not None


def picked(pixels: Pixels, shape: Shape) -> Pixels:
    """Resize an image by taking the nearest pixel, so that no new colour arises."""
    return np.array(Image.fromarray(pixels).resize((shape[1], shape[0]), Image.Resampling.NEAREST))


def averaged(pixels: Pixels, shape: Shape) -> Pixels:
    """Resize an image by averaging. In RGBA, transparent pixels do not tint the others."""
    return np.array(Image.fromarray(pixels).resize((shape[1], shape[0]), Image.Resampling.BOX))


def shape_within(shape: Shape, longest: int) -> Shape:
    """Return the rows and columns of a shape, shrunk in proportion if a side is over `longest`."""
    scale = min(longest / max(shape[:2]), 1)
    return tuple(max(round(side * scale), 1) for side in shape[:2])


def bounds(mask: Mask) -> tuple[slice, slice]:
    """Return the rows and columns of the smallest box around a mask, or all if it is empty."""
    rows = np.flatnonzero(mask.any(axis=1))
    columns = np.flatnonzero(mask.any(axis=0))
    if not rows.size:
        return slice(None), slice(None)
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def runs(line: Labels | Mask) -> list[range]:
    """Return the range of indices of each stretch of equal values in a line."""
    changes = (np.flatnonzero(line[1:] != line[:-1]) + 1).tolist()
    return list(map(range, [0, *changes], [*changes, len(line)]))
