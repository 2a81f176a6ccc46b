"""The file formats, a module to each.

Each ends in a `Codec`, the record that says how the format is recognised, read and written. To add
a format, write its module and list its record here.
"""

from typing import Literal, TypeAlias

from cluegrid.formats._codecs import (
    headings,
    literals,
    mine,
    non,
    olsak,
    pattern,
    picture,
    plain,
    png,
    puzzlink,
    saved,
    taai,
    xml,
)

Format: TypeAlias = Literal[
    "non", "xml", "g", "nin", "mk", "cwd", "pattern", "puzzlink", "taai", "json", "text", "png"
]
"""The name of a nonogram format, for `write`."""

# Of two signs that are equally sure, the earlier format's counts.
CODECS = (
    saved.JSON,
    xml.XML,
    picture.TEXT,
    literals.LITERALS,
    headings.HEADINGS,
    non.NON,
    taai.TAAI,
    puzzlink.PUZZLINK,
    pattern.PATTERN,
    mine.MINE,
    olsak.G,
    plain.NIN,
    plain.MK,
    plain.CWD,
    png.PNG,
)
