"""Choosing a few colours that a player can tell apart, and labelling each pixel with one.

Colours that look alike go to the commonest of them, so none is invented. While too many remain, the
one that would be missed least goes to its nearest.
"""

import math
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple, cast

from PIL import Image

from cluegrid.image._filters import mapped
from cluegrid.nonogram._internal import contrast, look_alike

_SHADES = 128  # an image with more colours is first rounded to so many
_SHADING = 19  # and in it, colours with less contrast than this count as one
_JUST_SEEN = 2.3  # the least contrast that shows where two colours meet


class Labelled(NamedTuple):
    """A grey image of indices into `colors`: the ground, then by rising contrast with it."""

    labels: Image.Image
    colors: Sequence[str]


def labelled(image: Image.Image, ground: str, most: int, *, keeps_shades: bool) -> Labelled:
    """Label an RGB image with its ground and at most so many other colours.

    With `keeps_shades`, two colours stay apart if an eye can see the edge between them.
    """
    is_same = _look_the_same if keeps_shades else look_alike
    is_exact = image.getcolors(256) is not None
    shaded = (
        image.quantize(256, Image.Quantize.MEDIANCUT)
        if is_exact
        else image.quantize(_SHADES, Image.Quantize.FASTOCTREE)
    )
    channels = bytes(shaded.getpalette() or [])
    shades = ["#" + channels[at : at + 3].hex() for at in range(0, len(channels), 3)]
    counts = sorted(cast("list[tuple[int, int]]", shaded.getcolors()), reverse=True)
    areas = {ground: math.inf}
    for count, shade in counts:
        leader = next((each for each in areas if is_same(each, shades[shade])), shades[shade])
        areas[leader] = areas.get(leader, 0) + count
    while not is_exact and (tints := _tints(areas)):
        _merge_one(areas, among=tints)
    while len(areas) > most + 1:
        _merge_one(areas, among=list(areas))
    colors = sorted(areas, key=lambda color: contrast(color, ground))
    labels = (colors.index(_nearest(shade, colors)) for shade in shades)
    return Labelled(mapped(Image.frombytes("L", image.size, shaded.tobytes()), labels), colors)


def _look_the_same(first: str, second: str) -> bool:
    return contrast(first, second) < _JUST_SEEN


def _tints(areas: dict[str, float]) -> list[str]:
    """Return the colours that are only shading on a commoner one."""
    return [
        color
        for color, other in permutations(areas, 2)
        if areas[color] <= areas[other] < math.inf and contrast(color, other) < _SHADING
    ]


def _merge_one(areas: dict[str, float], among: list[str]) -> None:
    heirs = {color: _nearest(color, [each for each in areas if each != color]) for color in among}
    # By the root of the area, so that a small, distinct part such as an eye outlasts a shadow.
    color = min(among, key=lambda each: math.sqrt(areas[each]) * contrast(each, heirs[each]) ** 2)
    areas[heirs[color]] += areas.pop(color)


def _nearest(color: str, among: Sequence[str]) -> str:
    return min(among, key=lambda each: contrast(color, each))
