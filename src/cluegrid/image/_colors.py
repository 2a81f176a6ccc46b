"""Step 3: choose a few colours that a player can tell apart, and label each pixel with one.

The *shades* of an image are its distinct colours. Shades that look alike go to the commonest of
them, so no colour is invented. The grey of a hairline goes to the ink that drew it. While two
colours would pass for each other in a printed clue, or too many remain, the one that would be
missed least goes to its nearest, which is called its *heir*.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from cluegrid.image._arrays import Labeled, Pixels, color_of, has_few_colors, rgb_of
from cluegrid.nonogram._internal import contrast, look_alike

_Indices: TypeAlias = NDArray[np.integer]
_Areas: TypeAlias = dict[str, float]  # the pixels of each colour; the ground's are infinite

_MOST_EXACT_SHADES = 256  # an image with more is rounded
_ROUNDED_LEVELS = 16  # of each channel
_SHADING = 19  # a colour with less contrast than this to a commoner one may be shading on it
_JUST_SEEN = 2.3  # the least contrast that shows where two colours meet
_SOLID = 4  # the side of a square of pixels that no hairline or smooth edge can fill
_BLEND = 30  # the levels by which a mix of two colours may stray from the line between them
_GLARE = 0.04  # the share of light that even black ink reflects
_GAMMA = 2.2


def labeled(
    pixels: Pixels, ground: str, most: int, *, keeps_shades: bool = False, has_blends: bool = False
) -> Labeled:
    """Reduce an RGB image to the background colour `ground` and at most `most` other colours.

    Return each pixel's index into the colours, and the colours by rising contrast with `ground`.
    Colours that look alike merge, but with `keeps_shades`, two stay apart if an eye can see the
    edge between them. With `has_blends`, a colour that fills no area and is a mix of two others
    goes too.
    """
    has_gradients = not has_few_colors(pixels, _MOST_EXACT_SHADES)
    indices, shades = _rounded_shades(pixels) if has_gradients else _exact_shades(pixels)
    areas = _grouped(indices, shades, ground, _look_the_same if keeps_shades else look_alike)
    if has_blends:
        colors = list(areas)
        nearest = [_nearest(shade, colors) for shade in shades]
        heirs = _heirs_of_blends(_relabeled(indices, nearest, colors))
        shades = [heirs.get(color, shade) for color, shade in zip(nearest, shades, strict=True)]
        areas = {color: area for color, area in areas.items() if color not in heirs}
    while not keeps_shades and (tints := _tints(areas, has_gradients)):
        _merge_one(areas, among=tints)
    while len(areas) > most + 1:
        _merge_one(areas, among=list(areas))
    colors = sorted(areas, key=lambda color: contrast(color, ground))
    return _relabeled(indices, [_nearest(shade, colors) for shade in shades], colors)


def _exact_shades(pixels: Pixels) -> tuple[_Indices, list[str]]:
    """Return each pixel's index into the distinct colours of an image, and those as `#rrggbb`.

    The image must have at most 256 colours.
    """
    image = Image.fromarray(pixels).quantize(_MOST_EXACT_SHADES, Image.Quantize.MEDIANCUT)
    palette = np.array(image.getpalette(), dtype=np.uint8).reshape(-1, 3)
    return np.asarray(image), [color_of(shade) for shade in palette]


def _rounded_shades(pixels: Pixels) -> tuple[_Indices, list[str]]:
    """Divide the RGB cube into boxes, and return each pixel's box and each box's mean colour.

    Only the boxes that hold pixels are numbered, and each colour is the mean of those pixels.
    """
    coarse = pixels // (256 // _ROUNDED_LEVELS)
    boxes = np.ravel_multi_index(tuple(np.moveaxis(coarse, -1, 0)), [_ROUNDED_LEVELS] * 3)
    is_used = np.bincount(boxes.ravel()) > 0
    indices = (np.cumsum(is_used) - 1)[boxes]
    return indices, mean_colors(pixels, indices)


def mean_colors(pixels: Pixels, indices: _Indices) -> list[str]:
    """Return the mean `#rrggbb` colour of the pixels with each index, or black if it has none."""
    counts = np.maximum(np.bincount(indices.ravel()), 1)
    sums = [np.bincount(indices.ravel(), each.ravel()) for each in np.moveaxis(pixels, -1, 0)]
    means = np.rint(np.array(sums) / counts).astype(np.uint8)
    return [color_of(mean) for mean in means.T]


def _relabeled(indices: _Indices, chosen: list[str], colors: list[str]) -> Labeled:
    """Return an image in `colors`, in which a pixel with index `i` has the colour `chosen[i]`."""
    labels = np.array([colors.index(color) for color in chosen], dtype=np.uint8)
    return Labeled(labels[indices], colors)


def _grouped(
    indices: _Indices, shades: list[str], ground: str, is_same: Callable[[str, str], bool]
) -> _Areas:
    """Merge each colour of `shades` into `ground` or a commoner one, if `is_same` holds for them.

    `indices` holds each pixel's index into `shades`. Return the number of pixels of each colour
    that remains. That of `ground` is infinite.
    """
    counts = np.bincount(indices.ravel())
    areas = {ground: math.inf}
    for index in np.argsort(counts, kind="stable")[::-1]:
        shade = shades[index]
        leader = next((color for color in areas if is_same(color, shade)), shade)
        areas[leader] = areas.get(leader, 0) + int(counts[index])
    return areas


def _look_the_same(first: str, second: str) -> bool:
    return contrast(first, second) < _JUST_SEEN


def _heirs_of_blends(image: Labeled) -> dict[str, str]:
    """Map each colour that is only a hairline or a smooth edge to the colour that replaces it.

    Such a colour fills no square of 4 pixels a side, and is a mix of two others. The nearest colour
    that it may be mixed from replaces it, but never the background.
    """
    ground, *inks = image.colors
    lowest = ndimage.minimum_filter(image.labels, _SOLID)
    is_flat = lowest == ndimage.maximum_filter(image.labels, _SOLID)
    solid = {image.colors[label] for label in np.unique(image.labels[is_flat])}
    heirs: dict[str, str] = {}
    for color in sorted(inks, key=lambda ink: contrast(ink, ground)):
        if color in solid:
            continue
        others = [other for other in image.colors if other != color and other not in heirs]
        mixed = [pair for pair in combinations(others, 2) if _is_mix(color, *pair)]
        if mixed:
            heir = _nearest(color, [ink for pair in mixed for ink in pair if ink != ground])
            heirs = {blend: heir if old == color else old for blend, old in heirs.items()}
            heirs[color] = heir
    return heirs


def _is_mix(color: str, one: str, other: str) -> bool:
    """Return whether a colour is near the line between two others, in RGB."""
    sixteenths = np.arange(1, 16)[:, np.newaxis]
    mixes = (sixteenths * rgb_of(one) + (16 - sixteenths) * rgb_of(other)) // 16
    return bool(np.square(mixes - rgb_of(color)).sum(axis=1).min() < _BLEND**2)


def _tints(areas: _Areas, has_gradients: bool) -> list[str]:
    """Return the colours that would pass for a commoner one in print, or are only shading on it.

    Shading counts only with `has_gradients`, and never on the background. A colour may be listed
    several times.
    """
    tints = []
    for color, other in permutations(areas, 2):
        if areas[color] > areas[other]:
            continue
        is_shading = areas[other] < math.inf and contrast(color, other) < _SHADING
        if (is_shading and has_gradients) or look_alike(_printed(color), _printed(other)):
            tints.append(color)
    return tints


def _merge_one(areas: _Areas, among: list[str]) -> None:
    """Remove from `areas` the colour of `among` that would be missed least.

    Its pixels are added to those of the nearest other colour.
    """
    heirs = {color: _nearest(color, [each for each in areas if each != color]) for color in among}

    def loss(color: str) -> float:
        # By the root of the area, so that a small, distinct part such as an eye outlasts a shadow.
        return math.sqrt(areas[color]) * contrast(color, heirs[color]) ** 2

    color = min(among, key=loss)
    areas[heirs[color]] += areas.pop(color)


def _nearest(color: str, among: Sequence[str]) -> str:
    if color in among:
        return color
    return min(among, key=lambda each: contrast(_printed(color), _printed(each)))


@lru_cache(1024)
def _printed(color: str) -> str:
    """Return a colour lightened by the glare of paper or a screen, so dark ones draw together."""
    levels = bytes.fromhex(color[1:])
    lights = [_GLARE + (1 - _GLARE) * (level / 255) ** _GAMMA for level in levels]
    return "#" + bytes(round(255 * light ** (1 / _GAMMA)) for light in lights).hex()


def contrasts_between(colors: Sequence[str]) -> NDArray[np.int64]:
    """Return the contrast of each two colours in whole numbers, so that sums of them are exact."""
    return np.array([[round(contrast(one, other)) for other in colors] for one in colors])
