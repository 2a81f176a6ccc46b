"""From labelled values to a puzzle. A label that could change the puzzle is never passed over."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError
from cluegrid.formats._codecs.picture import ALPHABET, INK, PAPER, drawn
from cluegrid.formats._common.codec import UNKNOWN_FORMAT
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import Draft, WrittenClue, written_clues
from cluegrid.formats._common.lines import TextLine, clue_lines, shows_spacing
from cluegrid.formats._common.table import Row, rows_of
from cluegrid.formats._limits import Limits, check_limit
from cluegrid.nonogram._internal import WHITE

_CLUES = (
    "(?:clues?|hints?|rules?|constraints|restrictions|specs|args"
    "|runs|blocks|groups|counts|numbers|nums|values|data)"
)
ROWS, COLUMNS = (
    rf"(?:(?:{_CLUES}|puzzle)[ _-]?)?{axis}s?(?:[ _-]?{_CLUES})?" for axis in ("row", "col(?:umn)?")
)
# Programs disagree on whether `ver` and `hor` name the lines, or how their clues are stacked.
AXES = rf"{ROWS}|{COLUMNS}|(?:ver(?:t|tical)?|hor(?:iz|izontal)?)(?:[ _-]?{_CLUES})?"

_CREDITS = ("title", "author", "copyright", "license")
_SIDES = {"rows": "height", "columns": "width"}
_MEANINGS = {
    "rows": ROWS,
    "columns": COLUMNS,
    "goal": "goal|solution|cells|grid|board",
    "palette": "palette|colou?rs",
    "title": "title|name",
    "harmless": "tags|keywords|authors",
    "unclear": ".*(given|known|filled|fixed|initial|preset|revealed|transpose|palette).*"
    "|state|marks|[0-9]++[ ,]++[0-9]++",  # the last is a cell's row and column
    **{key: key for key in ("content", "width", "height", "size", *_CREDITS[1:])},
}


class Code(str):
    """A value that only running the file could tell."""


class Field(NamedTuple):
    """A label and its value: text, a number, pairs, or a list of values or of the file's lines."""

    label: str
    line: int
    value: Any


@lru_cache(maxsize=1000)
def meaning_of(label: str) -> str | None:
    return next((key for key, form in _MEANINGS.items() if re.fullmatch(form, label, re.I)), None)


def sign_of(value: Any) -> str:
    """Write a single value as a text file would have it."""
    is_whole = isinstance(value, bool) or (isinstance(value, float) and value.is_integer())
    return "" if value is None else str(int(value) if is_whole else value).strip()


def draft_of(fields: Sequence[Field], limits: Limits) -> Draft:
    known = _by_meaning(fields, limits)
    clues = _clues(known, limits) if known.keys() & _SIDES else None
    draft = Draft(clues[0], clues[1]) if clues else _picture(known, _side(known, "width"), limits)
    width, height = len(draft.columns), len(draft.rows)
    if clues and "goal" in known:
        draft.goal = _picture(known, width, limits).goal
    for key, sides in {"width": [width], "height": [height], "size": [width, height]}.items():
        text = str(known[key].value) if key in known else ""
        stated = re.findall(r"(?<![.0-9])[0-9]+", text)
        if stated and set(map(str, sides)) != set(stated):
            fault = f"the clues are for {width}x{height}, not this {key}"
            raise FormatError(fault, line=known[key].line)
    if "content" in known:
        draft.givens = dict(_givens(known["content"], width, height, limits))
    draft.metadata = {key: str(known[key].value) for key in _CREDITS if key in known}
    return draft


def _by_meaning(fields: Sequence[Field], limits: Limits) -> dict[str, Field]:
    known: dict[str, Field] = {}
    for field in (each for each in fields if each.value):
        label, line, value = field
        meaning = meaning_of(label) or ("unclear" if isinstance(value, list) else "harmless")
        if meaning in _SIDES and not isinstance(value, list) and sign_of(value).isdecimal():
            meaning = _SIDES[meaning]
        if isinstance(value, Code) and meaning in (*_SIDES, "content", "goal"):
            raise FormatError(f"{meaning}: expected a plain list; no code is run", line=line)
        first = known.setdefault(meaning, field)
        is_repeated = first is not field and meaning not in ("harmless", "unclear", *_CREDITS)
        if is_repeated and (isinstance(value, list) or sign_of(first.value) != sign_of(value)):
            raise FormatError(f"a second {label[:40]!r}", line=line)
    is_a_puzzle = known.keys() & {*_SIDES, "goal"}
    if not is_a_puzzle and _is_the_picture(fields, _side(known, "width"), limits):
        return {"goal": known.pop("unclear"), **known}
    if unclear := known.get("unclear") or (known.keys() & _SIDES and known.get("palette")):
        what = repr(unclear.label[:40]) if unclear.label else "the list"
        fault = f"{what} is not understood; use rows, columns, goal and content"
        raise FormatError(fault if is_a_puzzle else f"{UNKNOWN_FORMAT}: {fault}", line=unclear.line)
    if not is_a_puzzle:
        raise FormatError(f"{UNKNOWN_FORMAT}: it has no rows, columns or goal", line=1)
    return known


def _is_the_picture(fields: Sequence[Field], width: int | None, limits: Limits) -> bool:
    """A file's only list may have any name, if it has a palette or is plainly ink on paper."""
    meanings = {meaning_of(field.label) for field in fields}
    lists = [f for f in fields if isinstance(f.value, list) and not meaning_of(f.label)]
    if len(lists) != 1 or "unclear" in meanings or re.fullmatch(AXES, lists[0].label, re.I):
        return False
    rows = rows_in(lists[0], width, limits)
    signs = set().union(*(row.cells for row in rows))
    is_drawn = signs <= {"", *INK, *PAPER} or (not lists[0].label and "0" in signs)
    return len(rows) > 1 and (is_drawn or "palette" in meanings)


