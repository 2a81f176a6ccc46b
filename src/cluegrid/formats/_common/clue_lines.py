"""Which lines of a section are its clues, when a blank one may be a clue or mere spacing."""

import warnings
from collections.abc import Sequence
from itertools import pairwise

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
