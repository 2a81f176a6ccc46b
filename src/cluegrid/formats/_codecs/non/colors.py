"""The colours of a puzzle: nonogram-db's letters, as in `2r`, or Nonny's words, as in `red 2`.

A *suffix* is what a clue has after a length. It stands for a colour's *name*, which is a letter, a
declared word, or `BARE` for a plain number. A colour's *look* is its `#rrggbb`.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.non.entries import Entry
from cluegrid.formats._common.colors import hex_color
from cluegrid.formats._common.draft import BARE, WrittenClue
from cluegrid.nonogram._internal import BLACK, WHITE, stock_colors

_DECLARATION = re.compile(
    r"""
    (?P<name>[a-z]++|1) \s+   # 1 names the colour of plain numbers
    "?(?P<look>[^\s"]+)"?
    (?:\s.*)?                 # Nonny adds a symbol
    """,
    re.VERBOSE,
)


def declared_colors(declarations: Sequence[Entry]) -> dict[str, str]:
    """Return the `#rrggbb` of each colour that the `color` lines of a `.non` file declare, by name.

    Refuse a malformed line, and a name that is given two colours.
    """
    looks: dict[str, str] = {}
    for entry in declarations:
        if len(entry.value.split()) < 2:  # some other program's key, as in `color bw`
            continue
        match = _DECLARATION.fullmatch(entry.value.lower())
        look = hex_color(match["look"]) if match else None
        if match is None or look is None:
            raise FormatError(
                f"expected a colour like 'color r #ff0000', not {entry.text[:40]!r}",
                line=entry.line,
            )
        name = BARE if match["name"] == "1" else match["name"]
        if name in looks and looks[name] != look:
            raise FormatError(
                f"the colour {match['name']} is both {looks[name]} and {look}",
                line=entry.line,
            )
        looks[name] = look
    return looks


def with_suffixes(line: str, color_words: Collection[str]) -> str:
    """Respell Nonny's `red 1 2 blue 3` as `1red 2red 3blue`. Return any other line as it is."""
    words = line.lower().replace(",", " ").split()
    if not words or not words[-1].isdigit():
        return line
    runs = []
    color = BARE
    for word in words:
        if word.isdigit():
            runs.append(word + color)
        elif word in color_words:
            color = word
        else:
            return line
    return " ".join(runs)


def name_of(suffix: str, declared: Collection[str]) -> str:
    """Return the name of the colour that the letters after a run's length stand for in `.non`.

    That is the whole word if it is among the `declared` names, and otherwise its first letter.
    """
    word = suffix.lower()
    return word if word in declared else word[:1]


def check_suffixes(clues: Sequence[WrittenClue], declared: Collection[str]) -> None:
    """Refuse `.non` runs such as `2blue` and `2black`, whose words would name the same colour.

    A word that is not among the `declared` names counts only by its first letter.
    """
    first_suffixes: dict[str, str] = {}
    for line, runs in clues:
        for _, suffix in runs:
            first = first_suffixes.setdefault(name_of(suffix, declared), suffix)
            if first != suffix:
                raise FormatError(
                    f"{first!r} and {suffix!r} would be the same colour; "
                    "give each colour one letter of its own",
                    line=line,
                )


def aliases_of_bare(declared: Mapping[str, str]) -> list[str]:
    """Return the names that have the same colour as a run with no letter, by default black.

    `declared` gives the `#rrggbb` of each name that a `.non` file declares.
    """
    bare_look = declared.get(BARE, BLACK)
    return [name for name, look in declared.items() if look == bare_look]


def looks_of(used: Collection[str], declared: Mapping[str, str]) -> dict[str, str]:
    """Return the `#rrggbb` of each colour that a `.non` file has `used` or `declared`, by name.

    If undeclared, a run with no letter is black, and any other name gets an unused stock colour.
    """
    looks = {BARE: BLACK} if BARE in used else {}
    looks.update(declared)
    taken = {WHITE, *looks.values()}
    spare_colors = (color for color in stock_colors() if color not in taken)
    for name in used:
        if name not in looks:
            looks[name] = next(spare_colors)
    return looks
