"""From labelled values to a puzzle. A label that could change the puzzle is never passed over."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError
from cluegrid.formats._common.draft import BARE, Draft, WrittenClue, WrittenGoal, written_clues
from cluegrid.formats._common.lines import TextLine, clue_lines
from cluegrid.formats._limits import Limits, check_limit

_CLUES = (
    "(?:clues?|hints?|rules?|constraints|restrictions|specs|args"
    "|runs|blocks|groups|counts|numbers|nums|values|data)"
)
ROWS, COLUMNS = (
    rf"(?:(?:{_CLUES}|puzzle)[ _-]?)?{axis}s?(?:[ _-]?{_CLUES})?" for axis in ("row", "col(?:umn)?")
)
# Programs disagree on whether these name the lines, or the way in which their clues are stacked.
UNCLEAR = rf"(?:ver(?:t|tical)?|hor(?:iz|izontal)?)(?:[ _-]?{_CLUES})?"

_CREDITS = ("title", "author", "copyright", "license")
_MEANINGS = {
    "rows": ROWS,
    "columns": COLUMNS,
    "content": "content",
    "goal": "goal|solution",
    "title": "title|name",
    **{key: key for key in ("width", "height", "size", *_CREDITS[1:])},
}
_CHANGES_THE_PUZZLE = re.compile(
    ".*(given|known|filled|fixed|initial|preset|revealed|transpose|palette).*"
    "|colou?rs|grid|board|cells|state|marks"
    "|[0-9]++[ ,]++[0-9]++",  # a cell's row and column
    re.IGNORECASE,
)
_HARMLESS_LISTS = ("tags", "keywords", "authors")
_SIDES = {"rows": "height", "columns": "width"}
_CELL = re.compile(r"-?[0-9]|[Tt]rue|[Ff]alse|[^\s,;]")
_EMPTY = ("0", "-1", ".", "-", "false", "False")


class Field(NamedTuple):
    """A label and what it labels: a single value, or items such as clues."""

    label: str
    line: int
    value: str = ""
    items: Sequence[TextLine] | None = None


def draft_of(fields: Iterable[Field], limits: Limits) -> Draft:
    known = _by_meaning(fields)
    credits = {key: known[key].value for key in _CREDITS if key in known}
    goal = _cells(known["goal"], limits) if "goal" in known else []
    grid = [[None if cell in _EMPTY else BARE for cell in row] for row in goal]
    if grid and not known.keys() & _SIDES:
        draft = Draft.of_picture(known["goal"].line, grid, limits)
    else:
        draft = Draft(_clues(known, "rows", limits), _clues(known, "columns", limits))
        if grid:
            draft.goal = WrittenGoal(known["goal"].line, [cell for row in grid for cell in row])
    if "size" in known:
        _check_size(known["size"], draft)
    if "content" in known:
        draft.givens = dict(_givens(known["content"], draft, limits))
    draft.metadata = {key: text for key, text in credits.items() if text not in ("", "{")}
    return draft


def unread(fields: Iterable[Field]) -> Iterator[str]:
    return (f"the key {field.label[:40]!r}" for field in fields if _meaning(field) is None)


def without_decimals(text: str) -> str:
    """Turn 2.0, as a table of numbers may be exported, into 2."""
    return re.sub(r"(?<=[0-9])\.0++(?![0-9.])", "", text)


def _meaning(field: Field) -> str | None:
    for meaning, labels in _MEANINGS.items():
        if re.fullmatch(labels, field.label, re.IGNORECASE):
            is_a_count = meaning in _SIDES and field.items is None and field.value.isdecimal()
            return _SIDES[meaning] if is_a_count else meaning
    return None


def _by_meaning(fields: Iterable[Field]) -> dict[str, Field]:
    known: dict[str, Field] = {}
    for field in fields:
        meaning = _meaning(field)
        if meaning is None:
            is_data = field.items and field.label.lower() not in _HARMLESS_LISTS
            if is_data or (field.value and _CHANGES_THE_PUZZLE.fullmatch(field.label)):
                raise FormatError(
                    f"{field.label[:40]!r} is not understood, and may change the puzzle; "
                    "use rows, columns and, for known cells, content",
                    line=field.line,
                )
        elif meaning in _SIDES and field.items is None:
            raise FormatError(f"{meaning}: expected a plain list; no code is run", line=field.line)
        elif (first := known.setdefault(meaning, field)) is not field and (
            field.items is not None or (meaning not in _CREDITS and first.value != field.value)
        ):
            raise FormatError(f"a second {field.label[:40]!r}", line=field.line)
    return known


def _clues(known: dict[str, Field], name: str, limits: Limits) -> list[WrittenClue]:
    if name not in known:
        first = min((field.line for field in known.values()), default=1)
        raise FormatError(f"the puzzle has no {name}", line=first)
    field, declared = known[name], None
    if side := known.get(_SIDES[name]):
        if not re.fullmatch("[0-9]{1,9}", side.value):
            raise FormatError(
                f"the {_SIDES[name]} must be a number, not {side.value[:40]!r}", line=side.line
            )
        declared = int(side.value)
    lines = clue_lines(field.items or (), declared=declared, name=name, heading=field.line)
    return written_clues(lines, name[:-1], limits)


def _check_size(size: Field, draft: Draft) -> None:
    written = " ".join([size.value, *(item.text for item in size.items or ())])
    sides, found = set(re.findall("[0-9]+", written)), (len(draft.columns), len(draft.rows))
    if sides and sides != set(map(str, found)):
        raise FormatError("the clues are for {}x{}, not this size".format(*found), line=size.line)


def _cells(field: Field, limits: Limits) -> list[list[str]]:
    """Return the signs of a grid, which may be one flat list or a list of rows."""
    texts = [field.value, *(item.text for item in field.items or ())]
    check_limit(sum(map(len, texts)), 5 * limits.side**2 + 1000, "signs in a grid", field.line)
    return [_CELL.findall(text) for text in texts if text]


def _givens(content: Field, draft: Draft, limits: Limits) -> Iterator[tuple[Pair, int]]:
    cells = [cell for row in _cells(content, limits) for cell in row]
    width, count = len(draft.columns), len(draft.columns) * len(draft.rows)
    if cells and len(cells) != count:
        raise FormatError(
            f"the content has {len(cells)} cells, but the grid has {count}", line=content.line
        )
    for index, cell in enumerate(cells):
        if cell not in ("1", "-1", "0"):
            raise FormatError(
                f"the content holds {cell!r}; a cell is 1 filled, -1 empty or 0 unknown",
                line=content.line,
            )
        if cell != "0":
            yield divmod(index, width), int(cell == "1")
