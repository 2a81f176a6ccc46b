"""A file's text as numbered lines: its passages, and which lines are clues or mere notes."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from cluegrid.errors import FormatError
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


def clue_lines(
    lines: Sequence[TextLine], *, declared: int | None, name: str, heading: int
) -> Sequence[TextLine]:
    """Pick the clues from the `lines` of the section `name`, which begins on line `heading`."""
    written = [line for line in lines if line.text]
    if declared is None:
        _check_countable(lines, written, name, heading)
        return written
    if len(written) == declared:
        return written
    if len(written) > declared:
        surplus = written[declared]
        raise FormatError(
            f"{name}: {declared} declared, {len(written)} found; "
            f"the first one too many is {surplus.text[:40]!r}",
            line=surplus.number,
        )
    if len(lines) < declared:
        raise FormatError(f"{name}: {declared} declared, {len(written)} found", line=heading)
    for line in lines[declared:]:
        if line.text:
            raise FormatError(
                f"{name}: {declared} declared, {len(written)} found among blank lines; "
                "write an empty clue as 0",
                line=line.number,
            )
    return lines[:declared]


def _check_countable(
    lines: Sequence[TextLine], written: Sequence[TextLine], name: str, heading: int
) -> None:
    if not written:
        raise FormatError(f"{name}: no clues follow", line=heading)
    gaps = [line for line in lines if not line.text and line.number < written[-1].number]
    among = [line for line in gaps if line.number > written[0].number]
    is_double_spaced = len(written) > 2 and not any(
        one.text and other.text for one, other in pairwise(lines)
    )
    if not gaps or is_double_spaced or any(line.text == "0" for line in written):
        return
    if among:
        raise FormatError(
            f"{name}: with no size given, a blank line could be an empty clue or spacing; "
            "give the width and height, or write an empty clue as 0",
            line=among[0].number,
        )
    warnings.warn(
        f"{name}: the blank line {gaps[0].number} is taken for spacing; write an empty clue as 0",
        stacklevel=2,
    )


COMMENTS = "comments"


def notes(lines: Iterable[str]) -> Iterator[str]:
    """Name lines that no reader uses."""
    for line in filter(None, map(str.strip, lines)):
        yield COMMENTS if line.startswith("#") else f"the text {line[:40]!r}"
