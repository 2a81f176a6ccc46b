"""A file's text as numbered lines, and as passages of them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from cluegrid.formats._limits import Limits, check_limit, most_lines


class TextLine(NamedTuple):
    """A line of a file, with no white space around it."""

    number: int  # from 1
    text: str


class Passage(NamedTuple):
    """The stretch of a file that holds one puzzle."""

    first_line: int
    text: str

    def check_length(self, limits: Limits) -> None:
        count = self.text.count("\n")
        check_limit(count, most_lines(limits), "lines for one puzzle", self.first_line)

    def check_width(self, limits: Limits, but: str = "") -> None:
        """Refuse a line that is far longer than any clue, unless it has only the signs `but`."""
        self.check_length(limits)
        longest = 20 * limits.side + 10_000
        for number, text in enumerate(self.text.split("\n"), start=self.first_line):
            if len(text) > longest and text.strip(but):
                check_limit(len(text), longest, "characters in a line", number)

    def lines(self, limits: Limits) -> list[TextLine]:
        self.check_length(limits)
        # Unlike str.splitlines, this breaks only where an editor would.
        texts = map(str.strip, self.text.removesuffix("\n").split("\n"))
        return list(map(TextLine._make, enumerate(texts, start=self.first_line)))


def within_limits(lines: Iterable[TextLine], limits: Limits) -> list[TextLine]:
    """Collect the lines of one puzzle, where a line of the file may give any number of them."""
    most = most_lines(limits) + 1  # the last has no line break
    found = list(islice(lines, most + 1))
    if len(found) > most:
        check_limit(len(found), most_lines(limits), "lines for one puzzle", found[-1].number)
    return found


def passages(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[Passage]:
    """Cut out these stretches, each from its start up to its end. They come in order."""
    line, counted = 1, 0
    for start, end in spans:
        line, counted = line + text.count("\n", counted, start), start
        yield Passage(line, text[start:end])
