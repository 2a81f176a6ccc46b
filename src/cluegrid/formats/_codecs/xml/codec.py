"""From a `<puzzle>` element to a puzzle, and from a puzzle to its text."""

import re
from collections.abc import Mapping, Sequence

from cluegrid._core.words import xml_escaped
from cluegrid.errors import FormatError
from cluegrid.formats._codecs.xml.sets import Member, dropped, members
from cluegrid.formats._codecs.xml.tree import CREDIT_TAGS, Element
from cluegrid.formats._common.codec import Codec, Reader, Sign, Writer
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.parts import PuzzleParts
from cluegrid.formats._common.written import WrittenClue
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.nonogram._internal import BLACK, WHITE

# The format has no element for these, so they go in a note each: `license: MIT`.
_NOTED = ("license", "catalogue")
METADATA = (*CREDIT_TAGS, *_NOTED)

_CHARS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWYZ0123456789"
_CHARS += "".join(map(chr, range(0x100, 0x200)))


def _compose(parts: PuzzleParts) -> str:
    puzzle, plain = parts.puzzle, parts.is_black_and_white
    names = {color: "black" if plain else f"color{color}" for color in parts.colors}
    signs = {0: ".", **parts.named("X" if plain else _CHARS)}
    lines = ['<puzzle type="grid" defaultcolor="black">']
    for key in filter(parts.credits.__contains__, METADATA):
        tag, prefix = (key, "") if key in CREDIT_TAGS else ("note", f"{key}: ")
        lines.append(f"<{tag}>{prefix}{xml_escaped(parts.credits[key])}</{tag}>")
    lines += [
        f'<color name="{name}" char="{signs[color]}">{puzzle.palette[color][1:]}</color>'
        for color, name in {0: "white", **names}.items()
    ]
    for axis, clues in (("columns", parts.columns), ("rows", parts.rows)):
        lines.append(f'<clues type="{axis}">')
        for clue in clues:
            colors = ("" if plain else f' color="{names[run.color]}"' for run in clue)
            counts = (
                f"<count{c}>{run.length}</count>" for c, run in zip(colors, clue, strict=True)
            )
            lines.append(f"<line>{''.join(counts)}</line>")
        lines.append("</clues>")
    if puzzle.goal:
        rows = ("".join(signs[color] for color in row) for row in puzzle.goal.to_rows())
        lines += [
            '<solution type="goal"><image>',
            *(f"|{row}|" for row in rows),
            "</image></solution>",
        ]
    return "\n".join([*lines, "</puzzle>", ""])


def _join(puzzles: Sequence[str]) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n{"".join(puzzles)}</puzzleset>\n'


def _parse(member: Member, limits: Limits) -> Draft:
    puzzle, defaults = member
    if (kind := puzzle.type("grid")) != "grid":
        raise FormatError(f"only grids are supported, not a {kind[:40]!r}", line=puzzle.line)
    looks, names = _colors(puzzle)
    blank = puzzle.attributes.get("backgroundcolor", "white")
    if blank not in looks:
        raise FormatError(f"the background {blank[:40]!r} is not declared", line=puzzle.line)
    background = looks.pop(blank)
    image = _image(
        puzzle, {sign: None if name == blank else name for sign, name in names.items()}, limits
    )
    rows, columns = (_clues(puzzle, axis, limits) for axis in ("rows", "columns"))
    goal = None
    if image is not None:
        line, grid = image
        drawn = Draft.of_picture(line, grid, limits)
        rows, columns, goal = rows or drawn.rows, columns or drawn.columns, drawn.goal
        if len(grid[0]) != len(columns):
            raise FormatError(f"the goal is {len(grid[0])} wide, not {len(columns)}", line=line)
    if not rows or not columns:
        raise FormatError(f"the puzzle has no {'columns' if rows else 'rows'}", line=puzzle.line)
    return Draft(rows, columns, looks, background, goal, metadata={**defaults, **_credits(puzzle)})


def _credits(puzzle: Element) -> dict[str, str]:
    credits: dict[str, str] = {}
    for child in puzzle.children:
        if child.tag in CREDIT_TAGS and child.text:
            key, _, text = child.text.partition(": ")
            if child.tag != "note" or key not in _NOTED:
                key, text = child.tag, child.text
            credits[key] = f"{credits[key]}; {text}" if key in credits else text
    return credits


def _colors(puzzle: Element) -> tuple[dict[str, str], dict[str, str]]:
    """Return how each name looks, and the name for each sign of an image."""
    looks: dict[str, str] = {}
    declared: dict[str, str] = {}
    for color in puzzle.all("color"):
        name, look = color.attributes.get("name"), color_of(color.text)
        if not name or look is None or looks.setdefault(name, look) != look:
            raise FormatError(
                'expected a colour like <color name="red">f00</color>, once', line=color.line
            )
        sign = color.attributes.get("char", "").strip()
        if sign and declared.setdefault(sign, name) != name:
            raise FormatError(f"two colours have the char {sign!r}", line=color.line)
    first = {name: look for name, look in (("white", WHITE), ("black", BLACK)) if name not in looks}
    return first | looks, {".": "white", "X": "black", **declared}


def _clues(puzzle: Element, axis: str, limits: Limits) -> Sequence[WrittenClue]:
    sections = [each for each in puzzle.all("clues") if each.type() == axis]
    if len(sections) > 1:
        raise FormatError(f"a second set of {axis}", line=sections[1].line)
    clues, default = [], puzzle.attributes.get("defaultcolor", "black")
    for section in sections:
        check_side(len(section.children), limits, section.line)
        for number, line in enumerate(section.children, start=1):
            where = f"{axis[:-1]} {number}"
            counts = list(line.all("count"))
            if line.tag != "line" or "".join(line.text.split()) != "".join(c.text for c in counts):
                raise FormatError(f"{where}: expected a <line> of <count>s", line=line.line)
            runs = [
                (_length(each, where), each.attributes.get("color", default)) for each in counts
            ]
            clues.append(WrittenClue(line.line, runs))
    return clues


def _length(count: Element, where: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", count.text):
        raise FormatError(f"{where}: cannot read the count {count.text[:40]!r}", line=count.line)
    if not int(count.text):
        raise FormatError(
            f"{where}: a blotted run, of hidden length, is not supported", line=count.line
        )
    return int(count.text)


def _image(
    puzzle: Element, names: Mapping[str, str | None], limits: Limits
) -> tuple[int, list[list[str | None]]] | None:
    """Return the line and the rows of the first goal."""
    goals = (each for each in puzzle.all("solution") if each.type("goal") == "goal")
    for image in (image for goal in goals for image in goal.all("image")):
        rows = [row for row in "".join(image.text.split()).split("|") if row]
        if stray := sorted(set().union(*rows) - names.keys()):
            raise FormatError(f"the goal holds {stray[0]!r}, which is no colour", line=image.line)
        check_limit(len(rows), limits.side, "cells a side", image.line)
        return image.line, [[names[sign] for sign in row] for row in rows]
    return None


XML = Codec(
    "xml",
    Reader([Sign.opening("<(?:[?!]|puzzle)")], members, _parse, dropped),
    Writer(_compose, _join, METADATA, colors=True, goal=True),
    other_extensions=["pbn"],
)
