"""Choosing a few colours that a player can tell apart, and labelling each pixel with one.

Colours that look alike go to the commonest of them, so none is invented. The grey of a hairline
goes to the ink that drew it. While two would pass for each other in a printed clue, or too many
remain, the one that would be missed least goes to its nearest.
"""

import math
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import combinations, permutations
from typing import NamedTuple, cast

from PIL import Image, ImageChops, ImageFilter, ImageStat

from cluegrid.image._filters import cheapest, difference, eroded, mapped, where
from cluegrid.nonogram._internal import WHITE, contrast, look_alike

_SHADES = 128  # an image with more colours is first rounded to so many
_SHADING = 19  # and in it, colours with less contrast than this count as one
_GLARE = 0.04  # the share of light that even black ink reflects
_GAMMA = 2.2
_BLEND = 30  # levels by which a mix of two colours may stray from the line between them
_JUST_SEEN = 2.3  # the least contrast that shows where two colours meet
_PHOTO_SHADES = 16
_CLARITY = ImageFilter.UnsharpMask(radius=2, percent=100)  # in cells; it brings out small features
_PULL = 0.2  # the weight of a cell's neighbours, against that of its own colour


class Labelled(NamedTuple):
    """A grey image of indices into `colors`: the ground, then by rising contrast with it."""

    labels: Image.Image
    colors: Sequence[str]


def labelled(
    image: Image.Image, ground: str, most: int, *, keeps_shades: bool, pen: int = 0
) -> Labelled:
    """Label an RGB image with its ground and at most so many other colours.

    With `keeps_shades`, two colours stay apart if an eye can see the edge between them. A colour
    with no area that reaches `pen` pixels each way may be a blend of two others.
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
    indices = Image.frombytes("L", image.size, shaded.tobytes())
    if pen:
        colors = list(areas)
        nearest = [_nearest(shade, colors) for shade in shades]
        heirs = _blends(Labelled(mapped(indices, map(colors.index, nearest)), colors), pen)
        shades = [heirs.get(color, shade) for color, shade in zip(nearest, shades, strict=True)]
        areas = {color: area for color, area in areas.items() if color not in heirs}
    while not keeps_shades and (tints := _tints(areas, is_exact)):
        _merge_one(areas, among=tints)
    while len(areas) > most + 1:
        _merge_one(areas, among=list(areas))
    colors = sorted(areas, key=lambda color: contrast(color, ground))
    labels = (colors.index(_nearest(shade, colors)) for shade in shades)
    return Labelled(mapped(indices, labels), colors)


def posterized(photo: Image.Image, figure: Image.Image, most: int) -> Labelled:
    """Label the cells of a photo with white and a few flat colours. `figure` masks those cells."""
    small = photo.resize(figure.size, Image.Resampling.BOX)
    # The ground takes the colours beside it, or sharpening would darken the figure's edge.
    flat = small.convert("RGBa").filter(ImageFilter.BoxBlur(3)).convert("RGBA")
    flat.paste(small, mask=where(small.getchannel("A"), bool))
    flat = flat.convert("RGB").filter(_CLARITY)
    flat.paste(WHITE, mask=ImageChops.invert(figure))
    shaded = flat.quantize(max(most, _PHOTO_SHADES), Image.Quantize.MAXCOVERAGE, kmeans=2)
    labels, colors = labelled(shaded.convert("RGB"), WHITE, most, keeps_shades=False)
    # The commonest shade of brown fur may be grey, so each colour becomes the mean of its cells.
    means = Image.new("RGB", flat.size, WHITE)
    for area in [where(labels, label.__eq__) for label in range(1, len(colors))]:
        if area.getbbox():
            means.paste(tuple(map(round, ImageStat.Stat(flat, area).mean)), mask=area)
    labels, colors = labelled(means, WHITE, most, keeps_shades=False)
    misfits = [difference(flat, Image.new("RGB", flat.size, color)) for color in colors]
    for _ in range(3):  # each cell leans to its neighbours, so grain goes and an eye stays
        others = (ImageChops.darker(figure, where(labels, n.__ne__)) for n in range(len(colors)))
        pulls = (other.filter(ImageFilter.BoxBlur(1)) for other in others)
        labels = cheapest([Image.blend(*pair, _PULL) for pair in zip(misfits, pulls, strict=True)])
    # A lone cell is grain too, unless it has the darkest ink, as a pupil does.
    usual = labels.filter(ImageFilter.ModeFilter(3))
    for area in [where(labels, label.__eq__) for label in range(len(colors) - 1)]:
        is_lone = where(area.filter(ImageFilter.BoxBlur(1)), lambda level: level < 255 * 1.5 / 9)
        labels.paste(usual, mask=reduce(ImageChops.darker, (area, is_lone, where(usual, bool))))
    return Labelled(ImageChops.darker(labels, figure), colors)


def _look_the_same(first: str, second: str) -> bool:
    return contrast(first, second) < _JUST_SEEN


def _blends(found: Labelled, pen: int) -> dict[str, str]:
    """Find the colours that are only a hairline or a smooth edge, and the heir of each."""
    (ground, *inks), heirs = found.colors, dict[str, str]()
    for color in sorted(inks, key=lambda each: contrast(each, ground)):
        others = [each for each in found.colors if each != color and each not in heirs]
        mixes = [pair for pair in combinations(others, 2) if _is_mix(color, *pair)]
        area = where(found.labels, found.colors.index(color).__eq__)
        if mixes and not eroded(area, pen).getbbox():
            heirs[color] = _nearest(
                color, [each for pair in mixes for each in pair if each != ground]
            )
            heirs |= {blend: heirs[color] for blend, heir in heirs.items() if heir == color}
    return heirs


def _is_mix(color: str, one: str, other: str) -> bool:
    ends = list(zip(_rgb(one), _rgb(other), strict=True))
    mixes = ([a + (b - a) * step / 16 for a, b in ends] for step in range(1, 16))
    return any(math.dist(_rgb(color), mix) < _BLEND for mix in mixes)


def _tints(areas: dict[str, float], is_exact: bool) -> list[str]:
    """Return the colours that would pass for a commoner one in print, or are only shading on it."""
    return [
        color
        for color, other in permutations(areas, 2)
        if areas[color] <= areas[other]
        and (
            look_alike(_printed(color), _printed(other))
            or (not is_exact and areas[other] < math.inf and contrast(color, other) < _SHADING)
        )
    ]


@lru_cache(1024)
def _printed(color: str) -> str:
    """Add the glare of paper or a screen, in which dark colours draw together."""
    lights = (_GLARE + (1 - _GLARE) * (level / 255) ** _GAMMA for level in _rgb(color))
    return "#" + bytes(round(255 * light ** (1 / _GAMMA)) for light in lights).hex()


def _rgb(color: str) -> bytes:
    return bytes.fromhex(color[1:])


def _merge_one(areas: dict[str, float], among: list[str]) -> None:
    heirs = {color: _nearest(color, [each for each in areas if each != color]) for color in among}
    # By the root of the area, so that a small, distinct part such as an eye outlasts a shadow.
    color = min(among, key=lambda each: math.sqrt(areas[each]) * contrast(each, heirs[each]) ** 2)
    areas[heirs[color]] += areas.pop(color)


def _nearest(color: str, among: Sequence[str]) -> str:
    if color in among:
        return color
    return min(among, key=lambda each: contrast(_printed(color), _printed(each)))
