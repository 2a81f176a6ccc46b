"""A file's text as numbered lines, so that an error can name the line at fault.

A *passage* is the stretch of a file that holds one puzzle.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import NamedTuple, TypeAlias

from cluegrid.formats._limits import Limits, check_limit, most_lines

WORD = re.compile(
    r"[^\W\d_]{2,}+"  # two or more letters
    r"|[^\W\d\x00-\xff]"  # one letter beyond Latin-1, since in some scripts that is a word
)
_NUMBERS = re.compile(r"[0-9][0-9\s,;]*+")
_SIDE = "([0-9]{1,9})"
_BETWEEN_SIDES = r"(?: *+[xX\u00d7] *+| *+[,;\t] *+| ++)"  # a cross, a delimiter or spaces
# One to three numbers. The third is a minefield's count of mines, as in 30x16x99.
_SIZE = re.compile(f"{_SIDE}(?:{_BETWEEN_SIDES}{_SIDE})?(?:{_BETWEEN_SIDES}{_SIDE})?")
# A spreadsheet may put empty cells after a divider.
_DIVIDER = re.compile(r"(&|#|-{2,}+|={2,}+)[,;\s]*+")
_LINE_WITH_TEXT = re.compile(r"\S.*")

_CHARACTERS_PER_CELL = 8
_CHARACTERS_PER_TABLE_CELL = 4
_SPARE_CHARACTERS = 2**21  # for credits and notes

# A line's number and its text. A `TextLine` is such a pair, but is several times slower to make.
NumberedText: TypeAlias = tuple[int, str]


class TextLine(NamedTuple):
    """A line of a file, with its number counted from 1."""

    number: int
    text: str

    @property
    def sides(self) -> list[int]:
        """The numbers of a line that is only one to three of them, such as `5x4`, or else `[]`."""
        size = _SIZE.fullmatch(self.text.strip(' \t,;"'))
        if size is None:
            return []
        return [int(side) for side in size.groups() if side]

    @property
    def is_numbers(self) -> bool:
        """Whether the line is nothing but numbers and their separators, or is a size."""
        return bool(_NUMBERS.fullmatch(self.text) or _SIZE.fullmatch(self.text))

    @property
    def is_divider(self) -> bool:
        """Whether the line only separates two blocks, as `&`, `#` and `---` do."""
        return bool(_DIVIDER.fullmatch(self.text.strip()))


class Passage(NamedTuple):
    """The stretch of a file that holds one puzzle, with the number of its first line."""

    first_line: int
    text: str

    def check_size(self, limits: Limits, *, for_table: bool = False) -> None:
        """Refuse far more lines or characters than any one puzzle takes.

        With `for_table`, the text is a grid of cells, and is allowed fewer characters for each
        cell.
        """
        line_count = self.text.count("\n")
        check_limit(line_count, most_lines(limits), "lines for one puzzle", self.first_line)
        per_cell = _CHARACTERS_PER_TABLE_CELL if for_table else _CHARACTERS_PER_CELL
        most_characters = per_cell * limits.side**2 + _SPARE_CHARACTERS
        check_limit(len(self.text), most_characters, "characters for one puzzle", self.first_line)

    def _texts(self) -> list[str]:
        # `str.splitlines` would also break at signs such as a form feed, which editors do not.
        return self.text.removesuffix("\n").split("\n")

    def raw_lines(self) -> list[TextLine]:
        """Return the lines with all their spaces."""
        return list(starmap(TextLine, enumerate(self._texts(), start=self.first_line)))

    def numbered_texts(self, limits: Limits) -> list[NumberedText]:
        """Return every line with its number, and without the white space at its start and its end.

        Blank lines are kept. Refuse far more lines or characters than one puzzle takes.
        """
        self.check_size(limits)
        return list(enumerate(map(str.strip, self._texts()), start=self.first_line))

    def lines(self, limits: Limits) -> list[TextLine]:
        """Return every line, stripped, as a `TextLine`. Refuse far more than one puzzle takes."""
        return list(starmap(TextLine, self.numbered_texts(limits)))

    def table_lines(self, limits: Limits) -> list[TextLine]:
        """Return the lines with all their spaces. Refuse a huge line or a huge table."""
        lines = self.raw_lines()
        longest = max(lines, key=lambda line: len(line.text))
        longest_allowed = 20 * limits.side + 10_000
        check_limit(len(longest.text), longest_allowed, "characters in a line", longest.number)
        # Short rows may be filled up to the longest, so a small file can stand for a huge table.
        area = len(lines) * len(longest.text)
        largest_area = _CHARACTERS_PER_CELL * limits.side**2 + _SPARE_CHARACTERS
        check_limit(area, largest_area, "cells in a table", longest.number)
        return lines


def passages(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[Passage]:
    """Yield the stretch of a text at each `(start, end)`, with the number of its first line.

    The spans must be in order.
    """
    line = 1
    previous_start = 0
    for start, end in spans:
        line += text.count("\n", previous_start, start)
        previous_start = start
        yield Passage(line, text[start:end])


def passage_per_line(text: str) -> Iterator[Passage]:
    """Return each line that is not blank, without its indent and with its number."""
    spans = (line.span() for line in _LINE_WITH_TEXT.finditer(text))
    return passages(text, spans)
