"""Finding the puzzles of a file, even if some of them are broken."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.xml.tree import BrokenXmlError, Element, TreeBuilder
from cluegrid.formats._common.lines import Passage, passages
from cluegrid.formats._limits import Limits, check_limit

_INHERITED_TAGS = ("author", "copyright", "source")
_MOST_EXTRA_ATTRIBUTES = 100_000
_LONGEST_TAG = 100_000
_OVERLONG_TAG = re.compile(rf"<\w[^<>]{{{_LONGEST_TAG}}}")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_PUZZLE = re.compile(
    r"""
    <puzzle[\s>] .*?
    (?: </puzzle\s*>       # up to its closing tag,
      | (?=<puzzle[\s>])   # or else the next puzzle,
      | \Z                 # or else the end of the file
    )
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


class Member(NamedTuple):
    """A puzzle of a set, with the credits that it inherits from the set."""

    puzzle: Element
    inherited: Mapping[str, str]


def members(text: str, limits: Limits) -> Iterator[Member | FormatError]:
    """Yield each <puzzle> of an XML file, or an error in place of one that is not well-formed.

    If the XML is broken only between or after the puzzles, they all come, and then one error. A
    file that is too large, has no puzzle or is broken before its first puzzle is refused.
    """
    _check_size(text, limits)
    builder = TreeBuilder(limits)
    try:
        root = builder.tree_of(Passage(1, text))
    except BrokenXmlError as error:
        yield from _salvaged_members(text, builder, error)
        return
    puzzles = [root] if root.tag == "puzzle" else root.find_all("puzzle")
    if not puzzles:
        raise FormatError("the XML holds no <puzzle>", line=root.line)
    inherited = _inherited_credits(root)
    for puzzle in puzzles:
        yield Member(puzzle, inherited)


def _check_size(text: str, limits: Limits) -> None:
    """Refuse XML with too many puzzles or attributes, or with a huge tag.

    This must precede parsing, since expat takes in a whole tag before it reports one.
    """
    check_limit(text.count("</puzzle>"), limits.puzzles, "puzzles")
    extra_attributes = text.count("=") - text.count("<")
    check_limit(extra_attributes, _MOST_EXTRA_ATTRIBUTES, "attributes beyond one a tag")
    overlong_tag = _OVERLONG_TAG.search(text)
    if overlong_tag:
        check_limit(len(overlong_tag[0]), _LONGEST_TAG, "characters in a tag")


def _salvaged_members(
    text: str, builder: TreeBuilder, first_error: FormatError
) -> Iterator[Member | FormatError]:
    """Yield each <puzzle> of broken XML, or its error, by parsing each puzzle by itself.

    `first_error` came from parsing the whole file. It is raised if the text before the puzzles is
    broken, and yielded last if no puzzle is broken.
    """
    # A puzzle that was commented out stays so. Its line breaks are kept, for the line numbers.
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    first_puzzle = _PUZZLE.search(text)
    head = text[: first_puzzle.start()] if first_puzzle else ""
    try:
        root = builder.tree_of(Passage(1, f"{head}</puzzleset>"))
    except BrokenXmlError:
        raise first_error from None
    inherited = _inherited_credits(root)

    is_any_broken = False
    spans = (match.span() for match in _PUZZLE.finditer(text))
    for passage in passages(text, spans):
        try:
            yield Member(builder.tree_of(passage), inherited)
        except BrokenXmlError as error:
            is_any_broken = True
            yield error
    if not is_any_broken:  # so the error lies outside the puzzles
        yield first_error


def _inherited_credits(root: Element) -> dict[str, str]:
    """Return the credits of a <puzzleset> that hold for each of its puzzles, by tag."""
    credits = {}
    for tag in _INHERITED_TAGS:
        for element in root.find_all(tag):
            if element.text:
                credits[tag] = element.text
    return credits
