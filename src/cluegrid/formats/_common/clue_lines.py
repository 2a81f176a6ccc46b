"""Which lines of a section are its clues, when a blank one may be a clue or mere spacing."""

from collections.abc import Sequence

from cluegrid.errors import FormatError
from cluegrid.formats._common.lines import TextLine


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
    for line in lines:
        if not line.text and line.number < written[-1].number:
            raise FormatError(
                f"{name}: with no size given, a blank line could be an empty clue or spacing; "
                "give the width and height, or write an empty clue as 0",
                line=line.number,
            )
