"""The colour letters of `.non`."""

import re
from collections.abc import Iterable

import attrs

from cluegrid.errors import FormatError
from cluegrid.formats._non_entries import Entry
from cluegrid.formats._non_sections import WrittenClue
from cluegrid.nonogram import Run
from cluegrid.nonogram._palette import BLACK, WHITE, Palette, stock_colors

BARE = ""  # the letter of a number that has none

_DECLARATION = re.compile(r'([a-z])\s+"?#?([0-9a-f]{6}|[0-9a-f]{3})"?(?:\s.*)?')


@attrs.frozen
class Colors:
    """The number of each letter that the clues use, and how each number looks."""

    numbers: dict[str, int]
    palette: Palette

    @property
    def letters(self) -> dict[int, str]:
        return {number: letter for letter, number in reversed(self.numbers.items())}

    def runs(self, clue: WrittenClue) -> list[Run]:
        return [Run(length, self.numbers[_letter(written)]) for length, written in clue.runs]


def colors_of(
    declarations: Iterable[Entry], rows: list[WrittenClue], columns: list[WrittenClue]
) -> Colors:
    """Number the letters: bare numbers first, then as declared, then as they come."""
    looks = _declared(declarations)
    in_clues = dict.fromkeys(_letters(rows + columns), "")
    letters = [letter for letter in {BARE: BLACK, **looks, **in_clues} if letter in in_clues]
    if BARE in in_clues:
        looks[BARE] = BLACK
    spare = (color for color in stock_colors() if color not in {WHITE, *looks.values()})
    numbers: dict[str, int] = {}
    palette = [WHITE]
    for letter in letters:
        look = looks.get(letter) or next(spare)
        if look == BLACK and BARE in numbers:  # two spellings of one colour
            numbers[letter] = numbers[BARE]
        else:
            numbers[letter] = len(palette)
            palette.append(look)
    colors = Colors(numbers, tuple(palette) if letters else (WHITE, BLACK))
    _check_crossed(colors, rows, columns, "column")
    _check_crossed(colors, columns, rows, "row")
    return colors


def _letter(written: str) -> str:
    return written[:1].lower()


def _letters(clues: list[WrittenClue]) -> Iterable[str]:
    spellings: dict[str, str] = {}
    for clue in clues:
        for _, written in clue.runs:
            if (first := spellings.setdefault(_letter(written), written)) != written:
                raise FormatError(
                    f"{clue.name}: {first!r} and {written!r} would be the same colour; "
                    "give each colour one letter of its own",
                    line=clue.line,
                )
    return spellings


def _check_crossed(
    colors: Colors, clues: list[WrittenClue], crossing: list[WrittenClue], name: str
) -> None:
    """Blame the very line for a stray letter, such as an O for a 0, before the totals differ."""
    crossed = {run.color for clue in crossing for run in colors.runs(clue)}
    for clue in clues:
        for length, written in clue.runs:
            if written and colors.numbers[_letter(written)] not in crossed:
                raise FormatError(
                    f"{clue.name} has {length}{written}, but no {name} has that colour",
                    line=clue.line,
                )


def _declared(declarations: Iterable[Entry]) -> dict[str, str]:
    looks: dict[str, str] = {}
    for entry in declarations:
        match = _DECLARATION.fullmatch(entry.value.lower())
        if match is None:
            raise FormatError(
                f"expected a colour like 'color r #ff0000', not {entry.line.text[:40]!r}",
                line=entry.line.number,
            )
        letter, digits = match.groups()
        look = "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
        if looks.setdefault(letter, look) != look:
            raise FormatError(
                f"the colour {letter} is both {looks[letter]} and {look}", line=entry.line.number
            )
    return looks
