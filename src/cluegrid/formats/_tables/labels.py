"""The numbers or letters that count a table's rows and columns.

Labels are a whole series: one for each row or column, with no gap. They count up from 0, 1 or A.
The rows may also count down to 1, as on a chessboard.
"""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from cluegrid.formats._common.lines import TextLine

_LINE_OF_LABELS = re.compile(r"""[0-9A-Za-z\s,;|"'`:\[\]/\\]++""")
_LEFT_LABEL = re.compile(
    r"""\ *+ "? (?P<label>[0-9]{1,4}|[A-Za-z]) "?
        (?: \ ++\|\ ? | [:.)]?[|;,\t] | (?P<space>[:.)]?\ |[:.)]?$) | : )""",
    re.VERBOSE,
)


def _series(count: int) -> Iterator[list[str]]:
    """Yield each way to label `count` rows or columns: from 0, from 1 and, for up to 26, from A."""
    for start in (0, 1):
        yield [str(start + index) for index in range(count)]
    if count <= len(ascii_uppercase):
        yield list(ascii_uppercase[:count])


def may_be_top_labels(text: str) -> bool:
    """Return whether a line may label a table's columns.

    It must hold only ASCII letters, digits and separators such as spaces, commas and bars. Its
    first letter or digit must be 0, 1, A or a.
    """
    return bool(_LINE_OF_LABELS.fullmatch(text)) and _joined(text).startswith(("0", "1", "A"))


def top_labels(text: str, width: int, *, has_corner: bool) -> list[str] | None:
    """Return the labels in a line, or None if it does not count this many columns.

    Args:
        text: The line above the rows.
        width: The number of columns.
        has_corner: Whether the rows have labels too. A 0 may then stand in the corner.
    """
    written = _joined(text)
    for labels in _series(width):
        # Above narrow columns, only the last digit of each number is written.
        spellings = ["".join(labels), "".join(label[-1] for label in labels)]
        if has_corner and width > 1 and labels[0] == "1":
            spellings.append("0" + "".join(labels))
        if written in spellings:
            return labels
    return None


def _joined(text: str) -> str:
    """Return only the letters and digits of a text, in upper case."""
    return "".join(filter(str.isalnum, text)).upper()


def split_left_labels(lines: Sequence[TextLine]) -> tuple[list[str], list[TextLine]] | None:
    """Return the numbers or letters that label a table's rows, and the lines without them.

    Blank lines are dropped. Return None unless every other line has a label, some line has more
    than its label, and the labels count up from 0, 1 or A, or down to 1.
    """
    matches = {}
    for line in lines:
        match = _LEFT_LABEL.match(line.text)
        if match:
            matches[line] = match
        elif line.text.strip():
            return None
    if all(line.text == match["label"] for line, match in matches.items()):
        return None  # there would be nothing to label
    labels = [match["label"].upper().lstrip("0") or "0" for match in matches.values()]
    counting_down = [str(number) for number in range(len(labels), 0, -1)]
    if labels not in [*_series(len(labels)), counting_down]:
        return None
    # Where short labels are padded to line up with long ones, that padding is not a blank cell.
    column = max(match.end() for match in matches.values())
    is_lined_up = all(
        match["space"] is not None and not line.text[match.end() : column].strip()
        for line, match in matches.items()
    )
    rests = {}
    for line, match in matches.items():
        start = column if is_lined_up else match.end()
        rests[line] = line.text[start:]
    # A label with nothing after it begins a row of blank cells, and is not a blank line.
    width = max(len(rest) for rest in rests.values())
    blank_row = " " * max(width, 1)
    return labels, [TextLine(line.number, rest or blank_row) for line, rest in rests.items()]
