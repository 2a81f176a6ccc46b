"""JSMinesweeper's `.mine`: a minesweeper position on a rectangle."""

import re
from typing import Any, NoReturn

from cluegrid._core.cells import Pair
from cluegrid._core.checks import expect
from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Certainty, Codec, Reader, Sign, whole
from cluegrid.formats._common.lines import Passage, TextLine
from cluegrid.formats._limits import Limits, check_side
from cluegrid.minesweeper import Cover, View
from cluegrid.topology import Rectangle

_HEADER = re.compile(r"[ \t]*x[ \t]*".join(["([0-9]{1,9})"] * 3), re.IGNORECASE)
_LETTERS = {Cover.HIDDEN: "H", Cover.FLAG: "F"}


def parse(text: str, limits: Limits) -> View[Pair]:
    lines = [line for line in Passage(1, text).lines(limits) if line.text[:1] not in ("", "#")]
    # A title may stand above the size.
    start = next((at for at, line in enumerate(lines) if _HEADER.fullmatch(line.text)), None)
    if start is None:
        raise FormatError("not a .mine file: it has no line like 30x16x99", line=1)
    header, *rows = lines[start:]
    width, height, mines = map(int, re.findall("[0-9]+", header.text))
    for side in (width, height):
        check_side(side, limits, header.number)
    if mines > width * height:
        raise FormatError(f"{mines} mines do not fit on {width * height} cells", line=header.number)
    signs = [_row(line, row, width) for row, line in enumerate(rows[:height], start=1)]
    if len(rows) < height:
        raise FormatError(f"rows: {height} declared, {len(rows)} found", line=header.number)
    # JSMinesweeper signs off below the board, so only what looks like more of one is surplus.
    for line in rows[height:]:
        if re.fullmatch(r"[0-8HF\s]+", line.text, re.IGNORECASE) or _HEADER.fullmatch(line.text):
            raise FormatError(f"rows: {height} declared, but more follow", line=line.number)
    return View.from_rows(signs, mines=mines)


def _row(line: TextLine, row: int, width: int) -> str:
    signs = "".join(line.text.split())
    if stray := re.search("[^0-8HFhf]", signs):
        raise FormatError(
            f"row {row} holds {stray[0]!r}; a cell is 0 to 8, H or F", line=line.number
        )
    if len(signs) != width:
        raise FormatError(
            f"row {row} has {len(signs)} cells, but the width is {width}", line=line.number
        )
    return signs.upper().replace("H", Cover.HIDDEN.value)


def compose(view: View[Any]) -> str:
    expect(view, View, "view")
    board = view.topology
    if type(board) is not Rectangle:
        raise FormatError(f".mine holds only a Rectangle, not {board!r}")
    signs = []
    for cell, shown in view.items():
        if shown is Cover.MINE or (isinstance(shown, int) and shown > 8):
            raise FormatError(f".mine has no sign for the {shown!r} at {cell!r}")
        signs.append(_LETTERS[shown] if isinstance(shown, Cover) else str(shown))
    rows = ("".join(signs[at : at + board.width]) for at in range(0, len(signs), board.width))
    return "\n".join([f"{board.width}x{board.height}x{view.mines}", *rows, ""])


def _refuse(passage: Passage, limits: Limits) -> NoReturn:
    raise FormatError("this is a minesweeper position, not a nonogram", line=1)


# It is among the nonogram formats only so that a mix-up gets a clear error.
MINE = Codec("mine", Reader([Sign.lines(Certainty.LIKELY, _HEADER.pattern)], whole, _refuse))
