"""Finding the clues among the lines of a section.

The difficulty is the blank line. Some files write an empty clue as one, and other files use blank
lines only as spacing. A declared number of clues usually settles which is meant.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import itemgetter

from cluegrid.errors import FormatError
from cluegrid.formats._common.lines import NumberedText, TextLine

# A comment starts with # or // anywhere in a line, or with * or a fence of Markdown at its start.
_COMMENT = re.compile(r"#.*|//.*|^\*.*|^```.*")
_ZERO_DECIMALS = re.compile(r"(?<=[0-9])\.0++(?![0-9.])")  # a spreadsheet writes 2 as 2.0
_SEPARATORS = " \t,;"

_text_of = itemgetter(1)  # of a `NumberedText`


def bare_lines(lines: Iterable[TextLine]) -> list[TextLine]:
    """Return lines of clues without their comments, quotes, brackets and the `.0` of `2.0`.

    A line that is only a comment is dropped, but a lone `#` stays, as it parts two blocks. A
    spreadsheet's row of empty cells becomes blank, and both `[]` and `-` become `0`.
    """
    bare = []
    for line in lines:
        text = line.text.strip()
        if line.is_divider:
            bare.append(TextLine(line.number, text.rstrip(_SEPARATORS)))
        elif not _COMMENT.match(text):
            bare.append(TextLine(line.number, _bare_clue(text)))
    return bare


def _bare_clue(text: str) -> str:
    """Return a clue's numbers without their decoration. Both `[]` and `-` become `0`."""
    text = _COMMENT.sub("", text)
    text = text.replace('"', " ").strip(_SEPARATORS)
    text = _ZERO_DECIMALS.sub("", text)
    first_and_last = text[:1] + text[-1:]
    if first_and_last in ("[]", "()", "{}"):
        return text[1:-1].strip() or "0"
    return "0" if text == "-" else text


def uses_blanks_as_spacing(sections: Sequence[Sequence[NumberedText]]) -> bool:
    """Return whether a file shows that its blank lines are spacing, and not empty clues.

    A file shows this if each of its `sections` of clues, the rows and the columns, opens with a
    blank line, or if an empty clue is written as 0.
    """
    if all(map(_opens_with_a_blank, sections)):
        return True
    return any(_has_a_zero(section) for section in sections)


def _opens_with_a_blank(lines: Sequence[NumberedText]) -> bool:
    return bool(lines) and not _text_of(lines[0])


def _has_a_zero(lines: Sequence[NumberedText]) -> bool:
    return "0" in map(_text_of, lines)


def clue_lines(
    lines: Sequence[NumberedText],
    declared: int | None,
    name: str,
    heading_line: int,
    *,
    is_spaced: bool = False,
) -> Sequence[NumberedText]:
    """Return the lines that are clues, among those under a heading such as `rows`.

    Blank lines are empty clues only if the `declared` count needs them. Raise `FormatError` if the
    count is not met, if there is no clue, or if a blank line could be either a clue or spacing.

    Args:
        lines: The lines of the section, of which some may be blank.
        declared: How many clues the file says there are, or None if it does not say.
        name: What an error calls the section, such as "rows".
        heading_line: The number of the line on which the section begins.
        is_spaced: Whether the blank lines above the first clue are known to be spacing.
    """
    written = list(filter(_text_of, lines))
    if declared is None:
        if not written:
            raise FormatError(f"{name}: no clues follow", line=heading_line)
        _check_blanks_are_spacing(lines, written, name, is_spaced)
        return written
    if len(written) == declared:
        return written

    mismatch = f"{name}: {declared} declared, {len(written)} found"
    if len(written) > declared:
        number, surplus = written[declared]
        raise FormatError(f"{mismatch}; the first one too many is {surplus[:40]!r}", line=number)
    if len(lines) < declared:
        raise FormatError(mismatch, line=heading_line)
    # Blank lines must be the missing clues. That works only if no spacing is mixed in with them.
    for number, text in lines[declared:]:
        if text:
            raise FormatError(
                f"{mismatch} among blank lines; write an empty clue as 0", line=number
            )
    return lines[:declared]


def _check_blanks_are_spacing(
    lines: Sequence[NumberedText], written: Sequence[NumberedText], name: str, is_spaced: bool
) -> None:
    """Refuse a blank line that could be an empty clue, among clues of no declared number.

    Blank lines are allowed below the last clue, and with `is_spaced` above the first. All are
    allowed if an empty clue is written as 0, or if three or more clues are all double-spaced.
    `written` is the `lines` that are not blank, and `name` is what the error calls them.
    """
    first, _ = written[0]
    last, _ = written[-1]
    start = first if is_spaced else 0
    blanks = [number for number, text in lines if not text and start < number < last]
    if not blanks or _has_a_zero(written):
        return
    has_adjacent_clues = any(above and below for (_, above), (_, below) in pairwise(lines))
    is_double_spaced = len(written) > 2 and not has_adjacent_clues
    if not is_double_spaced:
        raise FormatError(
            f"{name}: with no size given, a blank line could be an empty clue or spacing; "
            "give the width and height, or write an empty clue as 0",
            line=blanks[0],
        )
