"""Steve Simpson's `.non` format, with nonogram-db's colours and bundles.

A file is a list of *entries*, each a key with its value and the lines below it. Two of them are the
sections that hold the clues. Others declare the colours: nonogram-db's letters, as in `2r`, or
Nonny's names, as in `red 2`.
"""

import html
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile
from string import ascii_lowercase
from typing import TypeAlias

import attrs

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import (
    Codec,
    PuzzleParts,
    Reader,
    Writer,
    clue_texts,
    has_line,
)
from cluegrid.formats._common.colors import hex_color
from cluegrid.formats._common.draft import (
    BARE,
    Draft,
    WrittenClue,
    WrittenGoal,
    runs_in,
    unreadable,
    written_clues,
)
from cluegrid.formats._common.lines import Passage, TextLine, clue_lines, passages, shows_spacing
from cluegrid.formats._limits import Limits, check_limit, check_side, most_lines
from cluegrid.nonogram._internal import (
    BLACK,
    WHITE,
    stock_colors,
)

METADATA = ("title", "author", "copyright", "license", "catalogue")
_SPELLINGS = {"by": "author", "licence": "license", "colour": "color"}
_PUZZLE_KEYS = ("width", "height", "rows", "columns", "color", "colour", "goal", "saved")
_KEYS = "|".join([*METADATA, *_SPELLINGS, *_PUZZLE_KEYS])

# A note that happens to begin with a key, such as "Width is odd".
_PROSE = r"(?:width|height|rows|columns|colou?r) [a-z]{2,}+ [a-z]"
# Nonny's declaration of a colour can look like such a note, so it counts only if a clue uses it.
_NAMED_COLOR = re.compile(r"colou?r (([a-z]{2,}+) [0-9a-f]{6}(?:\s.*)?)", re.I)
_BEFORE_A_NUMBER = re.compile(r"\b([a-z]{2,}+)[ \t,]++[0-9]")
_AFTER_A_KEY = r'(?:\s*[:=]\s*|\s+|$|(?="))'
_KEY = re.compile(rf"(?!{_PROSE})({_KEYS}){_AFTER_A_KEY}(.*)", re.I | re.A | re.S)
_PUZZLE_KEY = rf"(?!{_PROSE})(?:{'|'.join(_PUZZLE_KEYS)}){_AFTER_A_KEY}"
_RULE = r"={4,}+[^\S\n]*+"
_SEPARATOR = re.compile(_RULE + "$")
_QUOTED = re.compile(r"""'(.*)'|"([^"]*)"\s*#.*|"(.*)\"""", re.S)
_LONGEST_CREDIT = 1_000_000
_ENTITY = re.compile(r"&(?:\w+|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")


@attrs.define
class Entry:
    """A line with a key that we know, and the lines up to the next one, without the comments."""

    line: TextLine
    value: str
    body: list[TextLine] = attrs.Factory(list)


Entries: TypeAlias = defaultdict[str, list[Entry]]  # by key


def bundled(text: str, limits: Limits) -> Iterator[Passage]:
    return passages(text, _spans(text, limits) if "====" in text else [(0, len(text))])


def _spans(text: str, limits: Limits) -> Iterator[tuple[int, int]]:
    """Find the puzzles of a bundle. Above a puzzle's first key, ==== only underlines a heading."""
    some_lines = rf"(?:.*+\n){{0,{most_lines(limits)}}}?[^\S\n]*+"
    puzzle = re.compile(rf"(?im)(?>{some_lines}(?={_PUZZLE_KEY})){some_lines}(?P<end>{_RULE})$\n?")
    start = 0
    while match := puzzle.match(text, start):
        yield start, text.rfind("\n", 0, match.start("end")) + 1
        start = match.end()
    has_a_key = re.compile(rf"(?im){some_lines}(?!{_PROSE})(?:{_KEYS}){_AFTER_A_KEY}")
    if has_a_key.match(text, start) or text.count("\n", start) > most_lines(limits):
        yield start, len(text)


