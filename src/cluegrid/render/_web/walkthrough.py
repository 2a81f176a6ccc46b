"""A nonogram's solve as a web page, with a picture for each step.

Hundreds of whole boards would make a page of many megabytes. So the pictures share *layers*: the
first layer is the blank puzzle, and each later layer holds the marks of a dozen steps, as one path
for each colour. A picture refers to the layers so far, and itself draws only the newer marks.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from string import Template
from typing import Any, Generic, cast
from urllib.parse import quote

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.words import counted, xml_escaped
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Position, Puzzle, Step, Tactic, Worksheet
from cluegrid.nonogram._internal import EMPTY
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._scenes.credits import credit_line
from cluegrid.render._scenes.nonogram import CROSS_REACH
from cluegrid.render._scenes.scene import INK, RED, Label, Shape, Stroke, text_color_on
from cluegrid.render._scenes.step import (
    CONCLUSION_COLOR,
    LINE_COLOR,
    LINK_COLOR,
    REASON_COLOR,
    SUPPOSITION_COLOR,
    Stage,
    draw_step,
)
from cluegrid.render._svg import coordinates, element, svg, units
from cluegrid.render._web.game import read_asset

_STEPS_PER_LAYER = 12
_PIXELS_PER_CELL = 30
_MOST_PIXELS = 800  # across a picture
# A cell's number is small and lies in a corner, so that a cross in the cell stays in sight.
_CELL_NUMBER_OFFSET = (-0.27, -0.31)
_CELL_NUMBER_SIZE = 0.28
_LEGEND = {
    "the line to look at": LINE_COLOR,
    "its runs, their room, and dots on the marks that matter": REASON_COLOR,
    "what the step decides": CONCLUSION_COLOR,
    "a supposition": SUPPOSITION_COLOR,
    "what follows from it, numbered": LINK_COLOR,
    "the line that breaks": RED,
}


def steps_html(start: Position[C], steps: Iterable[Step[C]], /) -> str:
    """Make a self-contained web page that explains each step of a nonogram, with a picture.

    >>> from cluegrid import Picture, nonogram
    >>> puzzle = Puzzle.from_picture(Picture.from_rows(["##", "#."]))
    >>> page = steps_html(puzzle, nonogram.steps(puzzle))
    >>> "<p>Solved.</p>" in page
    True

    Args:
        start: The puzzle, game, view or worksheet that was passed to `nonogram.steps`.
        steps: The steps that `nonogram.steps(start)` yields, in order. They may stop early.

    Returns:
        The page as an HTML document that loads no other file.

    Raises:
        BudgetExceededError: `steps` is still being computed, and its `timeout` ran out.
        InvalidPuzzleError: A step does not follow from `start` and the steps before it. Or the
            topology has no outlines, or a clue has no place that is clear of the cells and of the
            other clues.
    """
    sheet = Worksheet.of(start)
    puzzle = sheet.puzzle
    marks = {cell: color for cell, color in sheet.items() if color is not None}
    walkthrough = _Walkthrough(puzzle, marks)
    items = [walkthrough.add_step(step) for step in steps]

    open_cells = walkthrough.geometry.board.size - len(walkthrough.marks)
    ending = f"The steps leave {counted(open_cells, 'cell')} open." if open_cells else "Solved."
    return Template(read_asset("walkthrough.html")).substitute(
        title=xml_escaped(puzzle.metadata.get("title") or "A nonogram"),
        credits=xml_escaped(credit_line(puzzle.metadata, before_author="")),
        legend="".join(_swatch(color, meaning) for meaning, color in _LEGEND.items()),
        key=_palette_key(puzzle),
        pixels=min(round(walkthrough.geometry.width * _PIXELS_PER_CELL), _MOST_PIXELS),
        ending=f"<p>{ending}</p>{walkthrough.picture()}",
        layers="\n".join(walkthrough.layers),
        steps="\n".join(items),
    )


class _Walkthrough(Generic[C]):
    """A board that takes one step after another, and draws itself as SVG on the way.

    Attributes:
        marks: The colour of each cell that is marked so far.
        layers: The SVG element of each layer so far.
    """

    def __init__(self, puzzle: Puzzle[C], marks: Mapping[C, int]) -> None:
        self.geometry = Geometry(puzzle)
        self.marks = dict(marks)
        self._palette = puzzle.palette
        self._cells = frozenset(puzzle.topology.cells())
        self._width = units(self.geometry.width)
        self._height = units(self.geometry.height)
        self._new_marks = dict(marks)  # the marks that are in no layer yet
        self._step_count = 0
        blank_puzzle = f"data:image/svg+xml,{quote(svg(puzzle), safe=' =:/,')}"
        size = f'width="{self._width}" height="{self._height}"'
        self.layers = [f'<image id="layer0" {size} href="{blank_puzzle}"/>']

    def add_step(self, step: Step[C]) -> str:
        """Draw a step and then apply it to the marks. Return its item in the page's list."""
        expect(step, Step, "each step")
        if not self._can_take(step):
            raise InvalidPuzzleError(f"this step does not go on from start: {step.explanation}")
        stages: list[Stage] = ["cells"] if step.breaks is None else ["reason", "cells"]
        pictures = "".join(self.picture(self._highlights(step, stage)) for stage in stages)
        self._apply(step)
        return f"<li><div>{_explanation(step)}</div><figure>{pictures}</figure></li>"

    def picture(self, highlights: Iterable[str] = ()) -> str:
        """Draw the board as it is, with some more SVG elements on top."""
        layers = "".join(f'<use href="#layer{layer}"/>' for layer in range(len(self.layers)))
        content = layers + self._draw_marks(self._new_marks) + "".join(highlights)
        return f'<svg viewBox="0 0 {self._width} {self._height}" aria-hidden="true">{content}</svg>'

    def _can_take(self, step: Step[C]) -> bool:
        """Return whether a step can come next, judging by the cells that it changes."""
        if step.tactic is Tactic.CORRECTION:
            return self._step_count == 0 and step.ruled_out.keys() <= self.marks.keys()
        changed = {*step.forced, *step.ruled_out}
        return changed <= self._cells and self.marks.keys().isdisjoint(changed)

    def _apply(self, step: Step[C]) -> None:
        self.marks |= step.forced
        self._new_marks |= step.forced
        if step.tactic is Tactic.CORRECTION:
            # A correction is always the first step, so the marks that it removes are in no layer.
            for cell in step.ruled_out:
                del self.marks[cell]
                del self._new_marks[cell]
        self._step_count += 1
        if self._step_count % _STEPS_PER_LAYER == 0:
            paths = self._draw_marks(self._new_marks)
            self.layers.append(f'<g id="layer{len(self.layers)}">{paths}</g>')
            self._new_marks = {}

    def _highlights(self, step: Step[C], stage: Stage) -> Iterator[str]:
        """Yield the elements that show a step, and that number the cells along its line."""
        yield from _compact_elements(draw_step(self.geometry, step, stage))
        if step.line is not None:
            for number, cell in enumerate(step.line.cells, start=1):
                yield self._draw_cell_number(cell, number)

    def _draw_marks(self, marks: Mapping[C, int]) -> str:
        """Draw marks with one path for each colour."""
        paths: defaultdict[int, str] = defaultdict(str)
        for cell, color in marks.items():
            paths[color] += self._cross_path(cell) if color == EMPTY else self._outline_path(cell)
        elements = []
        for color, path in paths.items():
            if color == EMPTY:
                elements.append(f'<path class="cross" d="{path}"/>')
            else:
                elements.append(f'<path class="fill" fill="{self._palette[color]}" d="{path}"/>')
        return "".join(elements)

    def _outline_path(self, cell: C) -> str:
        corners = " ".join(map(coordinates, self.geometry.outline_of(cell)))
        return f"M{corners}Z"

    def _cross_path(self, cell: C) -> str:
        x, y = self.geometry.middle_of(cell)
        top_left = coordinates((x - CROSS_REACH, y - CROSS_REACH))
        size = 2 * units(CROSS_REACH)
        return f"M{top_left}l{size},{size}m0,-{size}l-{size},{size}"

    def _draw_cell_number(self, cell: C, number: int) -> str:
        x, y = self.geometry.middle_of(cell)
        dx, dy = _CELL_NUMBER_OFFSET
        color = self.marks.get(cell, EMPTY)
        ink = INK if color == EMPTY else text_color_on(self._palette[color])
        return element(Label(str(number), (x + dx, y + dy), ink, _CELL_NUMBER_SIZE, bold=False))


