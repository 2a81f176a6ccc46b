"""The signs that people draw pictures with, and how their rows fall into cells."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from cluegrid.errors import FormatError
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._common.written import BARE
from cluegrid.nonogram._internal import BLACK, stock_colors

INK = "#XxOo1*@█▓■◼▪●⬛⚫"
PAPER = ".-·0_□◻▫○⬜⚪░"
_SQUARES = {
    "🟥": "#dd2e44",
    "🟧": "#f4900c",
    "🟨": "#fdcb58",
    "🟩": "#78b159",
    "🟦": "#55acee",
    "🟪": "#aa8ed6",
    "🟫": "#c1694f",
}
# Other blocks and triangles make a row too, so that they are refused by name.
SIGN = rf"[{re.escape(INK + PAPER)}{''.join(_SQUARES)}2-9\u2580-\u25ff]"
ROW = re.compile(rf"[ \t,;]*+{SIGN}(?:{SIGN}++|[ \t,;?]++)*+")
_ENCLOSED = re.compile(r"""\[([^\[\]"']++)\]|"([^"]++)"|'([^']++)'|^\s*+\|(.+)\|\s*+$""")
_PUNCTUATION = re.compile(
    r"""(?:[\s{]*+"?\w++"? ?[:=] ?(?=\[))?[\s\[\]{},;]*+|\s*+(?:```\w*+|\+[-+]++)\s*+"""
)
_LONGEST_WRAPPED = 100_000
_DECIMALS = re.compile(r"[0-9]\.0(?:[ \t,;]++[0-9]\.0)++\s*+")  # as a table of numbers is exported
_COLOR_NUMBER = re.compile("[2-9]|[1-9][0-9]{1,2}")


def unwrapped(line: TextLine) -> list[TextLine]:
    """Return the rows in a line of code, of an exported sheet or between bars, or else the line."""
    if _DECIMALS.fullmatch(line.text):
        return [line._replace(text=line.text.replace(".0", ""))]
    if len(line.text) > _LONGEST_WRAPPED or not re.search(r"""[\[\]{}"'|`+]""", line.text):
        return [line]
    text = re.sub(r"""(["'])(.?)\1""", r"\2", line.text)  # quoted cells
    if ROW.fullmatch(text):
        return [line._replace(text=text)]
    rows: list[TextLine] = []

    def take(match: re.Match[str]) -> str:
        row = match[match.lastindex or 0].replace("|", ",")
        if not ROW.fullmatch(row):
            return match[0]
        rows.append(line._replace(text=row))
        return ""

    return rows if _PUNCTUATION.fullmatch(_ENCLOSED.sub(take, text)) else [line]


def cells_of(rows: Sequence[TextLine], legend: Collection[str]) -> list[Sequence[str]]:
    """Part the rows into cells: at commas or tabs, at spaces, or else at each character."""
    texts = [row.text for row in rows]
    used = set().union(*texts)
    if used & set(PAPER):  # then empty cells that end every row are only spare separators
        texts = [text.rstrip() for text in texts]
        spare = min(len(text) - len(text.rstrip(",;")) for text in texts)
        texts = [text[: len(text) - spare] for text in texts]
        used = set().union(*texts)
    for separator in ",;":
        if separator in used:
            return [[cell.strip() or " " for cell in text.split(separator)] for text in texts]
    if any("\t" in text.strip() for text in texts) and not used & set(PAPER):
        return _padded([[cell.strip() or " " for cell in text.split("\t")] for text in texts])
    if (
        not legend
        and used <= {" ", *INK, *_SQUARES} - {"1"}
        and any(" " in t.rstrip() for t in texts)
    ):
        is_even = len(set(map(len, texts))) == 1  # so the spaces at the ends were meant
        return _padded(texts if is_even else [text.rstrip() for text in texts])
    words = [text.split() for text in texts]
    is_spaced = any(len(row) > 1 for row in words) and all(
        len(word) == 1 or _COLOR_NUMBER.fullmatch(word) for word in set().union(*words)
    )
    return [row if is_spaced else "".join(row) for row in words]


def _padded(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    width = max(map(len, rows))
    return [[*row, *" " * (width - len(row))] for row in rows]


def meanings(
    rows: Sequence[TextLine], cells: Sequence[Sequence[str]], legend: Mapping[str, str]
) -> tuple[dict[str, str | None], dict[str, str]]:
    """Return the name of each sign's colour, or None for paper, and how each colour looks."""
    names: dict[str, str | None] = {}
    ink = None
    for number, (row, signs) in enumerate(zip(rows, cells, strict=True), start=1):
        for sign in (each for each in dict.fromkeys(signs) if each not in names):
            if sign in {" ", *PAPER} and (sign not in legend or sign == "."):
                names[sign] = None
            elif sign in legend or sign in _SQUARES or _COLOR_NUMBER.fullmatch(sign):
                names[sign] = sign
            elif sign not in set(INK):
                raise FormatError(
                    f"row {number} holds {sign[:40]!r}; a cell is '.', '#' or a digit",
                    line=row.number,
                )
            elif (ink := ink or sign).lower() == sign.lower():
                names[sign] = BARE
            else:
                raise FormatError(
                    f"row {number} holds {sign!r}, but the ink is {ink!r}", line=row.number
                )
    numbers = sorted(int(sign) for sign in names if _COLOR_NUMBER.fullmatch(sign))
    stock = list(islice(stock_colors(), max(numbers, default=0) + 1))
    others = {str(number): stock[number] for number in numbers} | _SQUARES
    return names, {BARE: BLACK, **legend} | {k: v for k, v in others.items() if k not in legend}