def entries_of(lines: Sequence[TextLine]) -> Entries:
    """Sort a puzzle's lines under their keys. Text above the first key belongs to none."""
    entries: Entries = defaultdict(list)
    body: list[TextLine] = []
    named: list[tuple[str, Entry]] = []
    for line in lines:
        if line.text[:1].isdigit():
            body.append(line)
        elif match := _KEY.fullmatch(line.text):
            key, entry = match[1].lower(), Entry(line, match[2])
            entries[_SPELLINGS.get(key, key)].append(entry)
            body = entry.body
        elif not line.text.startswith("#") and not _SEPARATOR.match(line.text):
            body.append(line)
            if color := _NAMED_COLOR.fullmatch(line.text):
                named.append((color[2].lower(), Entry(line, color[1])))
    if named:
        used = {word[1] for line in lines for word in _BEFORE_A_NUMBER.finditer(line.text.lower())}
        entries["color"] += [entry for name, entry in named if name in used]
        entries["color"].sort(key=lambda entry: entry.line.number)
    return entries


def unquoted(value: str) -> str:
    match = _QUOTED.fullmatch(value)
    return value if match is None else match[match.lastindex or 0]


def metadata_of(entries: Entries) -> dict[str, str]:
    metadata = {}
    for key in METADATA:
        if not (written := [entry.value for entry in entries[key]]):
            continue
        # A note such as "By the way" looks like a key, so bare text counts only if it is first.
        meant = written[:1] + [value for value in written[1:] if value.startswith('"')]
        if text := "; ".join(filter(None, dict.fromkeys(map(unquoted, meant)))):
            check_limit(
                len(text), _LONGEST_CREDIT, f"characters in the {key}", entries[key][0].line.number
            )
            metadata[key] = _unescaped(text)
    return metadata


def _unescaped(text: str) -> str:
    # Only whole entities: html.unescape would also find &copy in a link's query.
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


_SIDES = {"rows": "height", "columns": "width"}

# A length and its colour. The format says to ignore what else follows a number.
_RUN = re.compile(r"([0-9]{1,9})([A-Za-z]*)\D*")
_LIKE_A_CLUE = re.compile(r'"?[0-9]|$')
_UNKNOWN_KEY = re.compile(r"[A-Za-z]\S+\s+\S")


def section(entries: Entries, name: str, limits: Limits) -> list[WrittenClue]:
    if not entries[name]:
        first = min((entry.line.number for each in entries.values() for entry in each), default=1)
        raise FormatError(f"the puzzle has no {name!r} line", line=first)
    # `rows 4` may only state the size, and leave the clues to a later `rows`.
    with_clues = [entry for entry in entries[name] if any(map(_is_written, entry.body))]
    if len(with_clues) > 1:
        raise FormatError(
            f"a second {name!r} section; put a line ==== between two puzzles",
            line=with_clues[1].line.number,
        )
    heading, declared = (with_clues or entries[name])[-1], declared_size(entries, name, limits)
    lines = _without_other_text(heading.body, declared, name)
    spaced = shows_spacing(*(entry.body for side in _SIDES for entry in entries[side]))
    lines = clue_lines(lines, declared, name, heading.line.number, spaced)
    bare = [
        line._replace(text=_bare(line.text)) if "#" in line.text or '"' in line.text else line
        for line in lines
    ]
    return written_clues(bare, name[:-1], limits, _RUN)


def _is_written(line: TextLine) -> bool:
    return bool(line.text and _LIKE_A_CLUE.match(line.text))


def _without_other_text(
    body: Sequence[TextLine], declared: int | None, name: str
) -> Sequence[TextLine]:
    """Leave out unknown keys, notes and sketches, but only where no clue can be meant by them."""
    clues = list(takewhile(lambda line: _LIKE_A_CLUE.match(line.text), body))
    if len(clues) == len(body):
        return clues
    other, later = body[len(clues)], list(filter(_is_written, body[len(clues) :]))
    found = sum(map(_is_written, clues))
    is_a_key = _UNKNOWN_KEY.match(other.text)
    if declared is None:
        if is_a_key and not later:
            return clues
    elif is_a_key and found + len(later) == declared:
        return clues + later
    elif len(clues) >= declared or (is_a_key and not later):
        return clues
    raise unreadable(other.text, other.number, f"{name[:-1]} {found + 1}")


def declared_size(entries: Entries, name: str, limits: Limits) -> int | None:
    side, size = _SIDES[name], None
    for place, entry in enumerate(entries[side] + entries[name]):
        value = _bare(entry.value)
        if not value and place >= len(entries[side]):  # a heading need not state it
            continue
        if not re.fullmatch("[0-9]{1,9}", value):
            raise FormatError(
                f"the {side} must be a number, not {value[:40]!r}", line=entry.line.number
            )
        check_side(int(value), limits, entry.line.number)
        if size not in (None, int(value)):
            raise FormatError(f"the {side} is both {size} and {value}", line=entry.line.number)
        size = int(value)
    return size


