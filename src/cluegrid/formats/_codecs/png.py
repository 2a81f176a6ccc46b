"""A puzzle as a PNG of its picture, with one pixel to a cell. The file's name is its title.

The package `image` does the work. It needs an extra, so it is imported only when a PNG turns up.
"""

import io
from pathlib import PurePath

from cluegrid._core.cells import Pair
from cluegrid._core.words import clean_text
from cluegrid.formats._common.codec import Codec, Writer
from cluegrid.formats._common.parts import PuzzleParts
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.nonogram import Puzzle

MAGIC = b"\x89PNG"  # the first bytes of every PNG


def title_of(file: str | None) -> str:
    """Return a file's name without its folder and its extension, or "" if it has no real name."""
    if not file or file.startswith("<"):  # Python gives a stream a name such as `<stdin>`
        return ""
    return clean_text(PurePath(file).stem)


def parse(content: bytes, file: str | None, limits: Limits) -> Puzzle[Pair]:
    """Return the puzzle whose goal is the picture in a PNG, and refuse one over the `limits`.

    `file` is the name of the PNG, if it has one, and gives the puzzle its title.
    """
    from cluegrid.image._internal import read_puzzle_file

    picture = read_puzzle_file(content, file)
    rows = picture.to_rows()
    longest_side = max(len(rows), len(rows[0]))
    check_side(longest_side, limits, line=None)
    check_limit(len(picture.palette) - 1, limits.colors, "colours")
    title = title_of(file)
    metadata = {"title": title} if title else {}
    return Puzzle.from_picture(picture, metadata=metadata)


def _compose(parts: PuzzleParts) -> bytes:
    from cluegrid import image

    content = io.BytesIO()
    image.write(parts.picture(), content)
    return content.getvalue()


PNG = Codec(
    "png",
    reader=None,  # a `Reader` takes text, so `read_all` calls `parse` itself
    writer=Writer(_compose, holds_colors=True, holds_goal=True, is_titled_by_name=True),
)
