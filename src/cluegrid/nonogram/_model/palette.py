"""How colour numbers look: `#rrggbb` for each, with the background at 0."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple, TypeAlias

from cluegrid._core.checks import safe_repr
from cluegrid.errors import InvalidPuzzleError

Palette: TypeAlias = tuple[str, ...]

WHITE = "#ffffff"
BLACK = "#000000"

# After black come Okabe and Ito's colours, which colour-blind players can tell apart.
_FIRST = (WHITE, BLACK, "#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#f0e442")
_MOST_COLORS = 65535

# An eye can just tell 1 apart, side by side. Small clues, far apart on a page, need much more.
_LEAST_CONTRAST = 12
# From linear sRGB to CIE XYZ, with white at (1, 1, 1).
_TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))
_CHROMA_DAMPING = 0.045


class Appearance(NamedTuple):
    """A colour as a point in a space where distance is how different two colours look."""

    lightness: float  # from 0 for black to 100 for white
    redness: float
    yellowness: float


def stock_colors() -> Iterator[str]:
    """Yield distinct colours for a puzzle that names none."""
    yield from _FIRST
    for step in count(1):
        # An odd stride visits every colour once, and this one lands far from the last.
        color = f"#{step * 0x9E3779 % 0x1000000:06x}"
        if color not in _FIRST:
            yield color


def as_palette(written: Iterable[str] | None, highest: int) -> Palette:
    """Check a caller's palette, or make one, for the colours up to `highest`."""
    if highest > _MOST_COLORS:
        raise InvalidPuzzleError(
            f"colours count from 1 to {_MOST_COLORS}, not to {safe_repr(highest)}"
        )
    if written is None:
        return tuple(islice(stock_colors(), max(highest, 1) + 1))
    palette = tuple(written)
    for color in palette:
        if not isinstance(color, str) or not re.fullmatch("#[0-9a-fA-F]{6}", color):
            raise InvalidPuzzleError(f"a palette holds colours like '#ff0000', not {color!r}")
    if len(palette) <= highest:
        raise InvalidPuzzleError(
            f"the palette has no entry for colour {highest}; its first entry is the background"
        )
    return tuple(color.lower() for color in palette)


def look_alike(first: str, second: str) -> bool:
    """Say whether a player could take one `#rrggbb` for the other."""
    return contrast(first, second) < _LEAST_CONTRAST


def contrast(first: str, second: str) -> float:
    """Return how different two colours look. Black against white is 100."""
    return math.dist(appearance(first), appearance(second))


@lru_cache(1024)
def appearance(color: str) -> Appearance:
    """Return CIELAB, with the chroma damped as in DIN99, since CIELAB overrates vivid colours."""
    levels = [level / 255 for level in bytes.fromhex(color[1:])]
    light = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels]
    xyz = [sum(weight * v for weight, v in zip(row, light, strict=True)) for row in _TO_XYZ]
    x, y, z = (math.cbrt(v) if v > 0.008856 else 7.787 * v + 16 / 116 for v in xyz)
    redness, yellowness = 500 * (x - y), 200 * (y - z)
    chroma = _CHROMA_DAMPING * math.hypot(redness, yellowness)
    damping = math.log1p(chroma) / chroma if chroma else 1
    return Appearance(116 * y - 16, redness * damping, yellowness * damping)
