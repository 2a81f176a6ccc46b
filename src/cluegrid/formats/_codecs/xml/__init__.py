"""The XML of webpbn and pbnsolve.

`tree` parses the text into elements that know their lines, `puzzleset` finds the puzzles among
them, and `reading` makes a draft of each. Nothing is fetched, and no entity that a file defines is
expanded.
"""

import re

from cluegrid.formats._codecs.xml.puzzleset import members
from cluegrid.formats._codecs.xml.reading import parse
from cluegrid.formats._codecs.xml.tags import METADATA
from cluegrid.formats._codecs.xml.writing import compose, join
from cluegrid.formats._common.codec import Codec, Reader, Writer

# The text opens with a declaration, a DOCTYPE, a comment, <puzzleset> or <puzzle>.
_OPENING = re.compile(r"\s*+<([?!]|puzzle)", re.IGNORECASE)

XML = Codec(
    "xml",
    Reader(members, parse, _OPENING.match),
    Writer(compose, join, METADATA, holds_colors=True, holds_goal=True),
    other_extensions=["pbn"],
)
