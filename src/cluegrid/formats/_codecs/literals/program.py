"""Finding the literal values in a program in Python, JavaScript or Java, without running it.

No parser serves all three languages, so patterns find where each value starts and ends. Python's
parser then reads that value alone.

The patterns search the *masked* text. It has the same length as the real text, but each comment is
blanked out and each string is filled with its own quote, so that neither can pass for code.
"""

import ast
import re
from collections.abc import Iterator
from typing import Any

from cluegrid.errors import FormatError
from cluegrid.formats._codecs._fields import AXES, Code
from cluegrid.formats._limits import check_limit

_COMMENT_OR_STRING = re.compile(
    r"(?P<comment>/\*.*?(?:\*/|\Z)|(?://|#)[^\n]*+)"
    r'|"{3}.*?(?:"{3}|\Z)'
    r"|'{3}.*?(?:'{3}|\Z)"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|(?<!\w)'(?:[^'\\\n]|\\.)*+'?",  # after a letter, this sign is only an apostrophe
    re.DOTALL,
)

# The start of a value that needs no name before it.
UNNAMED_LITERAL = (
    r"""(?:array\()?\[\s*+[\[{"']"""  # a list of lists, of mappings or of strings
    r"""|\{\s*+(?:[{"']|\w++\s*+:)"""  # a mapping, or a nested array in Java
)
# Each of the three kinds of statement matches up to the start of its value.
_UNNAMED_STATEMENT = rf"^[ \t]*+(?={UNNAMED_LITERAL})"
# Code that may change the clues, such as `rows.reverse()`, `rows[0] = ...` or `rows += ...`.
_CHANGE_OF_CLUES = rf"^[ \t]*+(?:self\.)?(?P<changed>{AXES})(?=\.\w++\(|\[.*\] *+=| *+[+*]=)"
_ASSIGNMENT = (
    r"""(?<![\w"'])(?P<name>\w++|"++|'++)"""  # a name, or a masked string
    r"(?:\[\])*+ *+"  # Java's brackets, as in `int rows[][]`
    r"(?::[\w\[\], ]{1,80}=|=(?!=)|:)"  # `: type =`, `=` or `:`
    # A list may start on a later line, or after Java's `new int[][]`. No other value may.
    r"(?:\s*+(?:new \w++(?:\[\])++\s*+)?(?=[-\[{])|[ \t]*+)"
)
_STATEMENT = re.compile(
    f"{_UNNAMED_STATEMENT}|{_CHANGE_OF_CLUES}|{_ASSIGNMENT}", re.IGNORECASE | re.MULTILINE
)
_START_OF_A_LITERAL = re.compile(
    r"""[-0-9\[({"']|[\w.]*array\(|(?:true|false|null|none)\b""", re.IGNORECASE
)
_BRACKET_OR_SEPARATOR = re.compile(
    r"[\[({]"
    # A separator between two lists does not end the value, as in `rows: [2, 1], [1]`.
    r"|[\])}](?:\s*+,?\s*+(?=[\[(]))?"
    r"|[,;\n]"
)
_LONGEST_CODE = 200  # characters that are kept of a value which is not a literal

# NumPy prints its arrays without commas, and people leave them out too.
_GAP_BETWEEN_LISTS = re.compile(r"(?<=\])\s*(?=\[)")
_GAP_BETWEEN_ITEMS = re.compile(r"(?<=[\d.\])])\s+(?=[-\d\[(])")
# Python's parser warns of two things: a number that touches a keyword, as in `1if`, and a
# backslash that starts no valid escape. Those are faults of the file, and must not reach the caller
# as warnings.
_NUMBER_BEFORE_A_KEYWORD = re.compile(r"\b[0-9][\w.]*?(?:and|else|for|if|in|is|not|or)")
_BACKSLASH = re.compile(r"""(?P<valid_escape>\\(?:[\n\\'"abfnrtvxNuU0-3]|[4-7](?![0-7]{2})))|\\""")

_JAVASCRIPT_CONSTANTS = {"true": True, "false": False, "null": None}


def masked_text(text: str, most_masks: int) -> str:
    """Return a program with its comments blanked out, and each string filled with its quote.

    The length stays the same. More than `most_masks` comments and strings are refused.
    """
    masked, count = _COMMENT_OR_STRING.subn(_mask, text, count=most_masks + 1)
    check_limit(count, most_masks, "lists and words")
    return masked


