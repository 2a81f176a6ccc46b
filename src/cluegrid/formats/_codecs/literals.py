"""Mappings and lists: in JSON, in TOML, or as the literals of a program, which is never run.

The standard library parses each. In Python, JavaScript or Java, we only find where a value stands.
A mapping is kept as a tuple of its pairs, so that a key which comes twice is noticed.
"""

import ast
import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from cluegrid.errors import FormatError
from cluegrid.formats._codecs._fields import AXES, Code, Field, draft_of, meaning_of
from cluegrid.formats._common.codec import Codec, Reader, has_line
from cluegrid.formats._common.lines import Passage, passages
from cluegrid.formats._limits import Limits, check_limit

_Pairs = Iterable[tuple[str, Any]]

_COMMENT_OR_STRING = re.compile(
    r"(?s)(/\*.*?(?:\*/|\Z)|(?://|#)[^\n]*+)|\"{3}.*?(?:\"{3}|\Z)|'{3}.*?(?:'{3}|\Z)"
    r"""|"(?:[^"\\\n]|\\.)*+"?|(?<!\w)'(?:[^'\\\n]|\\.)*+'?"""
)
_JSON_TOKENS = re.compile(  # with no bare key, no spare comma and none missing
    r'\s*+(?=[\[{])(?:[-+.0-9eE]++(?!\s++[-0-9])|[\s"\[:]|true|false|null'
    r'|,(?!\s*+[\]}])|\{(?=\s*+["}])|[\]}](?!\s*+[\[{]))*+'
)
_TOML_TABLE = r"\[\[?[a-z][\w.-]*+\]\]?(?:\s*+#.*+)*+\s++\w++ *+=(?! *[0-9]+[ ,;]+[0-9])"
_UNNAMED = r"""(?:array\()?\[\s*+[\[{"']|\{\s*+(?:[{"']|\w++\s*+:)"""
_STATEMENT = re.compile(
    rf"(?im)^[ \t]*+(?={_UNNAMED})"
    rf"|^[ \t]*+(?:self\.)?(?P<changed>{AXES})(?=\.\w++\(|\[.*\] *+=| *+[+*]=)"
    r"""|(?<![\w"'])(?P<name>\w++|"++|'++)(?:\[\])*+ *+(?::[\w\[\], ]{1,80}=|=(?!=)|:)"""
    r"(?:\s*+(?:new \w++(?:\[\])++\s*+)?(?=[-\[{])|[ \t]*+)"
)
_LITERAL = re.compile(r"""[-0-9\[({"']|[\w.]*array\(|(?:true|false|null|none)\b""", re.IGNORECASE)
_BOUNDARY = re.compile(r"[\[({]|[\])}](?:\s*+,?\s*+(?=[\[(]))?|[,;\n]")
_NUMBER_BEFORE_A_WORD = re.compile(r"\b[0-9][\w.]*?(?:and|else|for|if|in|is|not|or)")
_ESCAPE = re.compile(r"""(?P<known>\\(?:[\n\\'"abfnrtvxNuU0-3]|[4-7](?![0-7]{2})))|\\""")
_NAMES = {"true": True, "false": False, "null": None}

_BEFORE = r"\w[\w.\[\]<>,:=({ ]{0,200}?"  # a name, and perhaps its type or a call
signature = has_line(
    rf"""{_UNNAMED}|{_TOML_TABLE}|{_BEFORE}[:=]\s*+(?:[\w.]*array\()?[\[({{]\s*+[\[({{"'#/]"""
    rf"""|(?:{_BEFORE})?\b(?:{AXES}) *+[:=] *+(?:\[|\(.*,|["']{{3}}|"[0-9]|new )"""
)


def puzzles_in(passage: Passage, limits: Limits) -> list[list[Field]]:
    """Return the fields of each puzzle."""
    text, most = passage.text, 5 * limits.puzzles + 500_000
    check_limit(sum(map(text.count, "[{")), 2 * most, "lists and words")
    check_limit(len(text), 4 * limits.side**2 + 8 * most, "characters of lists and words")
    text = re.sub(r"(?m)^```\w*$", "", text)  # as it was pasted from Markdown
    masked, count = _COMMENT_OR_STRING.subn(_masked, text, count=most + 1)
    check_limit(count, most, "lists and words")
    try:
        if _JSON_TOKENS.fullmatch(masked):
            data = json.loads(_uncommented(text), object_pairs_hook=tuple)
            return _flattened([("", data)], _line_finder(passage))
        check_limit(len(text), 200 * limits.side + 10_000, "characters of lists and words in code")
        is_toml = has_line(_TOML_TABLE)(masked)
        pairs = tomllib.loads(text).items() if is_toml else _assignments(_uncommented(text), masked)
        return _flattened(pairs, _line_finder(passage))
    except json.JSONDecodeError as error:
        fault = "ends early" if error.pos >= len(text.rstrip()) else f"is broken: {error.msg}"
        raise FormatError(f"the JSON {fault}", line=error.lineno) from None
    except FormatError:
        raise
    except (ValueError, RecursionError, MemoryError) as error:
        raise FormatError(f"the data is broken: {str(error)[:100]}") from None


def _masked(match: re.Match[str]) -> str:
    """Blank a comment out, and fill a string with its quote, so that neither passes for code."""
    return re.sub(".", " ", match[0]) if match[1] else match[0][0] * len(match[0])


