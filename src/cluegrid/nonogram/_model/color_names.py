"""Plain English names for the colours of a palette.

Each colour gets a *word* that any player knows, such as "red", from its hue. Colours that share a
word are told apart by their *shade*, as in "light red" and "dark red". If a word has more colours
than there are shades, the colours get letters, from the lightest: "red-A", "red-B" and so on.
"""

import colorsys
from collections import defaultdict
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from cluegrid.nonogram._model.palette import appearance


class _Hues(NamedTuple):
    """A sector of the colour wheel, with its words for a vivid, a dark and a pale colour."""

    end: int  # in degrees; the sector starts where the previous sector ends
    vivid: str
    dark: str
    pale: str


_WHEEL = (
    _Hues(14, "red", "red", "pink"),
    _Hues(44, "orange", "brown", "beige"),
    _Hues(68, "yellow", "olive", "yellow"),
    _Hues(88, "lime", "olive", "lime"),
    _Hues(168, "green", "green", "green"),
    _Hues(192, "turquoise", "teal", "turquoise"),
    _Hues(256, "blue", "blue", "blue"),
    _Hues(292, "purple", "purple", "lilac"),
    _Hues(315, "magenta", "purple", "pink"),
    _Hues(342, "pink", "maroon", "pink"),
    _Hues(360, "red", "red", "pink"),
)

# These limits are in the HSV model, where saturation and value run from 0 to 1.
_BLACK_VALUE = 0.2
_DARK_VALUE = 0.7
_WHITE_VALUE = 0.93
_GRAY_SATURATION = 0.12
_PALE_SATURATION = 0.45

# The shades for each number of colours that share a word, from the lightest.
_SHADES = {
    2: ("light", "dark"),
    3: ("light", "medium", "dark"),
    4: ("lightest", "light", "dark", "darkest"),
    5: ("lightest", "light", "medium", "dark", "darkest"),
}


def color_names_of(palette: Sequence[str]) -> dict[int, str]:
    """Return a different name for each colour of a palette, from colour 1.

    >>> color_names_of(["#ffffff", "#000000", "#ff0000", "#800000"])
    {1: 'black', 2: 'light red', 3: 'dark red'}
    """
    by_word: defaultdict[str, list[int]] = defaultdict(list)
    for color in range(1, len(palette)):
        by_word[_word(palette[color])].append(color)

    def lightest_first(colors: Sequence[int]) -> list[int]:
        return sorted(colors, key=lambda color: -appearance(palette[color]).lightness)

    # Nobody says "light black" or "dark white", so only one colour keeps each of these words.
    blacks = lightest_first(by_word["black"])
    whites = lightest_first(by_word["white"])
    by_word["black"] = blacks[-1:]
    by_word["white"] = whites[:1]
    by_word["grey"] += blacks[:-1] + whites[1:]

    names: dict[int, str] = {}
    for word, colors in by_word.items():
        names.update(zip(lightest_first(colors), _shaded(word, len(colors)), strict=True))
    return dict(sorted(names.items()))


def _word(color: str) -> str:
    """Return the word for a `#rrggbb`."""
    channels = [channel / 255 for channel in bytes.fromhex(color.removeprefix("#"))]
    hue, saturation, value = colorsys.rgb_to_hsv(*channels)
    if value < _BLACK_VALUE:
        return "black"
    if saturation < _GRAY_SATURATION:
        return "white" if value > _WHITE_VALUE else "grey"
    hues = next(hues for hues in _WHEEL if hue * 360 <= hues.end)
    if value < _DARK_VALUE:
        return hues.dark
    return hues.pale if saturation < _PALE_SATURATION else hues.vivid


def _shaded(word: str, count: int) -> list[str]:
    """Return the names of `count` colours that share a word, from the lightest."""
    if count == 1:
        return [word]
    if count in _SHADES:
        return [f"{shade} {word}" for shade in _SHADES[count]]
    return [f"{word}-{_letters(place)}" for place in range(count)]


def _letters(place: int) -> str:
    """Return a label such as a spreadsheet gives to its columns: A to Z, and then AA."""
    rounds, letter = divmod(place, len(ascii_uppercase))
    prefix = _letters(rounds - 1) if rounds else ""
    return prefix + ascii_uppercase[letter]