def without_comments(text: str) -> str:
    """Return the text with each comment blanked out, and with its strings as they are."""
    return _COMMENT_OR_STRING.sub(
        lambda match: _mask(match) if match["comment"] else match[0], text
    )


def _mask(match: re.Match[str]) -> str:
    """Return spaces in place of a comment, or quotes in place of a string, at the same length."""
    if match["comment"]:
        return re.sub(r"[^\n]", " ", match[0])
    quote = match[0][0]
    return quote * len(match[0])


def assignments(text: str, masked: str) -> Iterator[tuple[str, Any]]:
    """Yield the name and the value of each `name = value` and each `name: value`.

    A mapping or a list that opens a line has the name "". A value that is not a literal is `Code`,
    and so is a change to the clues, such as `rows.reverse()`. A value `len(...)` is skipped.

    Args:
        text: The program, without its comments.
        masked: The program as `masked_text` returns it, with its strings hidden too.
    """
    position = 0
    while statement := _STATEMENT.search(masked, position):
        start = statement.end()
        position = start
        name = _name_in(statement, text)
        if _START_OF_A_LITERAL.match(masked, start) and not statement["changed"]:
            position = _end_of_value(masked, start)
            yield name, _parse_literal(text[start:position].strip())
        elif not text.startswith("len(", start):  # `width = len(columns)` states nothing new
            rest_of_line, _, _ = text[start : start + _LONGEST_CODE].partition("\n")
            yield name, Code(rest_of_line.strip())


def _name_in(statement: re.Match[str], text: str) -> str:
    if statement["changed"]:
        return statement["changed"]
    if statement["name"] is None:
        return ""
    # A name in quotes is masked in the match, so it is taken from the real text.
    start, end = statement.span("name")
    return text[start:end].strip("\"'")


def _end_of_value(masked: str, start: int) -> int:
    """Return the offset at which the value that begins at `start` ends. Refuse an unclosed list.

    `masked` is a program as `masked_text` returns it, with its comments and strings hidden.
    """
    depth = 0
    for match in _BRACKET_OR_SEPARATOR.finditer(masked, start):
        sign = match[0][0]
        if sign in "[({":
            depth += 1
        elif depth == 0:  # a separator, or a bracket that closes something around the value
            return match.start()
        elif sign in "])}":
            depth -= 1
    if depth > 0:
        line = masked.count("\n", 0, start) + 1
        raise FormatError("the file ends before this list does", line=line)
    return len(masked)


def _parse_literal(source: str) -> Any:
    """Return the value of a literal, or the source as `Code` if it is not a literal after all."""
    # Inside a string, a space between two numbers must stay a space.
    has_strings = '"' in source or "'" in source
    gaps = _GAP_BETWEEN_LISTS if has_strings else _GAP_BETWEEN_ITEMS
    code = gaps.sub(",", source)

    outside_strings = _COMMENT_OR_STRING.sub("", code)
    if _NUMBER_BEFORE_A_KEYWORD.search(outside_strings):
        return Code(source)
    code = _BACKSLASH.sub(lambda match: match["valid_escape"] or "\\\\", code)
    try:
        tree = ast.parse(f"({code})", mode="eval")
    except SyntaxError:
        return Code(source)
    return _value_of(tree.body)


def _value_of(node: ast.expr | None) -> Any:
    """Evaluate a node as `ast.literal_eval` does, but know JavaScript, Java and NumPy too.

    A mapping becomes a tuple of pairs, and anything that is not a literal becomes `Code`.
    """
    match node:
        case None:  # the missing key of a `**mapping`
            return Code("**")
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):  # a Java array looks like a set
            return [_value_of(item) for item in items]
        case ast.Dict(keys=[]):  # an empty Java array
            return []
        case ast.Dict(keys, values):
            labels = [str(_value_of(key)) for key in keys]
            return tuple(zip(labels, map(_value_of, values), strict=True))
        case ast.Call(ast.Name("array") | ast.Attribute(attr="array"), arguments) if arguments:
            return _value_of(arguments[0])
        case ast.Name(name) if name in _JAVASCRIPT_CONSTANTS:
            return _JAVASCRIPT_CONSTANTS[name]
        case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()):
            return ast.literal_eval(node)
    return Code(ast.unparse(node))
