"""The `.gno` format of the game Gnonograms.

A file is a series of sections, each below a heading such as `[Row clues]`. Only the first three
letters of a heading count, and they are the section's *name*.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from urllib.parse import unquote

from cluegrid.formats._codecs._fields import Field, draft_of
from cluegrid.formats._common.clue_lines import bare_lines
from cluegrid.formats._common.codec import Codec, Parsed, Reader, as_one_passage, has_line
from cluegrid.formats._common.lines import Passage, TextLine
from cluegrid.formats._limits import Limits

_HEADING = re.compile(r"\[\s*+(?P<name>[a-z]{3}).*\]", re.IGNORECASE)
_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
# The sections [Description] and [Dimensions] have one value on each line, in this order.
_LABELS_BY_SECTION = {"des": ("title", "author"), "dim": ("height", "width")}
# In [Solution], 0 is a cell that is not yet solved, 1 is empty and 2 is filled.
_UNSOLVED = "0"
_CELLS_AS_BITS = str.maketrans("12", "01")


def _parse(passage: Passage, limits: Limits) -> Parsed:
    lines = passage.lines(limits)
    names_by_index = {}
    for index, line in enumerate(lines):
        heading = _HEADING.fullmatch(line.text)
        if heading:
            names_by_index[index] = heading["name"].lower()
    fields: list[Field] = []
    for start, end in pairwise([*names_by_index, len(lines)]):
        body = lines[start + 1 : end]
        fields += _fields_of(names_by_index[start], lines[start].number, body)
    return draft_of(fields, limits)


def _fields_of(name: str, line: int, body: Sequence[TextLine]) -> Iterator[Field]:
    """Yield the labelled values in a section of a Gnonograms file. An unknown section has none.

    Nor has a solution with unsolved cells. `name` is the first three letters of the section's
    heading, and `line` is the heading's number.
    """
    texts = [unquote(text) for _, text in body if text]
    if name in _LABELS_BY_SECTION:
        for label, text in zip(_LABELS_BY_SECTION[name], texts, strict=False):
            if _DATE.match(text):  # the author is missing, and the date has moved up
                break
            yield Field(label, line, text)
    elif name in ("row", "col"):
        yield Field(name, line, bare_lines(body))
    elif name == "lic":
        yield Field("license", line, " ".join(texts))
    elif name == "sol":
        is_complete = all(_UNSOLVED not in text for text in texts)
        if is_complete:
            yield Field("goal", line, [text.translate(_CELLS_AS_BITS) for text in texts])


# A heading [Dimensions] or [Description], alone on its line.
_SIGNATURE = has_line(r"\[\s*+(dim|des)[a-z ]*+\][ \t]*+$")

GNO = Codec("gno", Reader(as_one_passage, _parse, _SIGNATURE))
