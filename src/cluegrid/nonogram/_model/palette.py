"""How colours look. A *palette* has a `#rrggbb` for each colour, with the background at 0."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple, TypeAlias

from cluegrid._core.checks import safe_repr
from cluegrid.errors import InvalidPuzzleError

Palette: TypeAlias = tuple[str, ...]

WHITE = "#ffffff"
BLACK = "#000000"
_HEX_COLOR = re.compile("#[0-9a-fA-F]{6}")

# Colour-blind players can tell these apart.
_OKABE_ITO = ("#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#f0e442")
_FIRST_STOCK_COLORS = (WHITE, BLACK, *_OKABE_ITO)
_RGB_COLORS = 0x1000000
# An odd stride visits every RGB colour once, and this stride lands far from the previous colour.
_STOCK_STRIDE = 0x9E3779
_MOST_COLORS = 65535

# The eye can just see a contrast of 1 between colours that lie side by side. Small clues that are
# far apart on a page need much more.
_LEAST_CONTRAST = 12
# The weights of linear red, green and blue in CIE X, Y and Z, scaled so that white is (1, 1, 1).
_X_WEIGHTS = (0.4339, 0.3762, 0.1899)
_Y_WEIGHTS = (0.2126, 0.7152, 0.0722)
_Z_WEIGHTS = (0.0177, 0.1095, 0.8728)
_CHROMA_DAMPING = 0.045


class Appearance(NamedTuple):
    """A colour as a point in a space where distance is how different two colours look."""

    lightness: float  # from 0 for black to 100 for white
    redness: float
    yellowness: float


def stock_colors() -> Iterator[str]:
    """Yield distinct colours for a puzzle that has no palette, starting with the background."""
    yield from _FIRST_STOCK_COLORS
    for step in count(1):
        rgb = step * _STOCK_STRIDE % _RGB_COLORS
        color = f"#{rgb:06x}"
        if color not in _FIRST_STOCK_COLORS:
            yield color


def as_palette(written: Iterable[str] | None, highest: int) -> Palette:
    """Return a caller's palette, checked for the colours up to `highest`, or a stock palette."""
    if highest > _MOST_COLORS:
        raise InvalidPuzzleError(
            f"colours count from 1 to {_MOST_COLORS}, not to {safe_repr(highest)}"
        )
    if written is None:
        inks = max(highest, 1)  # a blank puzzle still offers black
        return tuple(islice(stock_colors(), inks + 1))
    palette = tuple(written)
    for color in palette:
        if not isinstance(color, str) or not _HEX_COLOR.fullmatch(color):
            raise InvalidPuzzleError(f"a palette holds colours like '#ff0000', not {color!r}")
    if len(palette) <= highest:
        raise InvalidPuzzleError(
            f"the palette has no entry for colour {highest}; its first entry is the background"
        )
    return tuple(map(str.lower, palette))


def look_alike(first: str, second: str) -> bool:
    """Return whether a player could mistake one `#rrggbb` for the other."""
    return contrast(first, second) < _LEAST_CONTRAST


def contrast(first: str, second: str) -> float:
    """Return how different two colours look. Black against white is 100."""
    return math.dist(appearance(first), appearance(second))


@lru_cache(1024)
def appearance(color: str) -> Appearance:
    """Convert a `#rrggbb` to CIELAB, with the chroma damped as in DIN99.

    Plain CIELAB overrates the differences between vivid colours.
    """
    channels = bytes.fromhex(color.removeprefix("#"))
    light = [_linear_light(channel / 255) for channel in channels]
    x = _lab_response(_weighted_sum(_X_WEIGHTS, light))
    y = _lab_response(_weighted_sum(_Y_WEIGHTS, light))
    z = _lab_response(_weighted_sum(_Z_WEIGHTS, light))
    lightness = 116 * y - 16
    redness = 500 * (x - y)
    yellowness = 200 * (y - z)
    chroma = _CHROMA_DAMPING * math.hypot(redness, yellowness)
    damping = math.log1p(chroma) / chroma if chroma else 1
    return Appearance(lightness, redness * damping, yellowness * damping)


def _linear_light(level: float) -> float:
    """Undo the gamma of an sRGB channel from 0 to 1. The constants are those of the standard."""
    if level <= 0.04045:
        return level / 12.92
    return math.pow((level + 0.055) / 1.055, 2.4)


def _weighted_sum(weights: Sequence[float], values: Sequence[float]) -> float:
    return sum(weight * value for weight, value in zip(weights, values, strict=True))


def _lab_response(value: float) -> float:
    """Apply CIELAB's function f: a cube root, with a straight part near black."""
    if value > 0.008856:
        return math.cbrt(value)
    return 7.787 * value + 16 / 116
