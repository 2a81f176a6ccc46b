"""What the window adds to the board for a moment: words below it, and highlights over it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from statistics import fmean

from cluegrid import Status
from cluegrid._cli.nonogram.advice import Remark, is_followed
from cluegrid._cli.nonogram.canvas import INK, Point
from cluegrid._cli.nonogram.session import Game, Session, color_of
from cluegrid._cli.options import Cell
from cluegrid.nonogram import Tactic
from cluegrid.render import Label, Layout, Polygon, Stroke
from cluegrid.topology import Line

_HOW_TO_READ = ("Point at a cell to read its clues.", "+ and - zoom. The wheel scrolls.")


class Notes:
    """The latest message, or a piece of advice that is read one remark at a time."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._lines_to_a_cell = len({line.axis for line in session.game.puzzle.topology.lines()})
        self.say("")

    @property
    def remark(self) -> Remark | None:
        return self._advice[self._page] if self._advice else None

    def say(self, text: str) -> None:
        self.text = text
        self._advice: list[Remark] = []
        self._page = 0

    def explain(self) -> Remark:
        """Give advice, or if it is showing, the next of its reasons."""
        if self._page + 1 < len(self._advice):
            self._page += 1
        else:
            self._advice, self._page = self._session.advice(), 0
        remark, reasons = self._advice[self._page], len(self._advice) - 1
        self.text = remark.text
        if self._page:
            self.text = f"Reason {self._page} of {reasons}. {self.text}"
        elif reasons:
            self.text += f" Press e for the {f'{reasons} reasons' if reasons > 1 else 'reason'}."
        return remark

    def after_move(self) -> None:
        """Drop a message. Advice stays until it has been followed."""
        game = self._session.game
        is_spent = not self._advice or is_followed(self._advice[0].step, partial(color_of, game))
        if is_spent or game.status is Status.WON:
            self.say("")

    def with_clues(self, lines: Sequence[Line[Cell]]) -> str:
        """Return the text below some lines' clues. Blank rows keep the window's size steady."""
        rows = [*map(self._session.spelled, lines)] or [*_HOW_TO_READ]
        rows += [" "] * (self._lines_to_a_cell - len(rows))
        return "\n".join(filter(None, [*rows, self.text]))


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
