"""From labelled values to a puzzle.

JSON, programs, headings and Gnonograms all come down to *fields*, each a label with a value. Many
labels share one *meaning*: `cols` and `columnClues` both mean "columns". A field that cannot change
the puzzle is "harmless" and is skipped. A field that could change the puzzle, but is not
understood, is "unclear" and is refused.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

import attrs

from cluegrid._core.cells import Pair
from cluegrid._core.words import counted
from cluegrid.errors import FormatError
from cluegrid.formats._codecs import picture
from cluegrid.formats._common.clue_lines import clue_lines, uses_blanks_as_spacing
from cluegrid.formats._common.codec import UNKNOWN_FORMAT
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import Draft, written_clues
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._common.readings import Outcome, Reading, Size, choose
from cluegrid.formats._limits import Limits, check_limit
from cluegrid.formats._tables.cells import EMPTY, Row, signs_in
from cluegrid.formats._tables.table import Alphabet, Table, bare_tables, read_tables
from cluegrid.nonogram._internal import WHITE

_CLUES = (
    "(?:clues?|hints?|rules?|constraints|restrictions|specs|args"
    "|runs|blocks|groups|counts|numbers|nums|values|data)"
)
_ROWS = rf"(?:(?:{_CLUES}|puzzle)[ _-]?)?rows?(?:[ _-]?{_CLUES})?"
_COLUMNS = rf"(?:(?:{_CLUES}|puzzle)[ _-]?)?col(?:umn)?s?(?:[ _-]?{_CLUES})?"
# Programs disagree on whether `ver` and `hor` name the lines, or how their clues are stacked.
AXES = rf"{_ROWS}|{_COLUMNS}|(?:ver(?:t|tical)?|hor(?:iz|izontal)?)(?:[ _-]?{_CLUES})?"

_CREDITS = ("title", "author", "copyright", "license")
_SIDES = {"rows": "height", "columns": "width"}  # the side that counts each kind of clue
# The labels that have each meaning. Any other label is harmless, unless its value is a list.
_MEANINGS = {
    "rows": _ROWS,
    "columns": _COLUMNS,
    "goal": "goal|solution|cells|grid|board",
    "palette": "palette|colou?rs",
    "title": "title|name",
    "harmless": "tags|keywords|authors|categories|(?:.*[ _-])?(?:uu)?ids?",
    "unclear": ".*(given|known|filled|fixed|initial|preset|revealed|transpose|palette).*"
    "|state|marks|[0-9]++[ ,]++[0-9]++",  # the last is a cell's row and column
    "content": "content",
    "width": "width",
    "height": "height",
    "size": "size",
    "author": "author",
    "copyright": "copyright",
    "license": "license",
}
_GIVEN_COLORS = {"1": 1, "-1": 0}  # by their signs in the content


class Code(str):
    """A value that could be known only by running the file."""


class Field(NamedTuple):
    """A label and its value: text, a number, pairs, or a list of values or of the file's lines."""

    label: str
    line: int
    value: Any


_Known: TypeAlias = Mapping[str, Field]  # by meaning


@lru_cache(maxsize=1000)
def meaning_of(label: str) -> str | None:
    """Return what a file's label stands for, such as "columns" for `cols`, or None if unknown."""
    for meaning, pattern in _MEANINGS.items():
        if re.fullmatch(pattern, label, re.IGNORECASE):
            return meaning
    return None


def sign_of(value: Any) -> str:
    """Spell a value as a text file would: "1" for both `True` and `1.0`, and "" for None."""
    if value is None:
        return EMPTY
    is_whole = isinstance(value, bool) or (isinstance(value, float) and value.is_integer())
    return str(int(value) if is_whole else value).strip()


def draft_of(fields: Sequence[Field], limits: Limits) -> Draft | Iterator[Outcome[Draft]]:
    """Return the unchecked nonogram that a file's labelled values give, or raise `FormatError`.

    If the values hold a picture and no clues, return the outcome of each way to read the picture.
    """
    known = _by_meaning(fields, limits)
    if known.keys().isdisjoint(_SIDES):
        return _pictures(known, _stated_side(known, "width"), limits)
    draft = _clues(known, limits)
    if "goal" in known:
        draft.goal = _goal_for(draft, known["goal"], limits).goal
    _complete(draft, known, limits)
    return draft


