"""XML as a tree with line numbers. Nothing is fetched, and no entity of the file's is expanded."""

import re
from collections.abc import Iterator
from html.entities import html5
from xml.parsers import expat

import attrs

from cluegrid.errors import FormatError

_ENTITY = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&(\w++;)", re.DOTALL)
_ENDS_EARLY = {
    expat.errors.codes[message]
    for message in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)
}
_DEEPEST = 50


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

    def all(self, tag: str) -> Iterator["Element"]:
        return (child for child in self.children if child.tag == tag)


def tree_of(text: str, most_children: int) -> Element:
    trimmed = text.lstrip()
    offset = text.count("\n", 0, len(text) - len(trimmed))
    parser, path = expat.ParserCreate(), [Element("", {}, 0)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber + offset
        if len(path) > _DEEPEST or len(path[-1].children) > most_children:
            raise FormatError("over the limit of elements in one place", line=line)
        lowered = {name.lower(): value for name, value in attributes.items()}
        path.append(Element(tag.lower(), lowered, line))
        path[-2].children.append(path[-1])

    def end(tag: str) -> None:
        closed = path.pop()
        if len(path) > 2 and closed.tag not in ("line", "clues", "solution"):  # such as <b>
            path[-1].pieces += closed.pieces

    def refuse_entity(*_: object) -> None:
        raise FormatError("entities may not be defined", line=parser.CurrentLineNumber + offset)

    parser.EntityDeclHandler = refuse_entity
    parser.SkippedEntityHandler = refuse_entity
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda piece: path[-1].pieces.append(piece)
    try:
        parser.Parse(_ENTITY.sub(lambda match: _numeric(match, offset), trimmed), True)
    except expat.ExpatError as error:
        cause = (
            "ends early"
            if error.code in _ENDS_EARLY
            else f"is broken: {expat.ErrorString(error.code)}"
        )
        raise FormatError(f"the XML {cause}", line=error.lineno + offset) from None
    except UnicodeError:
        raise FormatError("the XML is not valid text") from None
    return path[0].children[0]


def _numeric(match: re.Match[str], offset: int) -> str:
    """Spell an HTML entity in numbers, since only the DTD that is never fetched defines it."""
    if match[1] in html5:
        return "".join(f"&#{ord(sign)};" for sign in html5[match[1]])
    if match[1] is None:
        return match[0]
    line = match.string.count("\n", 0, match.start()) + 1 + offset
    raise FormatError(f"unknown entity {match[0][:40]}; a file may not define any", line=line)
