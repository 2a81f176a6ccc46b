"""How colour numbers look: `#rrggbb` for each, with the background at 0."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import TypeAlias

from cluegrid.errors import InvalidPuzzleError

Palette: TypeAlias = tuple[str, ...]

WHITE = "#ffffff"
BLACK = "#000000"

# After black come Okabe and Ito's colours, which colour-blind players can tell apart.
_FIRST = (WHITE, BLACK, "#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#f0e442")
_MOST_COLORS = 65535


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
        raise InvalidPuzzleError(f"colours count from 1 to {_MOST_COLORS}, not to {highest}")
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
