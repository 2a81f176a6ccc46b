"""Pictures of boards, puzzles, games and verdicts."""

from cluegrid.render._layout import Layout
from cluegrid.render._nonogram import shapes
from cluegrid.render._scene import Label, Polygon, Stroke
from cluegrid.render._svg import svg
from cluegrid.render._text import text

__all__ = ["Label", "Layout", "Polygon", "Stroke", "shapes", "svg", "text"]
