"""From the text of one puzzle to its draft."""

import html
import re
from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.non import colors
from cluegrid.formats._codecs.non.entries import METADATA, Entries, Entry, entries_of, unquoted
from cluegrid.formats._codecs.non.goal import goal_rows, shaped, sign_names
from cluegrid.formats._codecs.non.sections import declared_size, section_clues
from cluegrid.formats._common.draft import BARE, Draft, WrittenClue, WrittenGoal
from cluegrid.formats._common.lines import Passage
from cluegrid.formats._limits import Limits, check_limit
from cluegrid.nonogram._internal import colors_in

_LONGEST_CREDIT = 1_000_000
# An HTML entity with its semicolon: by name, in decimal or in hex.
_ENTITY = re.compile(r"&(?:\w+|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")


def parse(passage: Passage, limits: Limits) -> Draft:
    """Parse one puzzle of a `.non` file, or raise `FormatError`. Its clues are checked later."""
    entries = entries_of(passage.numbered_texts(limits))
    declared = colors.declared_colors(entries["color"])
    goals = entries["goal"]
    if len(goals) > 1:
        raise FormatError("a second goal", line=goals[1].line)
    has_clues = bool(entries["rows"] or entries["columns"])
    if goals and not has_clues:
        draft = _from_goal(entries, declared, limits)
    else:
        draft = _from_clues(entries, declared, limits)
    draft.metadata = _metadata(entries)
    return draft


def _from_clues(entries: Entries, declared: Mapping[str, str], limits: Limits) -> Draft:
    """Parse a `.non` puzzle that has clues. `declared` gives each colour name's `#rrggbb`."""
    color_words = [name for name in declared if len(name) > 1]
    if color_words:
        for entry in entries["rows"] + entries["columns"]:
            entry.body = [
                (line, colors.with_suffixes(text, color_words)) for line, text in entry.body
            ]
    rows = section_clues(entries, "rows", limits)
    columns = section_clues(entries, "columns", limits)

    suffixes = colors_in([runs for _, runs in rows + columns])
    # Beside plain numbers, a letter for their colour is a second spelling of that colour.
    aliases = colors.aliases_of_bare(declared) if BARE in suffixes else []
    used = suffixes
    is_colored = suffixes not in ([], [BARE])
    if is_colored:
        colors.check_suffixes(rows + columns, declared)
        names = {}
        for suffix in suffixes:
            name = colors.name_of(suffix, declared)
            names[suffix] = BARE if name in aliases else name
        rows = _with_names(rows, names)
        columns = _with_names(columns, names)
        used = list(dict.fromkeys(names.values()))  # each name once, in order

    draft = Draft(rows, columns, colors.looks_of(used, declared))
    if entries["goal"]:
        entry = entries["goal"][0]
        signs = "".join(goal_rows(entry, len(rows) * len(columns), limits))
        goal_names = sign_names(signs, used)
        for alias in aliases:
            goal_names[alias] = BARE
        draft.goal = WrittenGoal(entry.line, signs, goal_names)
    return draft


def _with_names(clues: Sequence[WrittenClue], names: Mapping[str, str]) -> list[WrittenClue]:
    """Return the clues with the letters after each run's length looked up in `names`."""
    named = []
    for line, runs in clues:
        named_runs = [(length, names[suffix]) for length, suffix in runs]
        named.append((line, tuple(named_runs)))
    return named


def _from_goal(entries: Entries, declared: Mapping[str, str], limits: Limits) -> Draft:
    """Parse a `.non` puzzle that has only a goal. `declared` gives each colour name's `#rrggbb`."""
    entry = entries["goal"][0]
    line = entry.line
    height = declared_size(entries, "rows", limits)
    width = declared_size(entries, "columns", limits)
    most_cells = height * width if height and width else limits.side**2
    rows = shaped(goal_rows(entry, most_cells, limits), width, height, line)

    signs = "".join(rows)
    letters = sorted(set(signs) & set(ascii_lowercase))
    # A single undeclared letter, such as `x`, is only a way to write ink.
    is_colored = len(letters) > 1 or any(letter in declared for letter in letters)
    if not is_colored:
        used = [BARE]
    elif "1" in signs:
        used = [BARE, *letters]
    else:
        used = letters

    names = sign_names(signs, used)
    grid = [[names[sign] for sign in row] for row in rows]
    draft = Draft.of_picture(line, grid, limits)
    draft.looks = colors.looks_of(used, declared)
    return draft


def _metadata(entries: Entries) -> dict[str, str]:
    metadata = {}
    for key in METADATA:
        text = _joined_values(entries[key]) if key in entries else ""
        if text:
            line = entries[key][0].line
            check_limit(len(text), _LONGEST_CREDIT, f"characters in the {key}", line)
            # On the whole text, html.unescape would also find &copy in a link's query.
            metadata[key] = _ENTITY.sub(_unescaped, text)
    return metadata


def _unescaped(entity: re.Match[str]) -> str:
    return html.unescape(entity[0])


def _joined_values(entries: Sequence[Entry]) -> str:
    """Join the different values of one or more `.non` entries with "; ", such as two authors.

    After the first value, only those in double quotes count.
    """
    values = {unquoted(entries[0].value): None}
    for entry in entries[1:]:
        # A note such as "By the way" looks like a key, so unquoted text counts only if it is first.
        if entry.value.startswith('"'):
            values[unquoted(entry.value)] = None
    return "; ".join(filter(None, values))
