"""What a publisher may choose about a book, and the room that this leaves on a page."""

import re
import textwrap
from typing import Literal, NamedTuple, Self
from unicodedata import east_asian_width

import attrs

from cluegrid._core.cells import Point
from cluegrid._core.checks import whole_number
from cluegrid.render._geometry.plan import Bounds
from cluegrid.render._scenes.scene import Label, fitted


@attrs.frozen(kw_only=True)
class BookStyle:
    """How `pdf` and `svg_pages` set a book. The defaults make a handout.

    A length is in inches, unless it is text that ends in `mm`: `0.5`, `"0.5in"` or `"13mm"`.

    Attributes:
        margin: The blank border of each page. By default it is half an inch, and on `"a4"` and
            `"letter"` it is 16 mm and holds the page number.
        gutter: More margin at the spine: on the left of odd pages, and the right of even ones.
        black: Print in pure black and its greys, as a press with one ink does.
        titles: `"solutions"` keeps each title for the back, where it spoils nothing.
        per_page: How many puzzles share a page. By default, as many as keep their cells 5 mm wide.
        order: `"difficulty"` sorts the puzzles by level and then by effort, and shows the levels.
        levels: Show each puzzle's level and size, in any order.
        title_page: Open with a page for the book's title.
        author: A name for the title page, and for the PDF's properties.
        rules: Add a page on how to solve the puzzles.

    Raises:
        ValueError: `titles` or `order` is unknown, or `per_page` is below 1.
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
            whole_number(self.per_page, "per_page", least=1)


HAIRLINE = 0.18
GREY = "#565d6b"

_OFFICE_PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_INCH = 25.4
_NUMBER = r"\s*([0-9]{1,4}(?:\.[0-9]*)?|\.[0-9]+)\s*"
_UNIT = r"(in|mm)?\s*"
_HANDOUT_MARGIN, _BOOK_MARGIN = 16.0, _INCH / 2
_LEAST_ROOM = 40.0  # across and down
_ACCENTS = 1.5  # how far those of a first line may rise above its place
_FOOT = 6.0  # for the page number


class Page(NamedTuple):
    """What all pages have in common. A handout has its page numbers in the margin."""

    width: float
    height: float
    margin: float
    gutter: float
    is_handout: bool

    @classmethod
    def of(cls, paper: str, style: BookStyle) -> Self:
        usual = _HANDOUT_MARGIN if paper in _OFFICE_PAPERS else _BOOK_MARGIN
        margin = usual if style.margin is None else _length(style.margin, "margin")
        is_handout = paper in _OFFICE_PAPERS and style.margin is None
        page = cls(*_size(paper), margin, _length(style.gutter, "gutter"), is_handout)
        left, top, right, bottom = page.area(1)
        if min(right - left, bottom - top) < _LEAST_ROOM:
            raise ValueError(
                f"the margins leave no room on {paper} paper; lengths are in inches, unless they "
                "end in mm"
            )
        return page

    def area(self, number: int) -> Bounds:
        """Return the room for the content of a page. An odd page has the spine on its left."""
        left, right = (self.gutter, 0) if number % 2 else (0, self.gutter)
        top, bottom = (0, 0) if self.is_handout else (_ACCENTS, _FOOT)
        margin = self.margin
        return Bounds(
            margin + left, margin + top, self.width - margin - right, self.height - margin - bottom
        )

    def page_number(self, number: int) -> Label:
        y = self.height - (10 if self.is_handout else self.margin + 2)
        return Label(str(number), (self.area(number).center[0], y), GREY, 3, bold=False)


def _size(paper: str) -> tuple[float, float]:
    if paper in _OFFICE_PAPERS:
        return _OFFICE_PAPERS[paper]
    if not (size := re.fullmatch(f"{_NUMBER}[x\u00d7]{_NUMBER}{_UNIT}", str(paper))):
        raise ValueError(
            f"paper must be a4, letter, inches as in 6x9, or as in 148x210mm, not {paper!r}"
        )
    return _millimetres(size[1], size[3]), _millimetres(size[2], size[3])


def _length(given: float | str, name: str) -> float:
    if not (length := re.fullmatch(_NUMBER + _UNIT, str(given))):
        raise ValueError(f"{name} must be inches as in 0.5, or as in 13mm, not {given!r}")
    return _millimetres(length[1], length[2])


def _millimetres(number: str, unit: str | None) -> float:
    return round(float(number) * (1 if unit == "mm" else _INCH), 3)


def line(text: str, center: Point, color: str, size: float, room: float, *, bold: bool) -> Label:
    """Make a label that shrinks if it could be wider than `room`, whatever its letters."""
    if bold:
        size = fitted(text, center, color, size=size, room=room).size
    label = Label(text, center, color, size, bold)
    return attrs.evolve(label, size=min(size, room / sum(map(_width, text))))


def wrapped(text: str, size: float, room: float, most: int | None = None) -> list[str]:
    is_square = "W" in map(east_asian_width, text)  # as Japanese letters are
    letters = max(int(room / (size * (1.05 if is_square else 0.55))), 4)
    return textwrap.wrap(text, letters, max_lines=most, placeholder=" …")


def _width(sign: str) -> float:
    """Return a bound on a letter's width in a sans-serif font, as a share of the font's size."""
    if sign in " !',.:;Ifijlrt·":
        return 0.42
    if sign in "MWmw@%&" or not sign.isascii():
        return 1.05
    return 0.8 if sign.isupper() else 0.62
