"""From a <puzzle> element to its draft."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.xml.puzzleset import Member
from cluegrid.formats._codecs.xml.tags import CREDIT_TAGS, KEYS_IN_NOTES
from cluegrid.formats._codecs.xml.tree import Element
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import Draft, WrittenClue
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.nonogram._internal import BLACK, WHITE

# These two colours need no declaration.
_DEFAULT_LOOKS = {"white": WHITE, "black": BLACK}
_DEFAULT_SIGNS = {".": "white", "X": "black"}


class _Colors(NamedTuple):
    """The colours of a puzzle, which the file knows by name."""

    looks: dict[str, str]  # the `#rrggbb` of each name
    names: dict[str, str]  # the name for each sign of an image


class _Image(NamedTuple):
    """A goal, as rows of colours' names, with None for an empty cell."""

    line: int
    grid: list[list[str | None]]


def parse(member: Member, limits: Limits) -> Draft:
    """Parse one <puzzle> element, or raise `FormatError`. Its clues are checked later."""
    puzzle = member.puzzle
    kind = puzzle.type(default="grid")
    if kind != "grid":
        raise FormatError(f"only grids are supported, not a {kind[:40]!r}", line=puzzle.line)
    looks, names = _colors(puzzle)
    background = puzzle.attributes.get("backgroundcolor", "white")
    if background not in looks:
        raise FormatError(f"the background {background[:40]!r} is not declared", line=puzzle.line)
    background_look = looks.pop(background)

    image = _goal_image(puzzle, names, background, limits)
    rows = _clues(puzzle, "rows", limits)
    columns = _clues(puzzle, "columns", limits)
    goal = None
    if image is not None:
        # Clues that the file leaves out follow from the goal.
        drawn = Draft.of_picture(image.line, image.grid, limits)
        rows = rows or drawn.rows
        columns = columns or drawn.columns
        goal = drawn.goal
        width = len(image.grid[0])
        if width != len(columns):
            raise FormatError(f"the goal is {width} wide, not {len(columns)}", line=image.line)
    if not rows:
        raise FormatError("the puzzle has no rows", line=puzzle.line)
    if not columns:
        raise FormatError("the puzzle has no columns", line=puzzle.line)
    metadata = {**member.inherited, **_credits(puzzle)}
    return Draft(rows, columns, looks, background_look, goal, metadata=metadata)


def _credits(puzzle: Element) -> dict[str, str]:
    credits: dict[str, str] = {}
    for child in puzzle.children:
        if child.tag not in CREDIT_TAGS or not child.text:
            continue
        key = child.tag
        text = child.text
        label, _, after_label = text.partition(": ")
        if key == "note" and label in KEYS_IN_NOTES:
            key = label
            text = after_label
        if key in credits:
            credits[key] += f"; {text}"
        else:
            credits[key] = text
    return credits


def _colors(puzzle: Element) -> _Colors:
    looks: dict[str, str] = {}
    names: dict[str, str] = {}
    for color in puzzle.find_all("color"):
        name = color.attributes.get("name", "")
        look = color_of(color.text, color.line)
        is_redefined = name in looks and looks[name] != look
        if not name or look is None or is_redefined:
            raise FormatError(
                'expected a colour like <color name="red">f00</color>, once', line=color.line
            )
        looks[name] = look
        sign = color.attributes.get("char", "").strip()
        if sign in names and names[sign] != name:
            raise FormatError(f"two colours have the char {sign!r}", line=color.line)
        if sign:
            names[sign] = name
    # Colours are numbered in this order, so a declared black keeps its place among the others.
    undeclared = {name: look for name, look in _DEFAULT_LOOKS.items() if name not in looks}
    return _Colors(undeclared | looks, _DEFAULT_SIGNS | names)


def _clues(puzzle: Element, axis: str, limits: Limits) -> Sequence[WrittenClue]:
    """Parse a <puzzle>'s "rows" or "columns", which may be absent. Refuse a second set of them."""
    sections = [section for section in puzzle.find_all("clues") if section.type() == axis]
    if not sections:
        return []
    if len(sections) > 1:
        raise FormatError(f"a second set of {axis}", line=sections[1].line)
    section = sections[0]
    check_side(len(section.children), limits, section.line)
    default_color = puzzle.attributes.get("defaultcolor", "black")
    clues = []
    for number, element in enumerate(section.children, start=1):
        where = f"{axis.removesuffix('s')} {number}"
        clues.append(_clue(element, default_color, where))
    return clues


def _clue(element: Element, default_color: str, where: str) -> WrittenClue:
    counts = element.find_all("count")
    all_text = "".join(element.text.split())
    text_in_counts = "".join(count.text for count in counts)
    if element.tag != "line" or all_text != text_in_counts:
        raise FormatError(f"{where}: expected a <line> of <count>s", line=element.line)
    runs = []
    for count in counts:
        color = count.attributes.get("color", default_color)
        runs.append((_length(count, where), color))
    return element.line, tuple(runs)


def _length(count: Element, where: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", count.text):
        raise FormatError(f"{where}: cannot read the count {count.text[:40]!r}", line=count.line)
    length = int(count.text)
    if length == 0:
        raise FormatError(
            f"{where}: a blotted run, of hidden length, is not supported", line=count.line
        )
    return length


def _goal_image(
    puzzle: Element, names: Mapping[str, str], background: str, limits: Limits
) -> _Image | None:
    """Parse the first goal of a <puzzle>, if it has one, and refuse an unknown character in it.

    `names` gives the colour's name for each character, and `background` names the empty colour.
    """
    images = []
    for solution in puzzle.find_all("solution"):
        if solution.type(default="goal") == "goal":
            images += solution.find_all("image")
    if not images:
        return None
    image = images[0]

    # Each row stands between two bars, and white space means nothing.
    text = "".join(image.text.split())
    rows = [row for row in text.split("|") if row]
    unknown_signs = set("".join(rows)) - names.keys()
    if unknown_signs:
        raise FormatError(
            f"the goal holds {min(unknown_signs)!r}, which is no colour", line=image.line
        )
    check_limit(len(rows), limits.side, "cells a side", image.line)
    cells = {sign: None if name == background else name for sign, name in names.items()}
    return _Image(image.line, [[cells[sign] for sign in row] for row in rows])
