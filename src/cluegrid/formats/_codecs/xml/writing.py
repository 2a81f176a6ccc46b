"""From puzzles to their XML."""

from collections.abc import Mapping, Sequence
from string import ascii_letters, digits

from cluegrid._core.words import xml_escaped
from cluegrid.formats._codecs.xml.tags import CREDIT_TAGS, METADATA
from cluegrid.formats._common.parts import PuzzleParts
from cluegrid.nonogram._internal import EMPTY, Clue

# The signs of the colours in an image. X always means black, so it is left out. Accented letters
# bring the number of signs above the 255 colours that are read by default.
_ACCENTED_LETTERS = "".join(chr(code) for code in range(0x100, 0x200))
_SIGNS = ascii_letters.replace("X", "") + digits + _ACCENTED_LETTERS


def compose(parts: PuzzleParts) -> str:
    """Return the XML of one <puzzle> element."""
    puzzle = parts.puzzle
    if parts.is_black_and_white:
        ink_names = dict.fromkeys(parts.colors, "black")
        ink_signs = parts.color_signs("X")
    else:
        ink_names = {color: f"color{color}" for color in parts.colors}
        ink_signs = parts.color_signs(_SIGNS)
    names = {EMPTY: "white", **ink_names}
    signs = {EMPTY: ".", **ink_signs}

    lines = ['<puzzle type="grid" defaultcolor="black">']
    lines += [_credit(key, parts.credits[key]) for key in METADATA if key in parts.credits]
    for color, name in names.items():
        hex_digits = puzzle.palette[color].removeprefix("#")
        lines.append(f'<color name="{name}" char="{signs[color]}">{hex_digits}</color>')
    for axis, clues in (("columns", parts.columns), ("rows", parts.rows)):
        lines.append(f'<clues type="{axis}">')
        lines += [_clue(clue, names) for clue in clues]
        lines.append("</clues>")
    if puzzle.goal:
        lines.append('<solution type="goal"><image>')
        for row in puzzle.goal.to_rows():
            row_signs = "".join(signs[color] for color in row)
            lines.append(f"|{row_signs}|")
        lines.append("</image></solution>")
    lines.append("</puzzle>")
    return "\n".join(lines) + "\n"


def join(puzzles: Sequence[str]) -> str:
    """Return the text of an XML file whose <puzzleset> holds these <puzzle> elements."""
    body = "".join(puzzles)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n{body}</puzzleset>\n'


def _credit(key: str, text: str) -> str:
    if key in CREDIT_TAGS:
        return f"<{key}>{xml_escaped(text)}</{key}>"
    return f"<note>{key}: {xml_escaped(text)}</note>"


def _clue(clue: Clue, names: Mapping[int, str]) -> str:
    counts = ""
    for run in clue:
        name = names[run.color]
        attribute = "" if name == "black" else f' color="{name}"'
        counts += f"<count{attribute}>{run.length}</count>"
    return f"<line>{counts}</line>"
