"""Pictures of boards, puzzles, games and verdicts.

In a layout and its shapes, a point is `(x, y)`, lengths are in cells, and colours are `#rrggbb`.
"""

from cluegrid.render._geometry.layout import Layout
from cluegrid.render._output.page.document import html
from cluegrid.render._output.printing import pdf, svg_pages
from cluegrid.render._output.svg import probabilities_svg, svg
from cluegrid.render._output.walkthrough import steps_html
from cluegrid.render._scenes.booklet.style import BookStyle
from cluegrid.render._scenes.heat import percent
from cluegrid.render._scenes.nonogram import shapes
from cluegrid.render._scenes.scene import Label, Polygon, Stroke
from cluegrid.render._text.text import probabilities_text, text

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
    "steps_html",
    "svg",
    "svg_pages",
    "text",
]
