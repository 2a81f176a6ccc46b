"""Finding the puzzles in nested mappings.

A mapping inside another may be a *part* of one puzzle, as in `{"clues": {"rows": ...}}`. Or the
outer mapping may be a *collection*, of which each inner mapping is a whole puzzle. It is a
collection if it has a list of puzzles, or if two inner mappings give a puzzle in the same way.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Any, Literal, TypeAlias

from cluegrid.formats._codecs._fields import Field, meaning_of
from cluegrid.formats._common.lines import Passage

Pairs: TypeAlias = Iterable[tuple[str, Any]]

_SEARCH_LENGTH = 100_000  # how far ahead a label is looked for, in characters


class LineFinder:
    """Finds the line of each label, which the parsers do not report.

    Each search goes on from the label before, so the labels must be asked for in the file's order.
    """

    def __init__(self, passage: Passage) -> None:
        self._text = passage.text
        self._line = passage.first_line
        self._position = 0

    def line_of(self, label: str) -> int:
        """Return the line on which a label next appears, or else the line of the label before."""
        start = self._text.find(label, self._position, self._position + _SEARCH_LENGTH)
        if start >= 0:
            self._line += self._text.count("\n", self._position, start)
            self._position = start + len(label)
        return self._line


def puzzles_in_mapping(pairs: Pairs, finder: LineFinder) -> list[list[Field]]:
    """Return the labelled values of each puzzle in a parsed mapping, such as a JSON object.

    Nested mappings are merged into one puzzle, unless there is a list of puzzles, or two of the
    mappings each hold clues or each hold a picture. Then every puzzle is returned by itself, with
    the outer mapping's lists and palette added to it.
    """
    own_fields: list[Field] = []
    parts: list[list[Field]] = []
    listed_puzzles: list[list[Field]] = []
    for label, value in pairs:
        line = finder.line_of(label)
        meaning = meaning_of(label)
        inner_pairs = _pairs_of(value)
        puzzles = _puzzles_in_list(value, finder)
        if puzzles:
            listed_puzzles += puzzles
        elif not inner_pairs:
            own_fields.append(Field(label, line, value))
        elif meaning in (None, "goal", "size"):
            parts += puzzles_in_mapping(inner_pairs, finder)
        elif meaning == "author":  # the author's "name" must not become the puzzle's title
            own_fields.append(Field(label, line, dict(inner_pairs).get("name")))
        else:
            own_fields.append(Field(label, line, inner_pairs))

    whole_parts = [part for part in parts if _form_of(part)]
    forms = {_form_of(part) for part in whole_parts}
    is_collection = bool(listed_puzzles) or len(forms) < len(whole_parts)
    if not is_collection:
        return [own_fields + list(chain.from_iterable(parts))]
    # A collection's title is not its puzzles' title, but a palette or another list concerns each.
    shared = [field for field in own_fields if isinstance(field.value, list | tuple)]
    return [fields + shared for fields in listed_puzzles + whole_parts]


def _puzzles_in_list(value: Any, finder: LineFinder) -> list[list[Field]]:
    """Return the fields of each item if a value is a list of puzzles, and otherwise nothing."""
    is_list_of_mappings = isinstance(value, list) and all(_pairs_of(item) for item in value)
    if not is_list_of_mappings:
        return []
    found = []
    for item in value:
        found += puzzles_in_mapping(_pairs_of(item), finder)
    # If any item is a puzzle, the others are kept too, so that each gets an error of its own.
    return found if any(_form_of(fields) for fields in found) else []


def _pairs_of(value: Any) -> Pairs:
    """Return the pairs of a dict, or a tuple of pairs as it is. Any other value has no pairs."""
    if isinstance(value, dict):  # only the TOML parser makes these
        return tuple(value.items())
    return value if isinstance(value, tuple) else ()


def _form_of(fields: list[Field]) -> Literal["clues", "picture"] | None:
    """Return "clues" if the fields give the clues of the rows, or else "picture" or None.

    A picture is a goal, or any list with an unknown label.
    """
    in_lists = {meaning_of(field.label) for field in fields if isinstance(field.value, list)}
    in_texts = {meaning_of(field.label) for field in fields if isinstance(field.value, str)}
    meanings = in_lists | in_texts
    if "rows" in meanings:
        return "clues"
    # A list may be a picture under any label, but a text only under a label that says so.
    if "goal" in meanings or None in in_lists:
        return "picture"
    return None
