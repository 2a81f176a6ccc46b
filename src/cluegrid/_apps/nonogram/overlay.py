"""What lies over the board for a moment: highlights, a streak's preview, and advice."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from cluegrid._apps._options import Cell
from cluegrid._apps.nonogram.advice import Remark
from cluegrid._apps.nonogram.canvas import INK, Point
from cluegrid._apps.nonogram.session import Game, color_of
from cluegrid.nonogram import Tactic
from cluegrid.render import Label, Layout, Polygon, Stroke
from cluegrid.topology import Line

_POINTED = "#3b82f624"
_ERASING = "#f3efe4d8"
_EXPLAINED = "#ffc4002c"
_CONCLUDED = "#ffc40090"
_SUPPOSED = "#a855f760"
_WRONG = "#e0182d90"
_PREVIEW_EDGE = "#3b82f6"
_SUGGESTION = 0.5  # of a cell's size, so that it cannot pass for a mark


class Overlay:
    """Translucent `tints`, and `shapes` on top of them. Lengths are in cells."""

    def __init__(self, layout: Layout[Cell], game: Game) -> None:
        self._layout, self._game, self._palette = layout, game, game.puzzle.palette
        self.tints: defaultdict[str, list[Sequence[Point]]] = defaultdict(list)
        self.shapes: list[Polygon | Stroke | Label] = []

    def highlight(self, lines: Iterable[Line[Cell]], tint: str = _POINTED) -> None:
        """Tint some lines, but no filled cell or coloured clue, whose colour it would change."""
        for line in lines:
            self._tint((cell for cell in line.cells if not color_of(self._game, cell)), tint)
            if len(self._palette) == 2:
                self.tints[tint].append(self._layout.clue_outline(line))

    def preview(self, cells: Iterable[Cell], color: int | None) -> None:
        """Show the marks that a streak will make. With None, the marks that it erases fade."""
        if color is None:
            self._tint(cells, _ERASING)
        else:
            for cell in cells:
                self._mark(cell, color, 1, _PREVIEW_EDGE)

    def explain(self, remark: Remark) -> None:
        step = remark.step
        self.highlight([step.line] if step.line else (), _EXPLAINED)
        self._tint(remark.supposed, _SUPPOSED)
        if step.tactic is Tactic.CORRECTION:
            self._tint(step.ruled_out, _WRONG)
        elif not remark.supposed:
            self._tint(step.forced or step.ruled_out, _CONCLUDED)
        for cell, color in (remark.supposed or step.forced).items():
            if color is None:
                self.shapes.append(Label("?", _middle(self._layout.outline(cell)), INK, 0.6))
            else:
                self._mark(cell, color, _SUGGESTION, INK if color else None)

    def _tint(self, cells: Iterable[Cell], tint: str) -> None:
        self.tints[tint] += map(self._layout.outline, cells)

    def _mark(self, cell: Cell, color: int, size: float, edge: str | None) -> None:
        outline = self._layout.outline(cell)
        x, y = _middle(outline)
        corners = [(x + (px - x) * size, y + (py - y) * size) for px, py in outline]
        self.shapes.append(Polygon(corners, self._palette[color], edge))
        if not color:
            for dy in (-0.14, 0.14):
                self.shapes.append(Stroke((x - 0.14, y - dy), (x + 0.14, y + dy), "#7d8aa0", 0.07))


def _middle(outline: Sequence[Point]) -> Point:
    return fmean(x for x, _ in outline), fmean(y for _, y in outline)
