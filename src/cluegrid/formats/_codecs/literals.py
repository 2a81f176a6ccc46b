"""Named lists in JSON, Python and the like. The text is only ever scanned, and never run."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Certainty, Codec, Reader, Sign
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.fields import (
    COLUMNS,
    ROWS,
    UNCLEAR,
    Field,
    draft_of,
    unread,
    without_decimals,
)
from cluegrid.formats._common.lines import COMMENTS, Passage, TextLine, passages
from cluegrid.formats._limits import Limits, check_limit

_TOKEN = re.compile(
    r"""(?P<comment>(?:\#|//).*)
    |(?P<string>(?s:\"\"\".*?(?:\"\"\"|\Z))|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)
    |(?P<word>[\w.-]++)
    |(?P<numbers>[\[({][-0-9\s,]*+[\])}])  # a flat list is one token, so a large file is quick
    |(?P<sign>\S)""",
    re.VERBOSE,
)
_DEPTH = {"[": 1, "(": 1, "{": 1, "]": -1, ")": -1, "}": -1}
_NOTHING = ("null", "None", "false", "False")
_CONTAINERS = ("grid", "board")  # which may hold the size and the clues, and not cells


class _Token(NamedTuple):
    kind: str  # the group of `_TOKEN`
    text: str
    line: int


def _split(text: str, limits: Limits) -> Iterable[Passage]:
    """Take a file for one puzzle, unless it has a JSON object on each line."""
    if re.match(r"\s*+\{.*\}[ \t]*+\n\s*+\{", text):
        return passages(text, (line.span() for line in re.finditer(r"\S.*", text)))
    return [Passage(1, text)]


def _parse(passage: Passage, limits: Limits) -> Draft:
    tokens = [token for token in _tokens(passage, limits) if token.kind != "comment"]
    fields = list(_fields(tokens, limits))
    if sum(_DEPTH[token.text] for token in tokens if token.text in ("{", "}")) > 0:
        raise FormatError("the file ends before its closing brace", line=tokens[-1].line)
    return draft_of(fields, limits)


def _dropped(text: str, limits: Limits) -> Iterator[str]:
    tokens = list(_tokens(Passage(1, text), limits))
    yield from (COMMENTS for token in tokens if token.kind == "comment")
    yield from unread(_fields([token for token in tokens if token.kind != "comment"], limits))


def _tokens(passage: Passage, limits: Limits) -> Iterator[_Token]:
    (line, text), counted = passage, 0
    for count, match in enumerate(_TOKEN.finditer(text)):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        check_limit(count, 100 * limits.side + 10_000, "lists and words", line)
        check_limit(len(match[0]), 10 * limits.side**2 + 10_000, "characters in a value", line)
        yield _Token(match.lastgroup or "", match[0], line)


def _fields(tokens: Sequence[_Token], limits: Limits) -> Iterator[Field]:
    """Yield each `name = value` and `"name": value`, however deep in braces it stands."""
    place = 0
    while place + 1 < len(tokens):
        name, sign = tokens[place], tokens[place + 1]
        opens_a_line = place == 0 or tokens[place - 1].line < name.line
        place += 1
        if place > 1 and tokens[place - 2].text == "in":  # as in `for clue in rows:`
            continue
        if name.kind in ("word", "string") and sign.text in (":", "=") and place + 1 < len(tokens):
            label = _text(name).rpartition(".")[2]
            field, place = _field(label, tokens, _value_at(tokens, place), limits)
            if field.value != "len":  # as in `width = len(cols)`, which states nothing new
                yield field
        elif name.kind == "word" and opens_a_line and sign.text[0] in "[(+*":
            # Code such as `rows.append([1])` or `rows += …`, which is refused if it is about clues.
            label, dot, _ = name.text.partition(".")
            if (dot or sign.text[0] != "(") and re.fullmatch(f"{ROWS}|{COLUMNS}", label, re.I):
                yield Field(label, name.line)


def _value_at(tokens: Sequence[_Token], sign: int) -> int:
    """Return where a value begins, past `: list[int] =`, `np.array(` or an author's `{name:`."""
    start = sign + 1
    if tokens[sign].text == ":" and tokens[start].kind == "word":
        same_line = [
            each.text for each in tokens[start : start + 20] if each.line == tokens[sign].line
        ]
        if "=" in same_line and tokens[sign - 1].kind == "word":
            start += same_line.index("=") + 1
    ahead = [each.text.strip('"').rpartition(".")[2] for each in tokens[start : start + 3]]
    if ahead[:2] == ["array", "("]:
        start += 2
    elif ahead == ["{", "name", ":"] and _text(tokens[sign - 1]) == "author":
        start += 3
    return min(start, len(tokens) - 1)


def _field(label: str, tokens: Sequence[_Token], start: int, limits: Limits) -> tuple[Field, int]:
    """Return the field whose value begins at `start`, and the place from which to scan on."""
    first, end = tokens[start], start + 1
    if len(bare := _bare_series(tokens, start)) > 1:
        items = [TextLine(each.line, _text(each).strip() or "0") for each in bare]
        end = start + 2 * len(bare) - 1
    elif first.kind == "numbers":
        numbers = _text(first).split(maxsplit=limits.side)  # more than that are cells, not clues
        items = [TextLine(first.line, number) for number in numbers]
    elif first.text in ("[", "(") or (first.text == "{" and _bare_series(tokens, end)):
        items, end = _items(tokens, start)
    else:
        is_void = first.text in _NOTHING or (first.text == "{" and label.lower() in _CONTAINERS)
        return Field(label, first.line, "" if is_void else _text(first)), start
    for after in tokens[end : end + 1]:
        if after.line == tokens[end - 1].line and after.text not in ",;)]}":
            return Field(label, after.line, after.text), end  # code, such as `[[1]] * 3`
    return Field(label, first.line, items=items), end


def _bare_series(tokens: Sequence[_Token], start: int) -> list[_Token]:
    """Return the flat lists that follow each other from `start`, as in `[2, 1], [3]`."""
    series: list[_Token] = []
    for place in range(start, len(tokens), 2):
        if tokens[place].kind != "numbers" or (series and tokens[place - 1].text != ","):
            break
        series.append(tokens[place])
    return series


def _items(tokens: Sequence[_Token], start: int) -> tuple[list[TextLine], int]:
    """Return each item of the list that opens at `start` as text, and the place after the list."""
    items, depth, begun = [], 1, start + 1
    for place in range(start + 1, len(tokens)):
        depth += _DEPTH.get(tokens[place].text, 0)
        if depth == 0 or (depth == 1 and tokens[place].text == ","):
            if item := tokens[begun:place]:
                items.append(TextLine(item[0].line, without_decimals(_item_text(item)) or "0"))
            begun = place + 1
        if depth == 0:
            return items, place + 1
    raise FormatError("the file ends before this list does", line=tokens[start].line)


def _item_text(item: Sequence[_Token]) -> str:
    """Write a list of numbers as `1 2`. Anything more is left as it is, and so is no clue."""
    if len(item) == 1:
        return _text(item[0]).strip()
    inner = item[1:-1] if item[0].text + item[-1].text in ("[]", "()") else item
    if inner is not item and all(each.kind != "numbers" for each in inner):
        return " ".join(_text(each) for each in inner if each.text != ",")
    return "".join(each.text for each in item)


def _text(token: _Token) -> str:
    if token.kind == "numbers":
        return token.text[1:-1].replace(",", " ")
    if token.kind != "string":
        return token.text
    inner = token.text[1:].removesuffix(token.text[0])
    with suppress(ValueError):
        return str(json.loads(f'"{inner}"'))
    return inner


_NAMED_LIST = (
    # What may stand before the name: a call, an opening bracket, a type or an object.
    r"(?:[\w. ]*+[=(][ \t]*+)?(?:[\[{(].*?)?(?:(?:[a-z]++(?:\[\])*+ ){1,4}|\w++\.)?"
    rf"""["']?\b(?:{ROWS}|{COLUMNS}|{UNCLEAR})["']?[ \t]*+(?::[\w\[\], ]*+=|[:=])"""
    # The list opens on the same line, unlike a heading's count, or else it is a list of lists.
    r"(?:[ \t]*+(?:[\w.]*array\(\s*+)?[\[(](?![0-9]++\)[ \t:]*+$|[a-z\])])|[ \t]*+\{\s*+\{"
    r"|\s*+\[\s*+\[).*+"
)
_SIGN = Sign.lines(Certainty.SURE, _NAMED_LIST, needs="[({")
LITERALS = Codec("literals", Reader([_SIGN], _split, _parse, _dropped, defers=True))