def _explanation(step: Step[Any]) -> str:
    """Return the HTML for a step's tactic and explanation, and for the steps that it rests on."""
    tactic = step.tactic.replace("_", " ").capitalize()
    markup = f"<h2>{tactic}</h2><p>{xml_escaped(step.explanation)}</p>"
    reasons = (*step.premises, *step.chain)
    if reasons:
        items = "".join(f"<li>{xml_escaped(reason.explanation)}</li>" for reason in reasons)
        markup += f"<ol>{items}</ol>"
    return markup


def _palette_key(puzzle: Puzzle[Any]) -> str:
    """Return the HTML that numbers a puzzle's colours. A puzzle with one colour needs no key."""
    paints = puzzle.palette[1:]
    if len(paints) < 2:
        return ""
    return "".join(
        _swatch(paint, f"colour {number}") for number, paint in enumerate(paints, start=1)
    )


def _swatch(color: str, meaning: str) -> str:
    return f'<span><i style="background: {color}"></i> {meaning}</span> '


def _compact_elements(shapes: Iterable[Shape]) -> Iterator[str]:
    """Yield SVG elements for shapes, with the dozens of strokes of a frame joined in one path."""
    for pen, group in groupby(shapes, key=_pen):
        if pen is None:
            yield from map(element, group)
            continue
        color, width = pen
        strokes = cast("Iterable[Stroke]", group)
        path = "".join(
            f"M{coordinates(stroke.start)} {coordinates(stroke.end)}" for stroke in strokes
        )
        yield f'<path stroke="{color}" stroke-width="{width}" d="{path}"/>'


def _pen(shape: Shape) -> tuple[str, int] | None:
    """Return the colour and the width of a stroke, or None for any other shape."""
    return (shape.color, units(shape.width)) if isinstance(shape, Stroke) else None
