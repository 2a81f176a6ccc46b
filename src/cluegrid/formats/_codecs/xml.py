"""The XML of webpbn and pbnsolve.

The text is parsed into elements that know their lines. Nothing is fetched, and no entity of the
file's is expanded.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from html.entities import html5
from typing import NamedTuple
from xml.parsers import expat

import attrs

from cluegrid._core.words import xml_escaped
from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Codec, PuzzleParts, Reader, Writer
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import Draft, WrittenClue
from cluegrid.formats._common.lines import Passage, passages
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.nonogram._internal import BLACK, WHITE

CREDIT_TAGS = ("title", "author", "authorid", "copyright", "source", "id", "description", "note")

_ENTITY = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&(\w++;)", re.DOTALL)
_ENDS_EARLY = {
    expat.errors.codes[message]
    for message in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)
}
_DEEPEST = 50
_MOST_IDLE, _MORE_IDLE_A_PUZZLE = 50_000, 10  # elements that are empty, or that no reader knows
# Each tag of which a file holds many, with the tag of its parent.
_PARENTS = {
    **dict.fromkeys(("clues", "solution", "color", *CREDIT_TAGS), "puzzle"),
    "puzzle": "puzzleset",
    "line": "clues",
    "count": "line",
    "image": "solution",
}


class BrokenXmlError(FormatError):
    """The text is not well-formed XML."""


@attrs.define
class Element:
    """An element, with all the text inside it."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Element"] = attrs.Factory(list)
    pieces: list[str] = attrs.Factory(list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def type(self, default: str = "") -> str:
        return self.attributes.get("type", default).lower()

    def all(self, tag: str) -> Iterator["Element"]:
        return (child for child in self.children if child.tag == tag)


class TreeBuilder:
    """Parses the XML of one file, and stops early on a flood of elements that say nothing."""

    def __init__(self, limits: Limits) -> None:
        self._most_children = max(limits.puzzles, limits.side) + 100
        self._most_idle = _MOST_IDLE
        self._idle = 0
        self._most_entities = 5 * limits.puzzles + 100_000

    def tree_of(self, passage: Passage) -> Element:
        text = passage.text.lstrip()
        skipped = passage.text.count("\n", 0, len(passage.text) - len(text))
        self._offset = offset = passage.first_line - 1 + skipped
        self._path = [Element("", {}, 0)]
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda piece: self._path[-1].pieces.append(piece)
        if entities := text.count("&"):
            check_limit(entities, self._most_entities, "entities")
            text = _ENTITY.sub(lambda match: _numeric(match, offset), text)
        try:
            parser.Parse(text, True)
        except expat.ExpatError as error:
            is_early = error.code in _ENDS_EARLY
            cause = "ends early" if is_early else f"is broken: {expat.ErrorString(error.code)}"
            raise BrokenXmlError(f"the XML {cause}", line=error.lineno + offset) from None
        except UnicodeError:
            raise FormatError("the XML is not valid text") from None
        return self._path[0].children[0]

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        line, parent = self._parser.CurrentLineNumber + self._offset, self._path[-1]
        if len(self._path) > _DEEPEST or len(parent.children) > self._most_children:
            raise FormatError("over the limit of elements in one place", line=line)
        lowered = {name.lower(): value for name, value in attributes.items()}
        self._path.append(Element(tag.lower(), lowered, line))
        parent.children.append(self._path[-1])

    def _end(self, tag: str) -> None:
        closed, parent = self._path.pop(), self._path[-1]
        is_empty = not (closed.pieces or closed.children or closed.tag == "line")
        if closed.tag == "puzzle" and not is_empty:
            self._most_idle += _MORE_IDLE_A_PUZZLE
        if is_empty or _PARENTS.get(closed.tag) != parent.tag:
            self._idle += 1
            check_limit(self._idle, self._most_idle, "empty or unknown elements", closed.line)
        if len(self._path) > 2 and closed.tag not in ("line", "clues", "solution"):  # such as <b>
            parent.pieces += closed.pieces

    def _refuse_entity(self, *_: object) -> None:
        line = self._parser.CurrentLineNumber + self._offset
        raise FormatError("entities may not be defined", line=line)


def _numeric(match: re.Match[str], offset: int) -> str:
    """Spell an HTML entity in numbers, since only the DTD that is never fetched defines it."""
    if match[1] in html5:
        return "".join(f"&#{ord(sign)};" for sign in html5[match[1]])
    if match[1] is None:
        return match[0]
    line = match.string.count("\n", 0, match.start()) + 1 + offset
    raise BrokenXmlError(f"unknown entity {match[0][:40]}; a file may not define any", line=line)


_MOST_SPARE = 100_000
_ENDLESS_TAG = re.compile(rf"<\w[^<>]{{{_MOST_SPARE}}}")
_INHERITED = ("author", "copyright", "source")
_PUZZLE = re.compile(r"<puzzle[\s>].*?(?:</puzzle\s*>|(?=<puzzle[\s>])|\Z)", re.I | re.S)


class Member(NamedTuple):
    """A puzzle of a set, with the credits that it inherits."""

    puzzle: Element
    defaults: Mapping[str, str]


def members(text: str, limits: Limits) -> Iterator[Member | FormatError]:
    check_limit(text.count("</puzzle>"), limits.puzzles, "puzzles")
    check_limit(text.count("=") - text.count("<"), _MOST_SPARE, "attributes beyond one a tag")
    if _ENDLESS_TAG.search(text):
        check_limit(_MOST_SPARE + 1, _MOST_SPARE, "characters in a tag")
    builder = TreeBuilder(limits)
    try:
        root = builder.tree_of(Passage(1, text))
    except BrokenXmlError as error:
        yield from _salvaged(text, builder, error)
        return
    if not (puzzles := _puzzles(root)):
        raise FormatError("the XML holds no <puzzle>", line=root.line)
    defaults = _defaults(root)
    yield from (Member(puzzle, defaults) for puzzle in puzzles)


def _salvaged(
    text: str, builder: TreeBuilder, fault: FormatError
) -> Iterator[Member | FormatError]:
    """Parse each puzzle by itself, since a parser stops for good at the first `fault`."""
    # A puzzle that was commented out stays so. Its lines are kept, for the numbers of the others.
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", lambda match: "\n" * match[0].count("\n"), text)
    first = _PUZZLE.search(text)
    try:
        head = Passage(1, f"{text[: first.start() if first else 0]}</puzzleset>")
        defaults = _defaults(builder.tree_of(head))
    except BrokenXmlError:
        raise fault from None
    is_explained = False
    for passage in passages(text, (match.span() for match in _PUZZLE.finditer(text))):
        try:
            yield Member(builder.tree_of(passage), defaults)
        except BrokenXmlError as error:
            is_explained = True
            yield error
    if not is_explained:
        yield fault


def _puzzles(root: Element) -> list[Element]:
    return [root] if root.tag == "puzzle" else list(root.all("puzzle"))


def _defaults(root: Element) -> dict[str, str]:
    return {tag: child.text for tag in _INHERITED for child in root.all(tag) if child.text}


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
        name, look = color.attributes.get("name"), color_of(color.text, color.line)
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
    Reader(members, _parse, re.compile(r"(?i)\s*+<([?!]|puzzle)").match),
    Writer(_compose, _join, METADATA, colors=True, goal=True),
    other_extensions=["pbn"],
)
