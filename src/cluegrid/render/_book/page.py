"""What a publisher may choose about a book, the room that this leaves, and text that fits it.

Lengths and font sizes here are in millimetres, except for the options of a `BookStyle`.
"""

import re
import textwrap
from typing import Literal, NamedTuple, Self
from unicodedata import east_asian_width

import attrs

from cluegrid._core.cells import Point
from cluegrid._core.checks import whole_number
from cluegrid.render._geometry.plan import Bounds
from cluegrid.render._scenes.scene import Label, fitted_label

HAIRLINE = 0.18
SMALL_PRINT_COLOR = "#565d6b"
INCH = 25.4

_OFFICE_PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_OFFICE_MARGIN = 16.0
_BOOK_MARGIN = INCH / 2
_LEAST_ROOM = 40.0  # inside the margins, both across and down
_ROOM_FOR_ACCENTS = 1.5  # the accents of a first line may rise this far above the line's place
_ROOM_FOR_PAGE_NUMBER = 6.0
_PAGE_NUMBER_ABOVE_EDGE = 10  # on a handout
_PAGE_NUMBER_ABOVE_MARGIN = 2  # in any other book

_NUMBER = r"\s*([0-9]{1,4}(?:\.[0-9]*)?|\.[0-9]+)\s*"
_UNIT = r"(in|mm)?\s*"
_LENGTH = re.compile(_NUMBER + _UNIT)
_PAPER_SIZE = re.compile(f"{_NUMBER}[x\N{MULTIPLICATION SIGN}]{_NUMBER}{_UNIT}")

# The widths of sans-serif letters, as shares of the font's size. All but the average are bounds.
_AVERAGE_LETTER = 0.55
_NARROW_LETTER = 0.42
_SMALL_LETTER = 0.62
_CAPITAL_LETTER = 0.8
_WIDE_LETTER = 1.05
_FEWEST_LETTERS_IN_A_LINE = 4


@attrs.frozen(kw_only=True)
class BookStyle:
    """The options for how `pdf` and `svg_pages` lay out a book. The defaults make a plain handout.

    A length is in inches, unless it is text that ends in `mm`: `0.5`, `"0.5in"` or `"13mm"`. The
    lengths are checked when the book is made.

    >>> paperback = BookStyle(margin=0.5, gutter="6mm", black=True, order="difficulty")
    >>> paperback.gutter
    '6mm'

    Attributes:
        margin: The length of the blank border around each page. None means half an inch, except on
            `"a4"` and `"letter"` paper, where it means 16 mm with the page number inside it.
        gutter: A length that is added to the margin at the spine: on the left of odd pages, and on
            the right of even pages.
        black: Whether to print only in pure black and its greys, for a press with one ink.
        titles: Where a puzzle's title is shown. `"both"` puts it above the puzzle and above the
            solution. `"solutions"` puts it only above the solution, where it spoils nothing.
        per_page: How many puzzles share a page. None means up to six, as long as their cells stay
            at least 5 mm wide.
        order: The order of the puzzles. `"given"` keeps your order. `"difficulty"` sorts them by
            level and then by effort, and shows the levels.
        levels: Whether to show each puzzle's level and size, whatever the order.
        title_page: Whether the book opens with a page for its title.
        author: The name to put on the title page, and in the PDF's properties.
        rules: Whether to add a page on how to solve the puzzles.

    Raises:
        ValueError: `titles` or `order` is not one of its choices, or `per_page` is neither None nor
            an integer of at least 1.
    """

    margin: float | str | None = None
    gutter: float | str = 0
    black: bool = False
    titles: Literal["both", "solutions"] = "both"
    per_page: int | None = None
    order: Literal["given", "difficulty"] = "given"
    levels: bool = False
    title_page: bool = False
    author: str = ""
    rules: bool = False

    def __attrs_post_init__(self) -> None:
        if self.titles not in ("both", "solutions"):
            raise ValueError(f"titles must be 'both' or 'solutions', not {self.titles!r}")
        if self.order not in ("given", "difficulty"):
            raise ValueError(f"order must be 'given' or 'difficulty', not {self.order!r}")
        if self.per_page is not None:
            per_page = whole_number(self.per_page, "per_page", least=1, error=ValueError)
            # An attrs converter would be simpler, but would show in the reference's signature.
            object.__setattr__(self, "per_page", per_page)


