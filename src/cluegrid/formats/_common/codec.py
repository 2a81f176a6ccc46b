"""The record of a format, which says how the format is recognised, read and written.

A *signature* is a test for text that only one format has, such as `<?xml`. It is given the *head*
of a file, which for all but a very large file is the whole text.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

import attrs

from cluegrid.errors import FormatError
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.lines import Passage
from cluegrid.formats._common.parts import PuzzleParts
from cluegrid.formats._common.readings import Outcome
from cluegrid.formats._limits import Limits
from cluegrid.nonogram import Puzzle

Piece = TypeVar("Piece")  # what a reader cuts out of a file for one puzzle
Parsed: TypeAlias = Draft | Puzzle[Any] | Iterator[Outcome[Draft]]
Signature: TypeAlias = Callable[[str], object]  # its result counts as true or false

UNKNOWN_FORMAT = "not a nonogram in any known format"


def has_line(pattern: str) -> Signature:
    r"""Return a test of whether any line starts with `pattern`, ignoring indent and case.

    The test puts a line feed before the text, so `(?<=\A\n)` marks the text's start.
    """
    # A search skips quickly to each line feed, whereas it would try `^` at every character.
    line = re.compile(rf"(?im)\n[ \t]*+(?:{pattern})")
    return lambda head: line.search("\n" + head)


def as_one_passage(text: str, limits: Limits) -> list[Passage]:
    """Return a whole file as one piece. This is the `split` of a format that holds one puzzle."""
    return [Passage(1, text)]


@attrs.frozen
class Reader(Generic[Piece]):
    """How a format is read.

    Attributes:
        split: Cuts a file's text into one piece for each puzzle. It does little else, so that a
            file of too many puzzles is refused at once, and a fault in one puzzle leaves the others
            readable. It gives an error in place of a piece that it cannot cut out.
        parse: Parses one piece. If a piece can be read in several ways, `parse` yields the outcome
            of each way.
        signature: Recognises the format from the head of a text. By default it recognises nothing.
    """

    split: Callable[[str, Limits], Iterable[Piece | FormatError]]
    parse: Callable[[Piece, Limits], Parsed]
    signature: Signature = lambda head: False


@attrs.frozen
class Writer:
    """How a format is written, and what the format can hold.

    Attributes:
        compose: Returns the text or the bytes of one puzzle.
        join: Makes one file of the texts of any number of puzzles. If this is None, a file holds
            only one puzzle.
        credits: The keys of the metadata that the format keeps, or None if it keeps every key.
        holds_colors: Whether the format holds colours other than black on white.
        holds_givens: Whether the format holds given cells.
        holds_goal: Whether the format holds the goal.
        holds_any_board: Whether the format holds boards other than a `Rectangle`.
        holds_only_squares: Whether the width must equal the height.
        is_titled_by_name: Whether the file's name is read back as the puzzle's title.
    """

    compose: Callable[[PuzzleParts], str | bytes]
    join: Callable[[Sequence[Any]], str] | None = None
    credits: Collection[str] | None = ()
    holds_colors: bool = False
    holds_givens: bool = False
    holds_goal: bool = False
    holds_any_board: bool = False
    holds_only_squares: bool = False
    is_titled_by_name: bool = False


@attrs.frozen
class Codec:
    """One file format.

    Attributes:
        name: The value of `format=`, which is also a file extension.
        reader: How the format is read, or None if the format is not text.
        writer: How the format is written, or None if it is only read.
        other_extensions: The format's file extensions besides its name.
    """

    name: str
    reader: Reader[Any] | None
    writer: Writer | None = None
    other_extensions: Sequence[str] = ()

    def is_called(self, name: str) -> bool:
        """Return whether `name` is this format's name or one of its file extensions.

        An extension must be in lower case and without its dot, as in "pbn".
        """
        return name == self.name or name in self.other_extensions