def _complete(draft: Draft, known: _Known, limits: Limits) -> None:
    """Add the file's givens and credits to `draft`, and refuse a stated size that is wrong.

    `known` holds the file's fields by what they stand for, such as "width".
    """
    width = len(draft.columns)
    height = len(draft.rows)
    true_sides = {"width": [width], "height": [height], "size": [width, height]}
    for key, sides in true_sides.items():
        text = str(known[key].value) if key in known else ""
        stated = re.findall(r"(?<![.0-9])[0-9]+", text)  # the 0 of 5.0 is not a side
        if stated and set(stated) != {str(side) for side in sides}:
            fault = f"the clues are for {width}x{height}, not this {key}"
            raise FormatError(fault, line=known[key].line)
    if "content" in known:
        draft.givens = _givens(known["content"], width, height, limits)
    draft.metadata = {key: str(known[key].value) for key in _CREDITS if key in known}


def _by_meaning(fields: Sequence[Field], limits: Limits) -> _Known:
    """Return a file's fields by what their labels stand for, such as "rows" or "title".

    In a file with no clues and no goal, a lone list that looks like a picture is the "goal". Refuse
    a file that holds no puzzle, or has a field that is not understood and could change it.
    """
    known: dict[str, Field] = {}
    for field in fields:
        if field.value:
            _file_under_its_meaning(field, known)
    is_a_puzzle = not known.keys().isdisjoint([*_SIDES, "goal"])
    if not is_a_puzzle and _has_a_lone_picture(fields, _stated_side(known, "width"), limits):
        known["goal"] = known.pop("unclear")
        return known
    unclear = known.get("unclear")
    if unclear is None and not known.keys().isdisjoint(_SIDES):
        unclear = known.get("palette")  # these clues have no way to name its colours
    if unclear is not None:
        name = repr(unclear.label[:40]) if unclear.label else "the list"
        fault = f"{name} is not understood; use rows, columns, goal and content"
        if not is_a_puzzle:
            fault = f"{UNKNOWN_FORMAT}: {fault}"
        raise FormatError(fault, line=unclear.line)
    if not is_a_puzzle:
        raise FormatError(f"{UNKNOWN_FORMAT}: it has no rows, columns or goal", line=1)
    return known


def _file_under_its_meaning(field: Field, known: dict[str, Field]) -> None:
    """Add a field to `known`, under what its label stands for, such as "rows".

    The first field of each meaning is kept. If the meaning is a part of the puzzle and not a
    credit, a later field is refused unless it repeats the same text or number. Clues or cells that
    are code and not data are refused too.
    """
    label, line, value = field
    is_list = isinstance(value, list)
    meaning = meaning_of(label)
    if meaning is None:
        meaning = "unclear" if is_list else "harmless"
    if meaning in _SIDES and not is_list and sign_of(value).isdecimal():
        meaning = _SIDES[meaning]  # `rows = 4` states the height
    if isinstance(value, Code) and meaning in (*_SIDES, "content", "goal"):
        raise FormatError(f"{meaning}: expected a plain list; no code is run", line=line)
    first = known.setdefault(meaning, field)
    if first is field or meaning in ("harmless", "unclear", *_CREDITS):
        return
    if is_list or sign_of(first.value) != sign_of(value):
        raise FormatError(f"a second {label[:40]!r}", line=line)


def _has_a_lone_picture(fields: Sequence[Field], width: int | None, limits: Limits) -> bool:
    """Return whether a file's only list with an unknown label looks like a picture.

    It must have several rows, and a palette, or only the usual signs for filled and empty cells, or
    a 0 and no label. Its label must not suggest clues, as `ver` does, and no other label may
    suggest a change to the puzzle, as `givens` does. `width` is the file's stated width, if any.
    """
    meanings = {meaning_of(field.label) for field in fields}
    lists = [each for each in fields if isinstance(each.value, list) and not meaning_of(each.label)]
    if len(lists) != 1 or "unclear" in meanings or re.fullmatch(AXES, lists[0].label, re.I):
        return False
    for table in tables_of(lists[0], width, picture.alphabet_with({}), limits):
        signs = signs_in(table.rows)
        is_ink_on_paper = signs <= {EMPTY, *picture.INK, *picture.PAPER}
        is_a_bare_matrix = not lists[0].label and "0" in signs
        if len(table.rows) > 1 and (is_ink_on_paper or is_a_bare_matrix or "palette" in meanings):
            return True
    return False


def _stated_side(known: _Known, side: str) -> int | None:
    """Return the "width" or the "height" that the file states, or None if it is absent or is code.

    Refuse any other value that is not a whole number.
    """
    if side not in known or isinstance(known[side].value, Code):
        return None
    text = sign_of(known[side].value)
    if not re.fullmatch("[0-9]{1,9}", text):
        raise FormatError(f"the {side} must be a number, not {text[:40]!r}", line=known[side].line)
    return int(text)


