"""From the entries of a `.non` file to a puzzle, and from a puzzle to its text."""

import html
import re
from collections.abc import Collection
from itertools import takewhile
from string import ascii_lowercase

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.non.colors import (
    check_spellings,
    declared_colors,
    key_of,
    looks_of,
    with_suffixes,
)
from cluegrid.formats._codecs.non.entries import (
    METADATA,
    Entries,
    Entry,
    bundled,
    dropped,
    entries_of,
    metadata_of,
)
from cluegrid.formats._codecs.non.sections import declared_size, section
from cluegrid.formats._common.codec import Certainty, Codec, Reader, Sign, Writer
from cluegrid.formats._common.draft import Draft, WrittenGoal
from cluegrid.formats._common.lines import Passage
from cluegrid.formats._common.parts import PuzzleParts, clue_texts
from cluegrid.formats._common.written import BARE, WrittenClue, runs_in
from cluegrid.formats._limits import Limits, check_limit
from cluegrid.nonogram._internal import BLACK, WHITE

_HEADING = r"(rows|columns)\b[ \t:=]*+[0-9]*+[ \t]*+(#.*+)?"
_SPDX_ID = re.compile("[A-Za-z0-9][A-Za-z0-9.+-]*")


def _compose(parts: PuzzleParts) -> str:
    puzzle = parts.puzzle
    if puzzle.palette[0] != WHITE:
        raise FormatError("its background is always white")
    letters = {} if parts.is_black_and_white else parts.named(ascii_lowercase)
    lines = [_credit(key, parts.credits[key]) for key in METADATA if key in parts.credits]
    lines += [f"color {letter} {puzzle.palette[color]}" for color, letter in letters.items()]
    lines += [f"width {len(parts.columns)}", f"height {len(parts.rows)}"]
    lines += ["", "rows", *clue_texts(parts.rows, ",", "0", letters)]
    lines += ["", "columns", *clue_texts(parts.columns, ",", "0", letters)]
    if puzzle.goal:
        signs = (letters.get(color, "1") if color else "0" for color in puzzle.goal.values())
        lines += ["", f'goal "{"".join(signs)}"']
    return "\n".join([*lines, ""])


def _credit(key: str, text: str) -> str:
    if key == "license" and _SPDX_ID.fullmatch(text):  # in quotes it would be free text
        return f"license {text}"
    text = html.escape(text, quote=False).replace('"', "&quot;")
    text = text.replace("\n", "&#10;").replace("\r", "&#13;")
    return f'{"by" if key == "author" else key} "{text}"'


def _parse(passage: Passage, limits: Limits) -> Draft:
    entries = entries_of(passage.lines(limits))
    declared = declared_colors(entries["color"])
    if len(entries["goal"]) > 1:
        raise FormatError("a second goal", line=entries["goal"][1].line.number)
    has_clues = entries["rows"] or entries["columns"] or not entries["goal"]
    draft = (_from_clues if has_clues else _from_goal)(entries, declared, limits)
    draft.metadata = metadata_of(entries)
    return draft


def _from_clues(entries: Entries, declared: dict[str, str], limits: Limits) -> Draft:
    if words := [name for name in declared if len(name) > 1]:
        for entry in entries["rows"] + entries["columns"]:
            entry.body = [with_suffixes(line, words) for line in entry.body]
    rows, columns = section(entries, "rows", limits), section(entries, "columns", limits)
    spellings = dict.fromkeys(name for _, name in runs_in([*rows, *columns]))
    # Beside bare numbers, a letter for black is a second spelling of their colour.
    aliases = {key: BARE for key, look in declared.items() if look == BLACK and BARE in spellings}
    keys = {name: aliases.get(key := key_of(name, declared), key) for name in spellings}
    if any(spellings):
        check_spellings([*rows, *columns], declared)
        rows, columns = (
            [WrittenClue(line, [(n, keys[name]) for n, name in runs]) for line, runs in clues]
            for clues in (rows, columns)
        )
    used = dict.fromkeys(keys.values())
    draft = Draft(rows, columns, looks_of(used, declared))
    for entry in entries["goal"]:
        signs = "".join(_goal_rows(entry, len(rows) * len(columns), limits))
        names = _goal_names(signs, used) | aliases
        draft.goal = WrittenGoal(entry.line.number, list(map(names.get, signs, signs)))
    return draft


def _from_goal(entries: Entries, declared: dict[str, str], limits: Limits) -> Draft:
    entry, line = entries["goal"][0], entries["goal"][0].line.number
    height, width = (declared_size(entries, name, limits) for name in ("rows", "columns"))
    rows = _goal_rows(entry, height * width if height and width else limits.side**2, limits)
    signs = "".join(rows)
    if width or height:
        width = width or max(len(signs) // (height or 1), 1)
        count = width * (height or max(len(signs) // width, 1))
        if len(signs) != count:
            fault = f"the goal has {len(signs)} cells, but the grid has {count}"
            raise FormatError(fault, line=line)
        rows = [signs[start : start + width] for start in range(0, count, width)]
    elif len(rows) < 2:
        raise FormatError("a goal with no clues needs a width", line=line)
    letters = sorted(set(signs) & set(ascii_lowercase))
    is_colored = len(letters) > 1 or declared.keys() & letters
    used = [*[BARE] * ("1" in signs), *letters] if is_colored else [BARE]
    names = _goal_names(signs, used)
    draft = Draft.of_picture(line, [list(map(names.get, row, row)) for row in rows], limits)
    draft.looks = looks_of(used, declared)
    return draft


def _goal_rows(entry: Entry, cells: int, limits: Limits) -> list[str]:
    """Read a goal up to its closing quote or, with no quotes, until it is complete."""
    joined = "\n".join([entry.value, *(line.text for line in entry.body)]).strip().lower()
    check_limit(len(joined), 4 * limits.side**2 + 100_000, "signs in a goal", entry.line.number)
    if joined.startswith('"'):
        texts = joined[1:].partition('"')[0].split("\n")
    else:
        texts, count = [], 0
        for text in takewhile(bool, joined.split("\n")):
            if count < cells:
                texts.append(text)
                count += len("".join(text.replace(",", " ").split()))
    rows = ("".join(row.split()) for text in texts for row in text.split(","))
    return [row for row in rows if row]


def _goal_names(signs: str, used: Collection[str]) -> dict[str, str | None]:
    """Return the colour of each sign that does not stand for itself."""
    paper = dict.fromkeys("0" if "0" in signs else ".-")
    if list(used) == [BARE]:
        return {**dict.fromkeys(set(signs), BARE), **paper}
    initials = {name[:1]: name for name in used if name[:1] not in used}
    return {**initials, "1": next(iter(used)) if len(used) == 1 else BARE, **paper}


_SIGNS = [
    Sign.lines(Certainty.SURE, _HEADING, count=2),
    Sign.lines(Certainty.LIKELY, _HEADING),
    Sign.lines(
        Certainty.TRACE,
        r"(width|height)[ \t:=]++\S++(?:[ \t]*+#.*+)?|goal[ \t:=]*+\"[0-9a-z,]++\"?",
    ),
]
NON = Codec(
    "non",
    Reader(_SIGNS, bundled, _parse, dropped),
    Writer(_compose, "====\n".join, METADATA, colors=True, goal=True),
    other_extensions=["nonpack"],
)
