"""The illustrations of a nonogram's steps.

A step in one line has that line's ribbon, and a picture of the whole board. A step that needs
several lines has close-ups, and a contradiction also has a ribbon for each line that it visits.
"""

from collections.abc import Iterable, Mapping
from typing import Generic

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.words import counted
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Step, Tactic, Worksheet
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._geometry.plan import Bounds
from cluegrid.render._scenes.highlights import frame_cells, link_numbers
from cluegrid.render._scenes.nonogram import heavy_rules, puzzle_shapes
from cluegrid.render._scenes.nonogram_step import (
    changes_of,
    draw_conclusion,
    draw_step,
    draw_supposition,
)
from cluegrid.render._scenes.scene import RED, Scene, Shape
from cluegrid.render._walkthrough.close_up import CloseUp, marked_cell
from cluegrid.render._walkthrough.layers import Layers
from cluegrid.render._walkthrough.markup import (
    TAKEN_BACK,
    Illustration,
    elements,
    figure,
    interleaved,
    paragraph,
)
from cluegrid.render._walkthrough.ribbon import line_name, ribbon
from cluegrid.topology import Line


class NonogramWalkthrough(Generic[C]):
    """A nonogram that takes one step after another, and illustrates each step."""

    def __init__(self, start: Worksheet[C]) -> None:
        geometry = Geometry(start.puzzle)
        self._geometry = geometry
        self._marks = {cell: color for cell, color in start.items() if color is not None}
        marked_cells = interleaved(map(self._draw_cell, self._marks))
        drawing = [*puzzle_shapes(geometry, start.puzzle), *marked_cells]
        rules = heavy_rules(geometry, range(geometry.board.size))
        self._layers = Layers(Scene(geometry.width, geometry.height, drawing), rules)

    def add_step(self, step: Step[C]) -> Illustration:
        """Return the HTML that illustrates a step, and apply the step to the marks.

        Raise `InvalidPuzzleError` if it cannot follow the steps so far.
        """
        expect(step, Step, "each step")
        if not self._can_take(step):
            raise InvalidPuzzleError(f"this step does not go on from start: {step.explanation}")
        if step.line is not None:
            illustration = self._illustrate_line(step, step.line)
        elif step.breaks is not None:
            illustration = self._illustrate_contradiction(step, step.breaks)
        else:
            close_up = CloseUp(self._geometry, self._marks, changes_of(step))
            conclusion = draw_conclusion(self._geometry, step)
            illustration = Illustration("", close_up.figure(conclusion, "What the step changes."))
        self._apply(step)
        return illustration

    def whole_board(self, caption: str = "", highlights: Iterable[Shape] = ()) -> str:
        """Return an HTML figure of the board after the steps so far, with `highlights` on top."""
        bounds = Bounds(0, 0, self._geometry.width, self._geometry.height)
        return figure(bounds, self._layers.board() + elements(highlights), caption)

    def definitions(self) -> str:
        """Return the SVG elements to which the page's pictures of the whole board refer."""
        return self._layers.definitions()

    def outcome(self) -> str:
        """Return "Solved.", or a sentence that counts the cells which are still unmarked."""
        open_cells = self._geometry.board.size - len(self._marks)
        return f"The steps leave {counted(open_cells, 'cell')} open." if open_cells else "Solved."

    def _can_take(self, step: Step[C]) -> bool:
        """Return whether a step changes only unmarked cells, or a correction only marked ones."""
        changed = changes_of(step).keys()
        if step.tactic is Tactic.CORRECTION:
            return changed <= self._marks.keys()
        is_on_board = all(self._geometry.board.find(cell) is not None for cell in changed)
        return is_on_board and changed.isdisjoint(self._marks)

    def _apply(self, step: Step[C]) -> None:
        if step.tactic is Tactic.CORRECTION:
            changed = list(step.ruled_out)
            for cell in changed:
                del self._marks[cell]
        else:
            changed = list(step.forced)
            self._marks.update(step.forced)
        index = self._geometry.board.index
        self._layers.add_step({index(cell): self._draw_cell(cell) for cell in changed})

    def _draw_cell(self, cell: C) -> list[Shape]:
        return marked_cell(self._geometry, self._marks, cell)

    def _illustrate_line(self, step: Step[C], line: Line[C]) -> Illustration:
        tint = "wrong" if step.tactic is Tactic.CORRECTION else "decided"
        tints = dict.fromkeys(changes_of(step), tint)
        picture = self.whole_board(highlights=draw_step(self._geometry, step, "cells"))
        return Illustration(self._ribbon(line, step.forced, tints, step), picture)

    def _illustrate_contradiction(self, step: Step[C], broken_line: Line[C]) -> Illustration:
        geometry = self._geometry
        touched = [*step.supposed, *(cell for link in step.chain for cell in changes_of(link))]
        close_up = CloseUp(geometry, self._marks, touched)
        broken_cells = [cell for cell in broken_line.cells if cell in close_up.cells]
        supposition = [
            *draw_supposition(geometry, step, step.chain),
            *frame_cells(geometry, broken_cells, RED),
            *link_numbers(geometry, map(changes_of, step.chain)),
        ]
        broken = line_name(broken_line)
        caption = f"The supposition and what follows from it, until {broken} breaks."
        during = close_up.figure(supposition, caption)
        after = close_up.figure(draw_conclusion(geometry, step), TAKEN_BACK)
        return Illustration(self._chain(step, broken_line), during + after)

    def _chain(self, step: Step[C], broken_line: Line[C]) -> str:
        """Return the HTML for what a step supposes, what follows, and the line that breaks."""
        geometry = self._geometry
        colors = dict(step.supposed)
        tints = dict.fromkeys(step.supposed, "supposed")
        (supposed_cell,) = step.supposed
        first_line = geometry.board.line(geometry.lines_at[geometry.board.index(supposed_cell)][0])
        opening = paragraph("The supposition:") + self._ribbon(first_line, colors, tints, None)

        links = []
        for link in step.chain:
            colors.update(link.forced)
            tints = dict.fromkeys(changes_of(link), "follows") | tints
            line = "" if link.line is None else self._ribbon(link.line, colors, tints, link)
            links.append(f"<li>{paragraph(link.explanation)}{line}</li>")

        ending = paragraph(f"Now {line_name(broken_line)} breaks:")
        ending += self._ribbon(broken_line, colors, tints, step)
        return f'{opening}<ol>{"".join(links)}</ol><div class="broken">{ending}</div>'

    def _ribbon(
        self,
        line: Line[C],
        new_colors: Mapping[C, int],
        tints: Mapping[C, str],
        reason: Step[C] | None,
    ) -> str:
        """Return the HTML of one line: its name, its clue, and its cells with the marks so far.

        `new_colors` overrides the marks, and `tints` holds a CSS class for some cells. If `reason`
        is a step, its runs, its room and its evidence are highlighted.
        """
        colors = {cell: new_colors.get(cell, self._marks.get(cell)) for cell in line.cells}
        return ribbon(self._geometry, line, colors, tints, reason)