def _clues(known: _Known, limits: Limits) -> Draft:
    for name in _SIDES:
        if name not in known:
            first_line = min(field.line for field in known.values())
            raise FormatError(f"the puzzle has no {name}", line=first_line)
    sections = {name: _clue_texts(known[name], limits) for name in _SIDES}
    is_spaced = uses_blanks_as_spacing(list(sections.values()))
    clues = {}
    for name, lines in sections.items():
        declared = _stated_side(known, _SIDES[name])
        picked = clue_lines(lines, declared, name, known[name].line, is_spaced=is_spaced)
        clues[name] = written_clues(picked, name.removesuffix("s"), limits)
    return Draft(clues["rows"], clues["columns"])


def _clue_texts(field: Field, limits: Limits) -> list[TextLine]:
    """Return a line of text for each clue in a field of rows or columns."""
    clues: list[Any] = field.value if isinstance(field.value, list) else _split_clues(field)
    if clues and isinstance(clues[0], TextLine):
        return clues
    _check_lengths(clues, field.line, limits)
    lines = []
    for clue in clues:
        text = " ".join(map(sign_of, clue)) if isinstance(clue, list) else sign_of(clue)
        lines.append(TextLine(field.line, "0" if text in ("", "-") else text))
    return lines


def _check_lengths(items: Sequence[object], line: int, limits: Limits) -> None:
    """Refuse a list, or a list inside it, that is longer than a side may be."""
    check_limit(len(items), limits.side, "cells a side", line)
    for item in items:
        if isinstance(item, list):
            check_limit(len(item), limits.side, "cells a side", line)


def _split_clues(field: Field) -> list[str]:
    """Split a field's text into clues, and refuse it if either commas or spaces could part them.

    Line breaks part clues, and so do commas if spaces part the runs or a comma ends a line. A
    single line is split at `;`, `|` or `/`, or else at `, ` or a tab, or else into single numbers.
    """
    text = str(field.value).strip().rstrip(" \t,;|/")
    if "\n" in text:
        commas_part_clues = re.search(r"[0-9] +[0-9]|, *\n", text)
        if commas_part_clues or ", " not in text:
            clues = re.split("[,\n]" if commas_part_clues else "\n", text)
            return [clue for clue in clues if clue.strip()]
    else:
        separator = re.search("[;|/]", text) or re.search(",[ \t]|\t", text)
        if separator:
            return text.split(separator[0])
        if "," not in text or " " not in text:
            return text.replace(",", " ").split()
    raise FormatError("either commas or spaces could part the clues; use ';'", line=field.line)


def tables_of(
    field: Field, width: int | None, alphabet: Alphabet, limits: Limits
) -> Iterator[Table]:
    """Yield the tables that a value may be: a text, a list of rows, or one flat list of cells.

    Cells that are all in one piece are cut into rows of this `width`, if it is known.
    """
    line = field.line
    items = field.value if isinstance(field.value, list) else str(field.value).split("\n")
    check_limit(len(items), limits.side**2, "cells", line)
    if all(isinstance(item, list) for item in items):
        _check_lengths(items, line, limits)
        if any(items):
            yield Table(rows=[Row(line, list(map(sign_of, item))) for item in items])
    elif all(isinstance(item, str) for item in items) and any(len(item) > 1 for item in items):
        check_limit(sum(map(len, items)), 4 * limits.side**2, "signs in a grid", line)
        for table in bare_tables([TextLine(line, item) for item in items], alphabet):
            yield _wrapped(table, width) if len(table.rows) == 1 else table
    else:
        yield _wrapped(Table(rows=[Row(line, list(map(sign_of, items)))]), width)


def _wrapped(table: Table, width: int | None) -> Table:
    """Cut a table of one row into rows of this width, if the width is known."""
    if not width:
        return table
    line, cells = table.rows[0]
    rows = [Row(line, cells[start : start + width]) for start in range(0, len(cells), width)]
    return attrs.evolve(table, rows=rows)


def _goal_for(clues: Draft, goal: Field, limits: Limits) -> Draft:
    """Parse the goal of a file that also has `clues`, and refuse a goal of another size."""
    size = Size(width=len(clues.columns), height=len(clues.rows))
    outcomes = list(_pictures({"goal": goal}, size.width, limits))
    sizes = [outcome.size for outcome in outcomes if isinstance(outcome, Reading)]
    if sizes and size not in sizes:
        raise FormatError(f"the goal is {sizes[0]}, but the clues are for {size}", line=goal.line)
    return choose(outcomes, size=size)


