"""The entry `goal`, which has a sign for each cell of the picture."""

from collections import defaultdict
from collections.abc import Sequence

from cluegrid._core.words import counted
from cluegrid.errors import FormatError
from cluegrid.formats._codecs.non.entries import Entry
from cluegrid.formats._common.draft import BARE
from cluegrid.formats._limits import Limits, check_limit


def goal_rows(entry: Entry, cell_count: int, limits: Limits) -> list[str]:
    """Return the cells of a `.non` goal, in lower case, in rows parted by line breaks and commas.

    A goal ends at its closing quote. With no quotes, it ends at a blank line or when it has
    `cell_count` signs.
    """
    texts = [entry.value] + [text for _, text in entry.body]
    text = "\n".join(texts).strip().lower()
    check_limit(len(text), 4 * limits.side**2 + 100_000, "signs in a goal", entry.line)
    if text.startswith('"'):
        inside_quotes = text[1:].partition('"')[0]
        return _rows_in(inside_quotes)
    rows: list[str] = []
    sign_count = 0
    for line in text.split("\n"):
        if not line or sign_count >= cell_count:
            break
        for row in _rows_in(line):
            rows.append(row)
            sign_count += len(row)
    return rows


def _rows_in(text: str) -> list[str]:
    """Split at line breaks and commas, and drop all white space."""
    signs_and_commas = "".join(text.replace("\n", ",").split())
    return signs_and_commas.replace(",", " ").split()


def shaped(rows: Sequence[str], width: int | None, height: int | None, line: int) -> Sequence[str]:
    """Cut a `.non` goal into rows of the declared size, and refuse a goal of another size.

    A side that is None follows from the other. If both are None, the `rows` are kept as written,
    and a single row is refused. `line` is the line number for errors.
    """
    signs = "".join(rows)
    if width is None:
        if height is None:
            if len(rows) < 2:
                raise FormatError("a goal with no clues needs a width", line=line)
            return rows
        width = max(len(signs) // height, 1)
    if height is None:
        height = max(len(signs) // width, 1)
    cell_count = width * height
    if len(signs) != cell_count:
        raise FormatError(
            f"the goal has {counted(len(signs), 'cell')}, but the grid has {cell_count}", line=line
        )
    return [signs[start : start + width] for start in range(0, cell_count, width)]


def sign_names(signs: str, used: list[str]) -> dict[str, str | None]:
    """Return the colour's name for each character of a `.non` goal, and None for an empty cell.

    In black and white, the result is a `defaultdict`, which lists only the empty cell's signs.

    Args:
        signs: The whole goal.
        used: The names of the puzzle's colours.
    """
    names: dict[str, str | None]
    if used == [BARE]:  # in black and white, any sign is ink
        names = defaultdict(lambda: BARE)
    else:
        names = {sign: sign for sign in set(signs)}
        for name in used:
            initial = name[:1]
            if initial not in used:  # as `r` stands for Nonny's `red`
                names[initial] = name
        names["1"] = used[0] if len(used) == 1 else BARE
    paper_signs = "0" if "0" in signs else ".-"
    for sign in paper_signs:
        names[sign] = None
    return names
