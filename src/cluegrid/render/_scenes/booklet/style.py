"""What a publisher may choose about a book."""

from typing import Literal

import attrs

from cluegrid._core.checks import whole_number


@attrs.frozen(kw_only=True)
class BookStyle:
    """How `pdf` and `svg_pages` set a book. The defaults make a handout.

    A length is in inches, unless it is text that ends in `mm`: `0.5`, `"0.5in"` or `"13mm"`.

    Attributes:
        margin: The blank border of each page. By default it is 16 mm, and on `"a4"` and `"letter"`
            that one holds the page number.
        gutter: More margin at the spine: on the left of odd pages, and the right of even ones.
        black: Print in pure black and its greys, as a press with one ink does.
        titles: `"solutions"` keeps each title for the back, where it spoils nothing.
        per_page: How many puzzles share a page. By default, as many as keep their cells 5 mm wide.
        order: `"difficulty"` sorts the puzzles by the effort that `review` finds, and shows levels.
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