def _uncommented(text: str) -> str:
    return _COMMENT_OR_STRING.sub(lambda match: _masked(match) if match[1] else match[0], text)


def _assignments(text: str, masked: str) -> Iterator[tuple[str, Any]]:
    """Yield each `name = value` and `name: value`, and each mapping or list that opens a line."""
    end = 0
    while statement := _STATEMENT.search(masked, end):
        start = end = statement.end()
        name = statement["changed"] or text[slice(*statement.span("name"))].strip("\"'")
        if _LITERAL.match(masked, start) and not statement["changed"]:
            end = _end_of_value(masked, start)
            yield name, _literal(text[start:end].strip())
        elif not text.startswith("len(", start):  # which states nothing new
            yield name, Code(text[start : start + 200].partition("\n")[0].strip())


def _end_of_value(masked: str, start: int) -> int:
    depth = 0
    for boundary in _BOUNDARY.finditer(masked, start):
        sign = boundary[0][0]
        depth += (sign in "[({") - (sign in "])}")
        if depth < 0 or (depth == 0 and sign in ",;\n"):
            return boundary.start()
    if depth:
        line = masked.count("\n", 0, start) + 1
        raise FormatError("the file ends before this list does", line=line)
    return len(masked)


def _literal(source: str) -> Any:
    """Return the value of a literal, or else its source as `Code`."""
    # NumPy, and people too, leave out the commas.
    has_strings = '"' in source or "'" in source
    gaps = r"(?<=\])\s*(?=\[)" if has_strings else r"(?<=[\d.\])])\s+(?=[-\d\[(])"
    code = re.sub(gaps, ",", source)
    # Python's parser warns of two things, which are the file's business and not the caller's.
    if _NUMBER_BEFORE_A_WORD.search(_COMMENT_OR_STRING.sub("", code)):
        return Code(source)
    code = _ESCAPE.sub(lambda escape: escape["known"] or "\\\\", code)
    try:
        return _value(ast.parse(f"({code})", mode="eval").body)
    except SyntaxError:
        return Code(source)


def _value(node: ast.expr | None) -> Any:
    """Extend `ast.literal_eval` to the spellings of JavaScript, Java and NumPy."""
    match node:
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return list(map(_value, items))
        case ast.Dict(keys, values):
            return tuple(zip(map(str, map(_value, keys)), map(_value, values), strict=True)) or []
        case ast.Call(ast.Name("array") | ast.Attribute(attr="array"), [first, *_]):
            return _value(first)
        case ast.Name(name) if name in _NAMES:
            return _NAMES[name]
        case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()):
            return ast.literal_eval(node)
    return Code(ast.unparse(node) if node else "**")


def _line_finder(passage: Passage) -> Callable[[str], int]:
    """The parsers tell no lines, so each label is looked up in turn."""
    (line, text), place = passage, 0

    def line_of(label: str) -> int:
        nonlocal line, place
        if (found := text.find(label, place, place + 100_000)) >= 0:
            line, place = line + text.count("\n", place, found), found + len(label)
        return line

    return line_of


def _flattened(pairs: _Pairs, line_of: Callable[[str], int]) -> list[list[Field]]:
    """Join nested mappings into the fields of one puzzle, unless they are a collection."""
    own: list[Field] = []
    parts, members = [], []
    for label, value in pairs:
        field, meaning = Field(label, line_of(label), _pairs(value) or value), meaning_of(label)
        items = value if isinstance(value, list) and all(map(_pairs, value)) else []
        found = [fields for item in items for fields in _flattened(_pairs(item), line_of)]
        if any(map(_kind, found)):
            members += found
        elif _pairs(value) and meaning in (None, "goal", "size"):
            parts += _flattened(field.value, line_of)
        elif _pairs(value) and meaning == "author":
            own.append(field._replace(value=dict(field.value).get("name")))
        else:
            own.append(field)
    whole = list(filter(_kind, parts))
    if members or len(whole) > len(set(map(_kind, whole))):
        shared = [field for field in own if isinstance(field.value, list | tuple)]
        return [fields + shared for fields in members + whole]
    return [own + [field for fields in parts for field in fields]]


def _pairs(value: Any) -> _Pairs:
    value = tuple(value.items()) if isinstance(value, dict) else value
    return value if isinstance(value, tuple) else ()


def _kind(fields: list[Field]) -> str | None:
    """Tell whether these give a puzzle by its clues, or by a picture, or not at all."""
    meanings = {meaning_of(f.label) for f in fields if isinstance(f.value, list)}
    meanings |= {meaning_of(f.label) for f in fields if isinstance(f.value, str)} - {None}
    return "clues" if "rows" in meanings else "picture" if meanings & {None, "goal"} else None


def _split(text: str, limits: Limits) -> Iterator[list[Field] | FormatError]:
    """Take the file whole, unless it has an object on each line."""
    if not re.match(r"\s*+\{.*\}[ \t]*+\n\s*+\{", text):
        yield from puzzles_in(Passage(1, text), limits)
        return
    for line in passages(text, (line.span() for line in re.finditer(r"\S.*", text))):
        try:
            yield from puzzles_in(line, limits)
        except FormatError as error:
            yield FormatError(error.reason, line=line.first_line)


LITERALS = Codec("literals", Reader(_split, draft_of, signature), None, ["json", "toml"])
