"""JSMinesweeper's `.mine`: a minesweeper position on a rectangle."""

import re
from collections.abc import Sequence
from typing import Any, NoReturn

from cluegrid._core.cells import Pair
from cluegrid._core.checks import expect
from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Certainty, Codec, Reader, Sign, whole
from cluegrid.formats._common.lines import Passage, TextLine
from cluegrid.formats._limits import Limits, check_side
from cluegrid.minesweeper import Cover, View
from cluegrid.topology import Rectangle

_HEADER = re.compile(r"[ \t]*[x\u00d7][ \t]*".join(["([0-9]{1,9})"] * 3), re.IGNORECASE)
_SIZE = re.compile("[1-9][0-9]*+ ?x ?[1-9][0-9]*+")
_COUNT = re.compile(r"mines[ \t:=,]++([0-9]{1,9})", re.IGNORECASE)
_SEPARATORS = str.maketrans(dict.fromkeys(",;|[]\"'", " "))
_LETTERS = {Cover.HIDDEN: "H", Cover.FLAG: "F"}
_COVERED = "H?#."  # JSMinesweeper writes ? for the mines of a lost game, and other tools # or .
_CELL = f"[0-8F{_COVERED}]"
_AS_IN_A_VIEW = str.maketrans(dict.fromkeys(_COVERED, Cover.HIDDEN.value))


def parse(text: str, mines: int | None, limits: Limits) -> View[Pair]:
    lines = [line for line in Passage(1, text).lines(limits) if not _is_blank_or_comment(line)]
    # A title may stand above the size.
    start = next((at for at, line in enumerate(lines) if _HEADER.fullmatch(line.text)), None)
    if start is None:
        rows = _unannounced_rows([line for line in lines if not _SIZE.fullmatch(line.text)])
        width, height, line = len(_signs(rows[0])), len(rows), rows[0].number
        for each in lines:
            if count := _COUNT.fullmatch(each.text):
                mines = _agreed(int(count[1]), mines, each.number)
        if mines is None:
            raise FormatError(
                "no line like 30x16x99 says how many mines there are; give --mines (mines=)",
                line=1,
            )
    else:
        line = lines[start].number
        width, height, stated = map(int, re.findall("[0-9]+", lines[start].text))
        mines, rows = _agreed(stated, mines, line), lines[start + 1 :]
        # A line of # may be a comment too. It is one if there are enough rows without it.
        others = [row for row in rows if not row.text.startswith("#")]
        if sum(map(_is_row, others)) >= height and not any(
            "#" in row.text for row in others[:height]
        ):
            rows = others
    for side in (width, height):
        check_side(side, limits, line)
    if mines > width * height:
        raise FormatError(f"{mines} mines do not fit on {width * height} cells", line=line)
    signs = [_row(each, row, width) for row, each in enumerate(rows[:height], start=1)]
    _check_count(rows, height, line)
    return View.from_rows(signs, mines=mines)


def _agreed(stated: int, mines: int | None, line: int) -> int:
    if mines not in (None, stated):
        raise FormatError(f"the file says {stated} mines, not {mines}", line=line)
    return stated


def _signs(line: TextLine) -> str:
    return "".join(line.text.translate(_SEPARATORS).split()).upper()


def _is_row(line: TextLine) -> bool:
    return bool(re.fullmatch(f"{_CELL}++", _signs(line)))


def _is_blank_or_comment(line: TextLine) -> bool:
    if line.text.startswith("#"):
        return not _is_mostly_cells(line)
    return not _signs(line)


def _is_mostly_cells(line: TextLine, others: str = "") -> bool:
    """Tell a row, even one with a slip, from words. `others` are signs of other programs."""
    signs = _signs(line)
    return 3 * len(re.sub(_CELL, "", signs).strip(others)) <= len(signs)


def _unannounced_rows(lines: Sequence[TextLine]) -> Sequence[TextLine]:
    widths = {len(_signs(line)) for line in lines if _is_row(line)}
    places = [
        at
        for at, line in enumerate(lines)
        if _is_row(line) or (len(_signs(line)) in widths and _is_mostly_cells(line, "X*_-"))
    ]
    rows = lines[places[0] : places[-1] + 1] if places else []
    if not any(set(_signs(row)) & {"F", *_COVERED} for row in rows if _is_row(row)):
        raise FormatError("not a minesweeper position in any known format", line=1)
    return rows


def _check_count(rows: Sequence[TextLine], height: int, header: int) -> None:
    if len(rows) < height:
        raise FormatError(f"rows: {height} declared, {len(rows)} found", line=header)
    # JSMinesweeper signs off below the board, so only what looks like more of one is surplus.
    usual = set("012345678HF \t").union(*(row.text.upper() for row in rows[:height]))
    for line in rows[height:]:
        if set(line.text.upper()) <= usual or _HEADER.fullmatch(line.text):
            raise FormatError(f"rows: {height} declared, but more follow", line=line.number)


def _row(line: TextLine, row: int, width: int) -> str:
    signs = _signs(line)
    if stray := re.sub(f"{_CELL}++", "", signs):
        raise FormatError(
            f"row {row} holds {stray[0]!r}; a cell is 0 to 8, H or F", line=line.number
        )
    if len(signs) != width:
        raise FormatError(
            f"row {row} has {len(signs)} cells, but the width is {width}", line=line.number
        )
    return signs.translate(_AS_IN_A_VIEW)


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
_SIGN = Sign.lines(Certainty.LIKELY, f"(?!0){_HEADER.pattern}")  # 0x0x0 is a row of a picture
MINE = Codec("mine", Reader([_SIGN], whole, _refuse))
