"""The `.gno` of Gnonograms: sections, each named by the first three letters of its heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from urllib.parse import unquote

from cluegrid.formats._codecs._fields import Field, draft_of
from cluegrid.formats._common.codec import Codec, Parsed, Reader, has_line, whole
from cluegrid.formats._common.lines import Passage, TextLine, bare_lines
from cluegrid.formats._limits import Limits

_HEADING = re.compile(r"\[\s*+([a-z]{3}).*\]", re.IGNORECASE)
_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
_VALUES = {"des": ("title", "author"), "dim": ("height", "width")}
_CELLS = str.maketrans("12", "01")  # 0 is a cell that is not yet solved


def _parse(passage: Passage, limits: Limits) -> Parsed:
    lines = passage.lines(limits)
    names = {at: m[1].lower() for at, (_, t) in enumerate(lines) if (m := _HEADING.fullmatch(t))}
    fields = (
        field
        for start, end in pairwise([*names, len(lines)])
        for field in _section(names[start], lines[start].number, lines[start + 1 : end])
    )
    return draft_of(list(fields), limits)


def _section(name: str, line: int, body: Sequence[TextLine]) -> Iterator[Field]:
    """Yield nothing for the other sections, such as those of a game in progress."""
    texts = [unquote(text) for _, text in body if text]
    if name in _VALUES:
        values = takewhile(lambda text: not _DATE.match(text), texts)  # the author may be missing
        yield from (
            Field(key, line, text) for key, text in zip(_VALUES[name], values, strict=False)
        )
    elif name in ("row", "col"):
        yield Field(name, line, bare_lines(body))
    elif name == "lic":
        yield Field("license", line, " ".join(texts))
    elif name == "sol" and not any("0" in text for text in texts):
        yield Field("goal", line, [text.translate(_CELLS) for text in texts])


GNO = Codec("gno", Reader(whole, _parse, has_line(r"\[\s*+(dim|des)[a-z ]*+\][ \t]*+$")))