def _side(known: Mapping[str, Field], side: str) -> int | None:
    if side not in known or isinstance(known[side].value, Code):
        return None
    if not re.fullmatch("[0-9]{1,9}", text := sign_of(known[side].value)):
        raise FormatError(f"the {side} must be a number, not {text[:40]!r}", line=known[side].line)
    return int(text)


def _clues(known: Mapping[str, Field], limits: Limits) -> list[list[WrittenClue]]:
    for name in _SIDES.keys() - known.keys():
        raise FormatError(f"the puzzle has no {name}", line=min(f.line for f in known.values()))
    sections = {name: _clue_texts(known[name], limits) for name in _SIDES}
    spaced, clues = shows_spacing(*sections.values()), []
    for name, lines in sections.items():
        picked = clue_lines(lines, _side(known, _SIDES[name]), name, known[name].line, spaced)
        clues.append(written_clues(picked, name[:-1], limits))
    return clues


def _clue_texts(field: Field, limits: Limits) -> list[TextLine]:
    clues: list[Any] = field.value if isinstance(field.value, list) else _parted(field)
    if clues and isinstance(clues[0], TextLine):
        return clues
    _check_lengths(clues, field.line, limits)
    texts = (" ".join(map(sign_of, c)) if isinstance(c, list) else sign_of(c) for c in clues)
    return [TextLine(field.line, "0" if text in ("", "-") else text) for text in texts]


def _check_lengths(items: Sequence[object], line: int, limits: Limits) -> None:
    for each in [items, *(item for item in items if isinstance(item, list))]:
        check_limit(len(each), limits.side, "cells a side", line)


def _parted(field: Field) -> list[str]:
    """Part a text of clues at its strongest separator. Weaker ones part the runs."""
    text = str(field.value).strip().rstrip(" \t,;|/")
    if "\n" in text:
        commas_part_clues = re.search(r"[0-9] +[0-9]|, *\n", text)
        if commas_part_clues or ", " not in text:
            return [c for c in re.split("[,\n]" if commas_part_clues else "\n", text) if c.strip()]
    elif separator := re.search("[;|/]", text) or re.search(",[ \t]|\t", text):
        return text.split(separator[0])
    elif "," not in text or " " not in text:
        return text.replace(",", " ").split()
    raise FormatError("either commas or spaces could part the clues; use ';'", line=field.line)


def rows_in(field: Field, width: int | None, limits: Limits) -> list[Row]:
    """Return the cells of a text, of a list of rows, or of one flat list that has this `width`."""
    _, line, items = field
    items = items if isinstance(items, list) else str(items).split("\n")
    check_limit(len(items), limits.side**2, "cells", line)
    if all(isinstance(item, list) for item in items):
        _check_lengths(items, line, limits)
        return [Row(line, list(map(sign_of, item))) for item in items]
    cells: Sequence[str] = list(map(sign_of, items))
    if all(isinstance(item, str) for item in items) and any(len(item) > 1 for item in items):
        check_limit(sum(map(len, items)), 4 * limits.side**2, "signs in a grid", line)
        rows = rows_of([TextLine(line, item) for item in items if item], ALPHABET)
        if len(rows) > 1:
            return rows
        cells = [cell for row in rows for cell in row.cells]
    width = width or len(cells) or 1
    return [Row(line, cells[at : at + width]) for at in range(0, len(cells) or 1, width)]


def _picture(known: Mapping[str, Field], width: int | None, limits: Limits) -> Draft:
    rows = rows_in(goal := known["goal"], width, limits)
    if len(rows) == 1 and not width and not str(goal.value).startswith("[["):
        raise FormatError("a picture in one piece needs a width", line=goal.line)
    if "palette" not in known:
        return drawn(rows, {}, limits)
    legend = _legend(known["palette"], set().union(*(row.cells for row in rows)))
    paper = {sign: "." for sign, look in legend.items() if look == legend["."]}
    return drawn([Row(line, list(map(paper.get, c, c))) for line, c, _ in rows], legend, limits)


def _legend(palette: Field, signs: set[str]) -> dict[str, str]:
    """Number a list of colours. Unless the empty cells have their own sign, the first is paper."""
    _, line, names = palette
    if isinstance(names, list):
        start = int(str(len(names)) in signs)
        has_paper = not start and signs.isdisjoint(["", "-1", "."])
        names = (*enumerate(names, start), *[(".", names[0])] * has_paper)
    legend = {".": WHITE}
    for sign, name in names if isinstance(names, tuple) else [(".", None)]:
        if (look := color_of(str(name), line)) is None:
            raise FormatError("expected a palette of colours like '#ff0000'", line=line)
        legend[str(sign)] = look
    for sign in sorted(signs - legend.keys() - PAPER - {""}):
        raise FormatError(f"the palette has no colour {sign[:40]!r}", line=line)
    return legend


def _givens(content: Field, width: int, height: int, limits: Limits) -> Iterator[tuple[Pair, int]]:
    cells = [cell for row in rows_in(content, None, limits) for cell in row.cells]
    if len(cells) != width * height:
        fault = f"the content has {len(cells)} cells, but the grid has {width * height}"
        raise FormatError(fault, line=content.line)
    for index, cell in enumerate(cells):
        if cell not in ("1", "-1", "0"):
            fault = f"the content holds {cell[:40]!r}; a cell is 1 filled, -1 empty or 0 unknown"
            raise FormatError(fault, line=content.line)
        if cell != "0":
            yield divmod(index, width), int(cell == "1")
