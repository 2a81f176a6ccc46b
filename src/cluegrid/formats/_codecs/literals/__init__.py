"""Puzzles as mappings and lists: in JSON, in TOML, or as literals in a program, which is never run.

The standard library parses each of these. `program` finds the literals in Python, JavaScript or
Java. `reading` chooses the parser, and `nesting` finds the puzzles in the parsed data, as lists of
fields. `_fields` then makes a puzzle of each list.

A parsed mapping is kept as a tuple of its *pairs*, each a label and a value, so that a key which
comes twice is noticed. Every other sequence becomes a list.
"""

from cluegrid.formats._codecs._fields import AXES, draft_of
from cluegrid.formats._codecs.literals.program import UNNAMED_LITERAL
from cluegrid.formats._codecs.literals.reading import TOML_TABLE, puzzles_in, split
from cluegrid.formats._common.codec import Codec, Reader, has_line

__all__ = ["LITERALS", "puzzles_in", "signature"]

# The start of a statement: a name, perhaps with a type or as part of a call.
_PREFIX = r"\w[\w.\[\]<>,:=({ ]{0,200}?"
# Any name that is given a nested value, as in `puzzle = {"rows": ...` or `grid = np.array([[...`.
_NESTED_VALUE = (
    rf"{_PREFIX}[:=]\s*+(?:[\w.]*array\()?"
    r"[\[({]\s*+"  # the outer bracket
    r"""[\[({"'#/]"""  # an inner bracket, a string or a comment
)
# The rows or the columns, given as a list, a tuple, a string or a Java array.
_CLUES_VALUE = (
    rf"(?:{_PREFIX})?\b(?:{AXES}) *+[:=] *+"
    r"""(?:\[|\(.*,|["']{3}|"[0-9]|new )"""
)

signature = has_line("|".join([UNNAMED_LITERAL, TOML_TABLE, _NESTED_VALUE, _CLUES_VALUE]))

LITERALS = Codec("literals", Reader(split, draft_of, signature), other_extensions=["json", "toml"])
