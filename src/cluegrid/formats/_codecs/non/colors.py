"""The colours of `.non`: nonogram-db's letters, as in `2r`, and Nonny's names, as in `red 2`."""

import re
from collections.abc import Collection, Mapping, Sequence

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.non.entries import Entry
from cluegrid.formats._common.colors import hex_color
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._common.written import BARE, WrittenClue
from cluegrid.nonogram._internal import BLACK, WHITE, stock_colors

_DECLARATION = re.compile(r'([a-z]++)\s+"?([^\s"]+)"?(?:\s.*)?')


def declared_colors(declarations: Sequence[Entry]) -> dict[str, str]:
    looks: dict[str, str] = {}
    for entry in declarations:
        match = _DECLARATION.fullmatch(entry.value.lower())
        if match is None or (look := hex_color(match[2])) is None:
            raise FormatError(
                f"expected a colour like 'color r #ff0000', not {entry.line.text[:40]!r}",
                line=entry.line.number,
            )
        if (first := looks.setdefault(match[1], look)) != look:
            raise FormatError(
                f"the colour {match[1]} is both {first} and {look}", line=entry.line.number
            )
    return looks


def with_suffixes(line: TextLine, declared: Collection[str]) -> TextLine:
    """Respell `red 1 2 blue 3` as `1red 2red 3blue`: a name holds for the numbers after it."""
    words, runs, color = line.text.lower().replace(",", " ").split(), [], BARE
    for word in words:
        if word.isdigit():
            runs.append(word + color)
        elif word in declared:
            color = word
        else:
            return line
    return line._replace(text=" ".join(runs)) if words and words[-1].isdigit() else line


def key_of(spelling: str, declared: Collection[str]) -> str:
    """Return the name of a colour. Unless it was declared as a word, its first letter counts."""
    return spelling.lower() if spelling.lower() in declared else spelling[:1].lower()


def check_spellings(clues: Sequence[WrittenClue], declared: Collection[str]) -> None:
    spellings: dict[str, str] = {}
    for clue in clues:
        for _, written in clue.runs:
            if (first := spellings.setdefault(key_of(written, declared), written)) != written:
                raise FormatError(
                    f"{first!r} and {written!r} would be the same colour; "
                    "give each colour one letter of its own",
                    line=clue.line,
                )


def looks_of(used: Collection[str], declared: Mapping[str, str]) -> dict[str, str]:
    looks = {BARE: BLACK, **declared} if BARE in used else dict(declared)
    spare = (color for color in stock_colors() if color not in {WHITE, *looks.values()})
    return looks | {name: next(spare) for name in used if name not in looks}
