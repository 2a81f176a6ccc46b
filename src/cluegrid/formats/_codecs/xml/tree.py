"""From XML text to a tree of elements that know their lines."""

import re
from html.entities import html5
from xml.parsers import expat

import attrs

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.xml.tags import PARENT_TAGS
from cluegrid.formats._common.lines import Passage
from cluegrid.formats._limits import Limits, check_limit

# CDATA and comments are matched too, so that an ampersand inside them is left alone.
_ENTITY = re.compile(
    r"""
      <!\[CDATA\[ .*? (?:\]\]>|\Z)
    | <!-- .*? (?:-->|\Z)
    | &(?P<name>\w++;)
    """,
    re.VERBOSE | re.DOTALL,
)
_CODES_OF_AN_EARLY_END = {
    expat.errors.codes[expat.errors.XML_ERROR_NO_ELEMENTS],
    expat.errors.codes[expat.errors.XML_ERROR_UNCLOSED_TOKEN],
}
_MOST_DEPTH = 50
# An element is *useless* if it is empty, or if the format has no such element in that place.
_MOST_USELESS = 50_000
_MORE_USELESS_PER_PUZZLE = 10


class BrokenXmlError(FormatError):
    """The text is not well-formed XML."""


@attrs.define
class Element:
    """An XML element. Its tag and the names of its attributes are in lower case."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Element"] = attrs.Factory(list)
    text_pieces: list[str] = attrs.Factory(list)

    @property
    def text(self) -> str:
        """The text inside the element, with that of markup such as <b>."""
        return "".join(self.text_pieces).strip()

    def type(self, default: str = "") -> str:
        """Return the attribute `type`, in lower case."""
        return self.attributes.get("type", default).lower()

    def find_all(self, tag: str) -> list["Element"]:
        """Return the children that have this tag."""
        return [child for child in self.children if child.tag == tag]


class TreeBuilder:
    """Parses the XML of one file, and stops early on a flood of useless elements.

    The count of useless elements runs on from one passage of the file to the next.
    """

    def __init__(self, limits: Limits) -> None:
        self._most_children = max(limits.puzzles, limits.side) + 100
        self._most_entities = 5 * limits.puzzles + 100_000
        self._most_useless = _MOST_USELESS
        self._useless_count = 0

    def tree_of(self, passage: Passage) -> Element:
        """Parse a stretch of XML, and return its root element.

        Raise `BrokenXmlError` if it is not well-formed, and `FormatError` if it exceeds a limit or
        defines an entity.
        """
        text = passage.text.lstrip()  # expat allows nothing before the declaration
        skipped_lines = passage.text.count("\n", 0, len(passage.text) - len(text))
        self._lines_above = passage.first_line - 1 + skipped_lines
        if "&" in text:
            check_limit(text.count("&"), self._most_entities, "entities")
            text = _ENTITY.sub(self._numeric_entity, text)

        document = Element(tag="", attributes={}, line=0)
        self._open_elements = [document]
        self._parser = self._new_parser()
        try:
            self._parser.Parse(text, True)
        except expat.ExpatError as error:
            if error.code in _CODES_OF_AN_EARLY_END:
                reason = "the XML ends early"
            else:
                reason = f"the XML is broken: {expat.ErrorString(error.code)}"
            raise BrokenXmlError(reason, line=self._lines_above + error.lineno) from None
        except UnicodeError:
            raise FormatError("the XML is not valid text") from None
        return document.children[0]

    def _numeric_entity(self, match: re.Match[str]) -> str:
        """Spell an HTML entity such as `&eacute;` in numbers, and refuse an unknown entity.

        The DTD that defines such names is never fetched. A comment or CDATA is returned as it is.
        """
        name = match["name"]
        if name is None:  # CDATA or a comment
            return match[0]
        if name in html5:
            return "".join(f"&#{ord(character)};" for character in html5[name])
        line = self._lines_above + match.string.count("\n", 0, match.start()) + 1
        raise BrokenXmlError(
            f"unknown entity {match[0][:40]}; a file may not define any", line=line
        )

    def _new_parser(self) -> expat.XMLParserType:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._open_element
        parser.CharacterDataHandler = self._add_text
        parser.EndElementHandler = self._close_element
        parser.EntityDeclHandler = self._refuse_entity
        parser.SkippedEntityHandler = self._refuse_entity
        return parser

    def _current_line(self) -> int:
        return self._lines_above + self._parser.CurrentLineNumber

    def _open_element(self, tag: str, attributes: dict[str, str]) -> None:
        line = self._current_line()
        parent = self._open_elements[-1]
        if len(self._open_elements) > _MOST_DEPTH or len(parent.children) > self._most_children:
            raise FormatError("over the limit of elements in one place", line=line)
        lowered = {name.lower(): value for name, value in attributes.items()}
        element = Element(tag.lower(), lowered, line)
        parent.children.append(element)
        self._open_elements.append(element)

    def _add_text(self, text: str) -> None:
        self._open_elements[-1].text_pieces.append(text)

    def _close_element(self, tag: str) -> None:
        element = self._open_elements.pop()
        parent = self._open_elements[-1]
        # A <line> with nothing in it still says something: it is an empty clue.
        has_content = bool(element.text_pieces or element.children) or element.tag == "line"
        is_in_its_place = PARENT_TAGS.get(element.tag) == parent.tag
        if element.tag == "puzzle" and has_content:
            self._most_useless += _MORE_USELESS_PER_PUZZLE
        if not has_content or not is_in_its_place:
            self._useless_count += 1
            check_limit(
                self._useless_count, self._most_useless, "empty or unknown elements", element.line
            )

        # Text in markup such as <b> belongs to the parent too. Nothing reads the text of the root,
        # or needs a copy of the clues and the goal.
        is_parent_below_root = len(self._open_elements) > 2
        if is_parent_below_root and element.tag not in ("line", "clues", "solution"):
            parent.text_pieces += element.text_pieces

    def _refuse_entity(self, *_: object) -> None:
        raise FormatError("entities may not be defined", line=self._current_line())