def _pictures(known: _Known, width: int | None, limits: Limits) -> Iterator[Outcome[Draft]]:
    """Return the outcome of each way to read the field "goal" as a picture.

    Cells that are not divided into rows are cut to the stated `width`, and refused if that is None.
    """
    goal = known["goal"]
    alphabet = picture.alphabet_with(_named_colors(known.get("palette")))
    tables = list(tables_of(goal, width, alphabet, limits))
    is_nested = isinstance(goal.value, list) and isinstance(goal.value[0], list)
    if not width and not is_nested and all(len(table.rows) == 1 for table in tables):
        raise FormatError("a picture in one piece needs a width", line=goal.line)
    interpret = partial(_interpret, known=known, limits=limits)
    return read_tables(tables, alphabet, interpret, limits, line=goal.line)


def _interpret(table: Table, known: _Known, limits: Limits) -> Iterator[Reading[Draft]]:
    """Yield the pictures that a table may be, in the colours of the file's palette.

    `known` holds the file's fields by what they stand for, such as "palette".
    """
    legend = {}
    if "palette" in known:
        legend = _legend(known["palette"], signs_in(table.rows))
        papers = {sign: "." for sign, look in legend.items() if look == legend["."]}
        rows = [Row(line, [papers.get(cell, cell) for cell in cells]) for line, cells in table.rows]
        table = attrs.evolve(table, rows=rows)
    for reading in picture.interpret(table, legend, table.line, limits):
        _complete(reading.value, known, limits)
        yield reading


def _named_colors(palette: Field | None) -> dict[str, str]:
    """Return the `#rrggbb` of each sign if the palette is a mapping, and otherwise nothing."""
    if palette is None or not isinstance(palette.value, tuple):
        return {}
    return {str(sign): _color(name, palette.line) for sign, name in palette.value}


def _color(name: object, line: int) -> str:
    look = color_of(str(name), line)
    if look is None:
        raise FormatError("expected a palette of colours like '#ff0000'", line=line)
    return look


def _legend(palette: Field, signs: set[str]) -> dict[str, str]:
    """Return the `#rrggbb` that a palette gives each sign, with the background under `.`.

    Refuse a malformed palette, or one that lacks a colour for any of the picture's `signs`.
    """
    legend = {".": WHITE, **_named_colors(palette)}
    if isinstance(palette.value, list):
        looks = [_color(name, palette.line) for name in palette.value]
        # The colours count from 1 if the picture uses a number that counting from 0 would lack.
        start = 1 if str(len(looks)) in signs else 0
        legend |= {str(number): look for number, look in enumerate(looks, start)}
        # Unless the empty cells have a sign of their own, the first colour is the paper.
        if start == 0 and signs.isdisjoint([EMPTY, "-1", "."]):
            legend["."] = looks[0]
    elif not isinstance(palette.value, tuple):
        raise FormatError("expected a palette of colours like '#ff0000'", line=palette.line)
    missing = signs - legend.keys() - picture.PAPER - {EMPTY}
    if missing:
        raise FormatError(f"the palette has no colour {min(missing)[:40]!r}", line=palette.line)
    return legend


def _givens(content: Field, width: int, height: int, limits: Limits) -> dict[Pair, int]:
    """Parse the field "content", and return the colour of each given cell.

    A cell is 1 if filled, -1 if empty and 0 if not given. Content of another size is refused.
    """
    alphabet = Alphabet(
        noun="content",
        signs={"1", "-1", "0"},
        legend="a cell is 1 filled, -1 empty or 0 unknown",
        unknown="each cell of the content must be 1 filled, -1 empty or 0 unknown",
        outlines=lambda rows, cut: [rows],
    )

    def interpret(table: Table) -> Iterator[Reading[list[str]]]:
        cells = [cell for row in table.rows for cell in row.cells]
        if len(cells) != width * height:
            found = counted(len(cells), "cell")
            fault = f"the content has {found}, but the grid has {width * height}"
            raise FormatError(fault, line=content.line)
        if table.size.width != width:
            fault = f"the content is {table.size}, but the grid is {width}x{height}"
            raise FormatError(fault, line=content.line)
        yield table.reading(cells, "content")

    tables = tables_of(content, width, alphabet, limits)
    cells = choose(read_tables(tables, alphabet, interpret, limits, line=content.line))
    givens = {}
    for index, sign in enumerate(cells):
        if sign in _GIVEN_COLORS:
            row, column = divmod(index, width)
            givens[row, column] = _GIVEN_COLORS[sign]
    return givens
