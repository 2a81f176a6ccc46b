"""XML as a tree with line numbers. Nothing is fetched, and no entity of the file's is expanded."""

import re
from collections.abc import Iterator
from html.entities import html5
from xml.parsers import expat

import attrs

from cluegrid.errors import FormatError
from cluegrid.formats._common.lines import Passage
from cluegrid.formats._limits import Limits, check_limit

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
