"""Drawings of boards, puzzles, games and reviews: as text, SVG, web pages and printed books.

For a front end of your own, a `Layout` says where each cell and clue goes, and `shapes` yields what
to paint. There, a point is `(x, y)`, lengths are in cells, and colours are `#rrggbb`.
"""

from cluegrid.render._book.book import pdf, svg_pages
from cluegrid.render._book.page import BookStyle
from cluegrid.render._geometry.layout import Layout
from cluegrid.render._scenes.front_end import shapes, step_shapes
from cluegrid.render._scenes.heat import percent
from cluegrid.render._scenes.scene import Label, Polygon, Stroke
from cluegrid.render._svg import probabilities_svg, svg
from cluegrid.render._text.draw import probabilities_text, text
from cluegrid.render._walkthrough.page import steps_html
from cluegrid.render._web.game import html

__all__ = [
    "BookStyle",
    "Label",
    "Layout",
    "Polygon",
    "Stroke",
    "html",
    "pdf",
    "percent",
    "probabilities_svg",
    "probabilities_text",
    "shapes",
    "step_shapes",
    "steps_html",
    "svg",
    "svg_pages",
    "text",
]
