"""A puzzle as a PNG of its picture, with one pixel to a cell. The file's name is its title."""

import io
from pathlib import PurePath

from cluegrid._core.cells import Pair
from cluegrid._core.words import clean_text
from cluegrid.formats._common.codec import Codec, PuzzleParts, Writer
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.nonogram import Puzzle

MAGIC = b"\x89PNG"


def title_of(file: str | None) -> str:
    """Return a file's name without its extension. Python names a pipe as in `<stdin>`."""
    return "" if not file or file.startswith("<") else clean_text(PurePath(file).stem)


def parse(content: bytes, file: str | None, limits: Limits) -> Puzzle[Pair]:
    from cluegrid.image._internal import read_puzzle_file  # late, as it needs an extra

    picture = read_puzzle_file(content, file)
    rows, title = picture.to_rows(), title_of(file)
    check_side(max(len(rows), len(rows[0])), limits, line=None)
    check_limit(len(picture.palette) - 1, limits.colors, "colours")
    return Puzzle.from_picture(picture, metadata={"title": title} if title else {})


def _compose(parts: PuzzleParts) -> bytes:
    from cluegrid import image  # late, as it needs an extra

    content = io.BytesIO()
    image.write(parts.picture, content)
    return content.getvalue()


PNG = Codec("png", None, Writer(_compose, colors=True, goal=True, is_titled_by_name=True))
