"""The puzzles of a `<puzzleset>`, and what else it holds."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.xml.tree import CREDIT_TAGS, BrokenXmlError, Element, TreeBuilder
from cluegrid.formats._common.dropped import COMMENTS
from cluegrid.formats._common.lines import Passage, passages
from cluegrid.formats._limits import Limits, check_limit

_INHERITED = ("author", "copyright", "source")
_PUZZLE = re.compile(r"<puzzle[\s>].*?(?:</puzzle\s*>|(?=<puzzle[\s>])|\Z)", re.I | re.S)


class Member(NamedTuple):
    """A puzzle of a set, with the credits that it inherits."""

    puzzle: Element
    defaults: Mapping[str, str]


def members(text: str, limits: Limits) -> Iterator[Member | FormatError]:
    check_limit(text.count("</puzzle>"), limits.puzzles, "puzzles")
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


def dropped(text: str, limits: Limits) -> Iterator[str]:
    if "<!--" in text:
        yield COMMENTS
    root = TreeBuilder(limits).tree_of(Passage(1, text))
    puzzles = _puzzles(root)
    for child in [] if root.tag == "puzzle" else root.children:
        is_inherited = child.tag in _INHERITED and not all(any(p.all(child.tag)) for p in puzzles)
        if child.tag != "puzzle" and child.text and not is_inherited:
            yield f"the set's <{child.tag[:40]}>"
    for puzzle in puzzles:
        kinds = [solution.type("goal") for solution in puzzle.all("solution")]
        if kinds not in ([], ["goal"]):
            yield "each <solution> but the goal"
        for child in puzzle.children:
            if child.tag not in ("color", "clues", "solution", *CREDIT_TAGS):
                yield f"the element <{child.tag[:40]}>"
