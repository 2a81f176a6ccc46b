"""A file's text as numbered lines: its passages, and which of them are clues."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cluegrid.errors import FormatError
from cluegrid.formats._limits import Limits, check_limit, most_lines

WORD = re.compile(r"[^\W\d_]{2,}+|[^\W\d\x00-\xff]")  # in some scripts, one letter is a word
_NUMBERS = re.compile(r"[0-9][0-9\s,;]*+")
_SIZE = re.compile(r"([0-9]{1,9})" + r"(?:(?: *+[xX\u00d7] *+| *+[,;\t] *+| ++)([0-9]{1,9}))?" * 2)
_DIVIDER = re.compile(r"(&|#|-{2,}+|={2,}+)[,;\s]*+")
_COMMENT = re.compile(r"#.*|//.*|^\*.*|^```.*")


class TextLine(NamedTuple):
    """A line of a file."""

    number: int  # from 1
    text: str

    @property
    def sides(self) -> list[int]:
        """The numbers of a line that could state a size."""
        size = _SIZE.fullmatch(self.text.strip(' \t,;"'))
        return [int(side) for side in size.groups() if side] if size else []

    @property
    def is_numbers(self) -> bool:
        return bool(_NUMBERS.fullmatch(self.text) or _SIZE.fullmatch(self.text))

    @property
    def is_divider(self) -> bool:
        return bool(_DIVIDER.fullmatch(self.text.strip()))


class Passage(NamedTuple):
    """The stretch of a file that holds one puzzle."""

    first_line: int
    text: str

    def check_size(self, limits: Limits, *, for_table: bool = False) -> None:
        """Refuse far more than any one puzzle takes, with its goal and its spacing."""
        line, text = self
        check_limit(text.count("\n"), most_lines(limits), "lines for one puzzle", line)
        most = (4 if for_table else 8) * limits.side**2 + 2**21
        check_limit(len(text), most, "characters for one puzzle", line)

    def table_lines(self, limits: Limits) -> list[TextLine]:
        """Return the lines with their spaces, and refuse one that is far too long for a row."""
        lines = self.numbered()
        longest = max(lines, key=lambda line: len(line.text))
        most = 20 * limits.side + 10_000
        check_limit(len(longest.text), most, "characters in a line", longest.number)
        # Short rows may be filled up to the longest, so a small file can stand for a huge table.
        area = len(lines) * len(longest.text)
        check_limit(area, 8 * limits.side**2 + 2**21, "cells in a table", longest.number)
        return lines

    def numbered(self) -> list[TextLine]:
        """Return the lines with their spaces. Unlike `str.splitlines`, break only as editors do."""
        texts = self.text.removesuffix("\n").split("\n")
        return list(map(TextLine._make, enumerate(texts, start=self.first_line)))

    def lines(self, limits: Limits) -> list[TextLine]:
        self.check_size(limits)
        return [TextLine(number, text.strip()) for number, text in self.numbered()]


def passages(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[Passage]:
    """Cut out these stretches, each from its start up to its end. They come in order."""
    line, counted = 1, 0
    for start, end in spans:
        line, counted = line + text.count("\n", counted, start), start
        yield Passage(line, text[start:end])


def bare_lines(lines: Iterable[TextLine]) -> list[TextLine]:
    """Drop the comments, and take off quotes, brackets and decimals. Empty cells are a blank."""
    stripped = (TextLine(number, text.strip()) for number, text in lines)
    return [
        TextLine(line.number, line.text.rstrip(" \t,;") if line.is_divider else _bare(line.text))
        for line in stripped
        if line.is_divider or not _COMMENT.match(line.text)
    ]


def _bare(text: str) -> str:
    text = _COMMENT.sub("", text).replace('"', " ").strip(" \t,;")
    text = re.sub(r"(?<=[0-9])\.0++(?![0-9.])", "", text)
    if text[:1] + text[-1:] in ("[]", "()", "{}"):
        return text[1:-1].strip() or "0"
    return "0" if text == "-" else text


def shows_spacing(*sections: Sequence[TextLine]) -> bool:
    """Tell that blank lines are no clues: one opens every section, or an empty clue is a 0."""
    all_open_with_one = all(section and not section[0].text for section in sections)
    return all_open_with_one or any(line.text == "0" for lines in sections for line in lines)


def clue_lines(
    lines: Sequence[TextLine], declared: int | None, name: str, heading: int, spaced: bool = False
) -> Sequence[TextLine]:
    """Pick the clues from the `lines` of the section `name`, which begins on line `heading`.

    If the file is `spaced`, blank lines above the clues are none.
    """
    written = [line for line in lines if line.text]
    if declared is None:
        _check_countable(lines, written, name, heading, spaced)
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
    lines: Sequence[TextLine], written: Sequence[TextLine], name: str, heading: int, spaced: bool
) -> None:
    if not written:
        raise FormatError(f"{name}: no clues follow", line=heading)
    start = written[0].number if spaced else 0
    gaps = [line for line in lines if not line.text and start < line.number < written[-1].number]
    is_double_spaced = len(written) > 2 and not any(
        one.text and other.text for one, other in pairwise(lines)
    )
    if gaps and not is_double_spaced and not any(line.text == "0" for line in written):
        raise FormatError(
            f"{name}: with no size given, a blank line could be an empty clue or spacing; "
            "give the width and height, or write an empty clue as 0",
            line=gaps[0].number,
        )
