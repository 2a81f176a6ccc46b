"""`.nin`, `.mk` and `.cwd`: a size, then a clue on each line, rows first."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import (
    UNKNOWN_FORMAT,
    Codec,
    PuzzleParts,
    Reader,
    Writer,
    clue_texts,
    whole,
)
from cluegrid.formats._common.draft import Draft, WrittenClue, written_clues
from cluegrid.formats._common.lines import Passage, TextLine, clue_lines
from cluegrid.formats._limits import Limits, check_side

_SIZE = re.compile(r"([0-9]{1,9})(?:[ \t,]++([0-9]{1,9}))?[ \t]*+(?:#.*+)?")


def parse(passage: Passage, limits: Limits) -> Draft:
    """Read any of the three."""
    passage.check_width(limits, but="0123456789./")
    sized = list(dropwhile(lambda line: not _SIZE.fullmatch(line.text), passage.lines(limits)))
    if not sized:
        raise FormatError(UNKNOWN_FORMAT, line=1)
    header, *body = sized
    first, second = _sides(header, limits)
    if second is None:
        return _cwd(first, header, _uncommented(body), limits)
    # A comment makes it .mk only where the first number, as a height, says that the rows end.
    uncommented = _uncommented(body)
    comments = [(at, line) for at, line in enumerate(body) if line.text.startswith("#")]
    splits = {at - earlier: line.text == "#" for earlier, (at, line) in enumerate(comments)}
    for split, is_bare in splits.items():
        rows, columns = uncommented[:split], uncommented[split:]
        if not _could_be(first, rows):
            continue
        fits = _could_be(second, columns) and _total(rows) == _total(columns)
        if fits or (is_bare and not _could_be(second, rows)):
            return _mk(rows, columns, first, second, header, limits)
    lines = clue_lines(uncommented, declared=first + second, name="clues", heading=header.number)
    return _nin(lines, first, second, limits)


def _nin(lines: Sequence[TextLine], width: int, height: int, limits: Limits) -> Draft:
    def read(rows: Sequence[TextLine], columns: Sequence[TextLine]) -> Draft:
        return Draft(_clues(rows, "row", limits), _clues(columns, "column", limits))

    def columns_first() -> Draft:
        turned = read(lines[width:], lines[:width])
        return turned if turned.is_sound(limits) else draft

    draft = read(lines[:height], lines[height:])
    draft.columns_first = columns_first
    return draft


def _compose_nin(parts: PuzzleParts) -> str:
    return _composed(parts, f"{len(parts.columns)} {len(parts.rows)}", [])


def _compose_mk(parts: PuzzleParts) -> str:
    return _composed(parts, f"{len(parts.rows)} {len(parts.columns)}", ["#"])


def _compose_cwd(parts: PuzzleParts) -> str:
    return _composed(parts, f"{len(parts.rows)}\n{len(parts.columns)}", [""])


def _composed(parts: PuzzleParts, size: str, between: list[str]) -> str:
    rows, columns = (clue_texts(clues, " ", "0") for clues in (parts.rows, parts.columns))
    return "\n".join([size, *rows, *between, *columns, ""])


def _sides(line: TextLine, limits: Limits) -> tuple[int, int | None]:
    match = _SIZE.fullmatch(line.text)
    if match is None:
        raise FormatError(f"expected a size, not {line.text[:40]!r}", line=line.number)
    for side in filter(None, match.groups()):
        check_side(int(side), limits, line.number)
    return int(match[1]), int(match[2]) if match[2] else None


def _uncommented(lines: Sequence[TextLine]) -> list[TextLine]:
    return [line for line in lines if not line.text.startswith("#")]


def _could_be(count: int, lines: Sequence[TextLine]) -> bool:
    return sum(bool(line.text) for line in lines) <= count <= len(lines)


def _total(lines: Sequence[TextLine]) -> int:
    return sum(
        int(n) for line in lines for n in re.findall("[0-9]{1,9}", line.text.partition("#")[0])
    )


def _mk(
    rows: Sequence[TextLine],
    columns: Sequence[TextLine],
    height: int,
    width: int,
    header: TextLine,
    limits: Limits,
) -> Draft:
    rows = clue_lines(rows, declared=height, name="rows", heading=header.number)
    columns = clue_lines(columns, declared=width, name="columns", heading=header.number)
    return Draft(_clues(rows, "row", limits), _clues(columns, "column", limits))


def _cwd(height: int, header: TextLine, body: Sequence[TextLine], limits: Limits) -> Draft:
    second, *body = list(dropwhile(lambda line: not line.text, body)) or [header._replace(text="")]
    width, surplus = _sides(second, limits)
    if surplus is not None:
        raise FormatError("expected the width alone, below the height", line=second.number)
    written = [line for line in body if line.text]
    if len(written) >= height + width:
        lines = clue_lines(body, declared=height + width, name="clues", heading=header.number)
        return _mk(lines[:height], lines[height:], height, width, header, limits)
    # Some clues are blank, so only counting finds the blank line between the two parts.
    if len(body) > height and body[height].text:
        raise FormatError(
            f"clues: {height + width} declared, {len(written)} found; "
            f"and no blank line follows the {height} rows",
            line=body[height].number,
        )
    return _mk(body[:height], body[height + 1 :], height, width, header, limits)


def _clues(lines: Sequence[TextLine], axis: str, limits: Limits) -> list[WrittenClue]:
    bare = (line._replace(text=line.text.partition("#")[0]) for line in lines)
    return written_clues(bare, axis, limits)


READER = Reader([], whole, parse)
NIN = Codec("nin", None, Writer(_compose_nin))
MK = Codec("mk", None, Writer(_compose_mk))
CWD = Codec("cwd", None, Writer(_compose_cwd))