class PageFormat(NamedTuple):
    """The measurements that all pages of a book share.

    A *handout* is on office paper with the default margin, and has its page numbers in the margin.
    Any other book keeps its margins blank.
    """

    width: float
    height: float
    margin: float
    gutter: float
    is_handout: bool

    @classmethod
    def of(cls, paper: str, style: BookStyle) -> Self:
        """Parse the paper and the style's lengths into millimetres.

        Raise `ValueError` if one is malformed, or if the margins leave no room.
        """
        is_office_paper = paper in _OFFICE_PAPERS
        if style.margin is None:
            margin = _OFFICE_MARGIN if is_office_paper else _BOOK_MARGIN
        else:
            margin = _parse_length(style.margin, "margin")
        width, height = _parse_paper(paper)
        gutter = _parse_length(style.gutter, "gutter")
        is_handout = is_office_paper and style.margin is None
        page_format = cls(width, height, margin, gutter, is_handout)
        area = page_format.content_area(1)
        if min(area.width, area.height) < _LEAST_ROOM:
            raise ValueError(
                f"the margins leave no room on {paper} paper; lengths are in inches, unless they "
                "end in mm"
            )
        return page_format

    def content_area(self, number: int) -> Bounds:
        """Return the room for the content of the page that has this number."""
        left = self.margin
        top = self.margin
        right = self.width - self.margin
        bottom = self.height - self.margin
        is_spine_on_left = number % 2 == 1
        if is_spine_on_left:
            left += self.gutter
        else:
            right -= self.gutter
        if not self.is_handout:
            top += _ROOM_FOR_ACCENTS
            bottom -= _ROOM_FOR_PAGE_NUMBER
        return Bounds(left, top, right, bottom)

    def page_number(self, number: int) -> Label:
        """Draw a page's number at its foot."""
        x, _ = self.content_area(number).center
        if self.is_handout:
            y = self.height - _PAGE_NUMBER_ABOVE_EDGE
        else:
            y = self.height - (self.margin + _PAGE_NUMBER_ABOVE_MARGIN)
        return Label(str(number), (x, y), SMALL_PRINT_COLOR, size=3, bold=False)


def _parse_paper(paper: str) -> tuple[float, float]:
    """Return the width and height in mm of a paper such as "a4" or "6x9", or raise `ValueError`."""
    if paper in _OFFICE_PAPERS:
        return _OFFICE_PAPERS[paper]
    match = _PAPER_SIZE.fullmatch(str(paper))
    if match is None:
        raise ValueError(
            f"paper must be a4, letter, inches as in 6x9, or as in 148x210mm, not {paper!r}"
        )
    width, height, unit = match.groups()
    return _millimeters(width, unit), _millimeters(height, unit)


def _parse_length(length: float | str, name: str) -> float:
    match = _LENGTH.fullmatch(str(length))
    if match is None:
        raise ValueError(f"{name} must be inches as in 0.5, or as in 13mm, not {length!r}")
    number, unit = match.groups()
    return _millimeters(number, unit)


def _millimeters(number: str, unit: str | None) -> float:
    unit_length = 1 if unit == "mm" else INCH
    return round(float(number) * unit_length, 3)


def text_line(
    text: str, center: Point, color: str, size: float, room: float, *, bold: bool
) -> Label:
    """Return a label, smaller than `size` if its letters could otherwise be wider than `room`."""
    if bold:
        size = fitted_label(text, center, color, size=size, room=room).size
    text_width = sum(_letter_width(letter) for letter in text)
    return Label(text, center, color, min(size, room / text_width), bold)


def wrap(text: str, size: float, room: float, most_lines: int | None = None) -> list[str]:
    """Break a text into lines that are about as wide as `room` in a font of this size.

    A text that needs more than `most_lines` is cut short with "…". None means no limit.
    """
    has_wide_letters = any(east_asian_width(letter) == "W" for letter in text)  # as in Japanese
    letter_width = size * (_WIDE_LETTER if has_wide_letters else _AVERAGE_LETTER)
    letters_per_line = max(int(room / letter_width), _FEWEST_LETTERS_IN_A_LINE)
    return textwrap.wrap(text, letters_per_line, max_lines=most_lines, placeholder=" …")


def _letter_width(letter: str) -> float:
    """Return a bound on a letter's width in a sans-serif font, as a share of the font's size."""
    if letter in " !',.:;Ifijlrt·":
        return _NARROW_LETTER
    if letter in "MWmw@%&" or not letter.isascii():
        return _WIDE_LETTER
    return _CAPITAL_LETTER if letter.isupper() else _SMALL_LETTER
