"""The illustrations of minesweeper's steps.

Each step has a close-up. A cell's name may be any text, and need not be a row and a column. So each
number that a step reads gets a letter, and the caption says which name goes with that letter.
"""

from collections.abc import Callable, Iterable, Iterator
from string import ascii_uppercase
from typing import Generic

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.words import counted
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper import Cover, Minefield, Step, View
from cluegrid.render._geometry.layout import placed_minefield
from cluegrid.render._geometry.plan import Bounds
from cluegrid.render._scenes.boards import minefield_cell, tick_sign
from cluegrid.render._scenes.highlights import FOCUS_COLOR, Stage
from cluegrid.render._scenes.minesweeper_step import draw_step
from cluegrid.render._scenes.scene import INK, PAPER, Label, Polygon, Shape, dot
from cluegrid.render._walkthrough.markup import (
    TAKEN_BACK,
    Illustration,
    elements,
    figure,
    interleaved,
    paragraph,
)

_SAFE_FILL = "#c9ecd4"  # of a cell that is known to be safe, but whose number is not known

_SMALLEST_WINDOW = 9.5  # in cells; a board of 9 by 9 is shown whole, with its margin
_WINDOW_MARGIN = 1.5
_LETTER_OFFSET = (-0.34, -0.32)  # from the middle of a cell


class MinesweeperWalkthrough(Generic[C]):
    """A minesweeper position that takes one step after another, and illustrates each step.

    Given a game, it opens each safe cell as `minesweeper.steps` does, whatever the flags, the rules
    and the status would allow a player to do. Given a view, it only ticks the cell.
    """

    def __init__(self, start: Minefield[C] | View[C], name: Callable[[C], str]) -> None:
        view = start.view if isinstance(start, Minefield) else start
        self._name = name
        self._mines = start.mine_cells() if isinstance(start, Minefield) else None
        self._cascades = isinstance(start, Minefield) and start.rules.cascade
        self._topology = view.topology
        self._placed = placed_minefield(view)
        self._shown = dict(view.items())
        self._undecided = {cell for cell in view if view[cell] in (Cover.HIDDEN, Cover.FLAG)}
        self._ticked: set[C] = set()

    def add_step(self, step: Step[C]) -> Illustration:
        """Return the HTML that illustrates a step, and apply the step to the board.

        Raise `InvalidPuzzleError` if it cannot follow the steps so far.
        """
        expect(step, Step, "each step")
        if not self._can_take(step):
            raise InvalidPuzzleError(f"this step does not go on from start: {step.explanation}")
        illustration = self._illustrate(step)
        self._apply(step)
        return illustration

    def whole_board(self, caption: str = "") -> str:
        """Return an HTML figure of the board after the steps so far."""
        bounds = Bounds(0, 0, self._placed.width, self._placed.height)
        return figure(bounds, self._board_in(bounds), caption)

    def definitions(self) -> str:
        """Return the SVG that the pictures share. There is none, since each holds its own cells."""
        return ""

    def outcome(self) -> str:
        """Return "Solved.", or a sentence that counts the cells which the steps leave undecided.

        If the mines are known, a board on which only mines are undecided is solved too.
        """
        is_cleared = self._mines is not None and self._undecided <= self._mines
        if is_cleared or not self._undecided:
            return "Solved."
        return f"The steps leave {counted(len(self._undecided), 'cell')} undecided."

    def _can_take(self, step: Step[C]) -> bool:
        """Return whether a step reads only revealed numbers, and decides only undecided cells.

        If the mines are known, it must also decide them rightly.
        """
        if not all(isinstance(self._shown.get(cell), int) for cell in step.because):
            return False
        if not self._undecided.issuperset(step.forced):
            return False
        mines = self._mines
        return mines is None or all((cell in mines) == step.forced[cell] for cell in step.forced)

    def _apply(self, step: Step[C]) -> None:
        self._undecided.difference_update(step.forced)
        for cell, is_mine in step.forced.items():
            if is_mine:
                self._shown[cell] = Cover.FLAG
            elif self._mines is None:
                self._ticked.add(cell)
            else:
                self._open(cell, self._mines)

    def _open(self, first: C, mines: frozenset[C]) -> None:
        """Show the number of a safe cell, and of the cells that it cascades to."""
        opened = [first]
        for cell in opened:  # the list grows as the cascade spreads
            neighbors = set(self._topology.neighbors(cell))
            self._shown[cell] = len(neighbors & mines)
            if self._cascades and self._shown[cell] == 0:
                reached = neighbors & self._undecided
                self._undecided -= reached
                opened += reached

    def _board_in(self, window: Bounds) -> str:
        """Return the SVG of the cells in a window."""
        return elements(interleaved(map(self._draw_cell, self._placed.plan.cells_in(window))))

    def _draw_cell(self, index: int) -> list[Shape]:
        placed = self._placed
        cell = placed.board.cell(index)
        if cell in self._ticked:
            background = Polygon(placed.outline_of(cell), _SAFE_FILL, PAPER)
            return [background, *tick_sign(placed.middle_of(cell))]
        return list(minefield_cell(placed.plan, index, self._shown[cell]))

    def _illustrate(self, step: Step[C]) -> Illustration:
        # The letters may run out, but the sentence of so large a step names few of its numbers.
        letters = dict(zip(step.because, ascii_uppercase, strict=False))
        key = " ".join(f"{letter} is {self._number(cell)}." for cell, letter in letters.items())
        window = self._window([*step.because, *step.forced])
        board = self._board_in(window)

        def close_up(stage: Stage, caption: str) -> str:
            highlights = [*draw_step(self._placed, step, stage), *self._draw_letters(letters)]
            return figure(window, board + elements(highlights), caption, is_close_up=True)

        if step.breaks is None:
            return Illustration("", close_up("cells", key))
        links = "".join(f"<li>{paragraph(link.explanation)}</li>" for link in step.chain)
        caption = "The supposition and what follows from it, until the number in red breaks."
        during = close_up("reason", f"{caption} {key}")
        after = close_up("cells", TAKEN_BACK)
        return Illustration(f"<ol>{links}</ol>", during + after)

    def _number(self, cell: C) -> str:
        return f"the {self._shown[cell]} at {self._name(cell)}"

    def _draw_letters(self, letters: dict[C, str]) -> Iterator[Shape]:
        dx, dy = _LETTER_OFFSET
        for cell, letter in letters.items():
            x, y = self._placed.middle_of(cell)
            yield dot((x + dx, y + dy), FOCUS_COLOR, diameter=0.5)
            yield Label(letter, (x + dx, y + dy), INK, size=0.42)

    def _window(self, cells: Iterable[C]) -> Bounds:
        """Return the rectangle of the drawing to show around some cells, with room to spare."""
        placed = self._placed
        needed = Bounds.around(corner for cell in cells for corner in placed.outline_of(cell))
        left, right = _widened(needed.left, needed.right, placed.width)
        top, bottom = _widened(needed.top, needed.bottom, placed.height)
        return Bounds(left, top, right, bottom)


def _widened(start: float, end: float, board_size: float) -> tuple[float, float]:
    """Return the ends of a stretch after adding margins, and moving it to lie on the board.

    It becomes at least 9.5 cells long, but never longer than `board_size`.
    """
    size = min(max(end - start + 2 * _WINDOW_MARGIN, _SMALLEST_WINDOW), board_size)
    centered_start = (start + end - size) / 2
    new_start = min(max(centered_start, 0), board_size - size)
    return new_start, new_start + size