def _bare(text: str) -> str:
    return unquoted(text.partition("#")[0].strip())


_DECLARATION = re.compile(r'([a-z]++|1)\s+"?([^\s"]+)"?(?:\s.*)?')


def declared_colors(declarations: Sequence[Entry]) -> dict[str, str]:
    looks: dict[str, str] = {}
    # With one word, as in `color bw`, it is some other program's key.
    for entry in (each for each in declarations if len(each.value.split()) > 1):
        match = _DECLARATION.fullmatch(entry.value.lower())
        if match is None or (look := hex_color(match[2])) is None:
            raise FormatError(
                f"expected a colour like 'color r #ff0000', not {entry.line.text[:40]!r}",
                line=entry.line.number,
            )
        if (first := looks.setdefault(match[1].replace("1", BARE), look)) != look:
            raise FormatError(
                f"the colour {match[1]} is both {first} and {look}", line=entry.line.number
            )
    return looks


def with_suffixes(line: TextLine, declared: Collection[str]) -> TextLine:
    """Respell `red 1 2 blue 3` as `1red 2red 3blue`: a name holds for the numbers after it."""
    words, runs, color = line.text.lower().replace(",", " ").split(), [], BARE
    for word in words:
        if word.isdigit():
            runs.append(word + color)
        elif word in declared:
            color = word
        else:
            return line
    return line._replace(text=" ".join(runs)) if words and words[-1].isdigit() else line


def key_of(spelling: str, declared: Collection[str]) -> str:
    """Return the name of a colour. Unless it was declared as a word, its first letter counts."""
    return spelling.lower() if spelling.lower() in declared else spelling[:1].lower()


def check_spellings(clues: Sequence[WrittenClue], declared: Collection[str]) -> None:
    spellings: dict[str, str] = {}
    for clue in clues:
        for _, written in clue.runs:
            if (first := spellings.setdefault(key_of(written, declared), written)) != written:
                raise FormatError(
                    f"{first!r} and {written!r} would be the same colour; "
                    "give each colour one letter of its own",
                    line=clue.line,
                )


def looks_of(used: Collection[str], declared: Mapping[str, str]) -> dict[str, str]:
    looks = {BARE: BLACK, **declared} if BARE in used else dict(declared)
    spare = (color for color in stock_colors() if color not in {WHITE, *looks.values()})
    return looks | {name: next(spare) for name in used if name not in looks}


_SPDX_ID = re.compile("[A-Za-z0-9][A-Za-z0-9.+-]*")


def _compose(parts: PuzzleParts) -> str:
    puzzle = parts.puzzle
    if puzzle.palette[0] != WHITE:
        raise FormatError("its background is always white")
    # One ink gets plain numbers, which solvers that know no colours can read.
    letters = parts.named(ascii_lowercase) if len(parts.colors) > 1 else {}
    names = {} if parts.is_black_and_white else letters or parts.named("1")
    lines = [_credit(key, parts.credits[key]) for key in METADATA if key in parts.credits]
    lines += [f"color {letter} {puzzle.palette[color]}" for color, letter in names.items()]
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
    # Beside bare numbers, a letter for their colour is a second spelling of it.
    bare = declared.get(BARE, BLACK)
    aliases = {key: BARE for key, look in declared.items() if look == bare and BARE in spellings}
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


# Clues that are numbered or in brackets are not those of `.non`, but everyday ones under headings.
_PLAIN_CLUES = r"\n\s*+[0-9]++(?![:.)])[0-9\s,;]*+(?!\[[0-9\s,]*+\]|-\s)"
_SECTIONS = [has_line(rf"{s}[ \t:=]*+[0-9]*+(\s*+#.*+)*+[ \t]*+{_PLAIN_CLUES}") for s in _SIDES]
_OWN_KEY = has_line(r'goal[ \t]*+("|\w*+[ \t]*+$)|colou?r \w++ #?[0-9a-f]{6}\b')
_NOTHING_ELSE = re.compile(r"(?:(?:width |height |rows\n|columns\n)[0-9\s,]*+)++").fullmatch


def _signature(head: str) -> bool:
    if all(is_in(head) for is_in in _SECTIONS):
        return True
    return bool(_OWN_KEY(head) or _NOTHING_ELSE(head))


NON = Codec(
    "non",
    Reader(bundled, _parse, _signature),
    Writer(_compose, "====\n".join, METADATA, colors=True, goal=True),
    other_extensions=["nonpack"],
)
