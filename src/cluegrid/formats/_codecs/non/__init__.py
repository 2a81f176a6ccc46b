"""Steve Simpson's `.non` format, with nonogram-db's colours and bundles.

A file is a list of *entries*, each a key with its value and the lines below it. Two of them are the
*sections* that hold the clues. Others hold the size, the credits, the colours and the goal. A
*bundle* is several puzzles, with a line `====` between them.

`entries` cuts the text up. `sections`, `colors` and `goal` each parse one kind of entry, and
`reading` puts the results together.
"""

import re

from cluegrid.formats._codecs.non.entries import METADATA, split_bundle
from cluegrid.formats._codecs.non.reading import parse
from cluegrid.formats._codecs.non.writing import compose
from cluegrid.formats._common.codec import Codec, Reader, Signature, Writer, has_line


def _has_section(name: str) -> Signature:
    """Return a test of whether a text has the `.non` heading `name` above a plain clue.

    Clues that are numbered or in brackets are not `.non`. They are left to `headings`.
    """
    return has_line(
        rf"{name}[ \t:=]*+[0-9]*+"  # the heading, perhaps with a size
        r"(\s*+#.*+)*+[ \t]*+\n"  # comments
        r"\s*+[0-9]++(?![:.)])"  # a number, but not a label such as "1:"
        r"[0-9\s,;]*+"  # more numbers
        r"(?!\[[0-9\s,]*+\]|-\s)"  # no clue in brackets, and no dash for an empty clue
    )


_HAS_ROWS = _has_section("rows")
_HAS_COLUMNS = _has_section("columns")
_HAS_GOAL = has_line(r'goal[ \t]*+("|\w*+[ \t]*+$)')
_HAS_COLOR = has_line(r"colou?r \w++ #?[0-9a-f]{6}\b")
_ONLY_KEYS_AND_NUMBERS = re.compile(r"(?:(?:width |height |rows\n|columns\n)[0-9\s,]*+)++")


def _signature(head: str) -> bool:
    if _HAS_ROWS(head) and _HAS_COLUMNS(head):
        return True
    if _HAS_GOAL(head) or _HAS_COLOR(head):
        return True
    return _ONLY_KEYS_AND_NUMBERS.fullmatch(head) is not None


NON = Codec(
    "non",
    Reader(split_bundle, parse, _signature),
    Writer(compose, "====\n".join, METADATA, holds_colors=True, holds_goal=True),
    other_extensions=["nonpack"],
)
