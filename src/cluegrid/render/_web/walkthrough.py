"""A solve as a web page, with a picture for each step.

Hundreds of whole boards would make a page of many megabytes. So the blank puzzle is one image that
all the pictures share, and the marks are gathered into shared layers, a path to each colour.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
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
from cluegrid.render._scenes import step as drawing
from cluegrid.render._scenes.scene import RED, Label, Shape, Stroke, legible_on
from cluegrid.render._svg import coordinates, element, svg, units

_STEPS_PER_LAYER = 12
_CROSS = 0.12  # from a cell's middle to the end of an arm
_PIXELS_PER_CELL, _MOST_PIXELS = 30, 800
_LEGEND = {
    "the line to look at": drawing.LINE,
    "its runs, their room, and dots on the marks that matter": drawing.REASON,
    "what the step decides": drawing.CONCLUDED,
    "a supposition": drawing.SUPPOSED,
    "what follows from it, numbered": drawing.FOLLOWING,
    "the line that breaks": RED,
}


def steps_html(start: Position[C], steps: Iterable[Step[C]], /) -> str:
    """Return a self-contained web page that shows each step beside a picture of the board.

    Args:
        start: What `nonogram.steps` was given.
        steps: What it yielded, or the first of them.

    Raises:
        InvalidPuzzleError: The topology has no outlines, or a step does not go on from `start`.
    """
    sheet = Worksheet.of(start)
    puzzle, marks = sheet.puzzle, {cell: own for cell, own in sheet.items() if own is not None}
    board = _Board(puzzle, marks)
    items = [board.item(step) for step in steps]
    left = board.geometry.board.size - len(board.marks)
    ending = f"The steps leave {counted(left, 'cell')} open." if left else "Solved."
    credits = filter(None, map(puzzle.metadata.get, ("author", "copyright", "license")))
    template = files(__package__).joinpath("walkthrough.html").read_text("utf-8")
    return Template(template).substitute(
        title=xml_escaped(puzzle.metadata.get("title") or "A nonogram"),
        credits=xml_escaped(" · ".join(credits)),
        legend="".join(_swatch(look, meaning) for meaning, look in _LEGEND.items()),
        key="".join(_key(puzzle)),
        pixels=min(round(board.geometry.width * _PIXELS_PER_CELL), _MOST_PIXELS),
        ending=f"<p>{ending}</p>{board.picture()}",
        shared="\n".join(board.shared),
        steps="\n".join(items),
    )


class _Board(Generic[C]):
    """The marks so far, as SVG."""

    def __init__(self, puzzle: Puzzle[C], marks: Mapping[C, int]) -> None:
        self.geometry, self.marks, self._palette = Geometry(puzzle), dict(marks), puzzle.palette
        self._cells = frozenset(puzzle.topology.cells())
        self._size = units(self.geometry.width), units(self.geometry.height)
        blank = f"data:image/svg+xml,{quote(svg(puzzle), safe=' =:/,')}"
        self.shared = [
            '<image id="layer0" width="{}" height="{}" href="{}"/>'.format(*self._size, blank)
        ]
        self._loose, self._steps = dict(marks), 0  # the marks that are in no layer yet

    def item(self, step: Step[C]) -> str:
        """Take a step, and return it as an item of the list."""
        expect(step, Step, "each step")
        if not self._follows(step):
            raise InvalidPuzzleError(f"this step does not go on from start: {step.explanation}")
        stages: list[drawing.Stage] = ["reason", "cells"] if step.breaks else ["cells"]
        pictures = "".join(self.picture(self._highlights(step, stage)) for stage in stages)
        self.marks |= step.forced
        self._loose |= step.forced
        if step.tactic is Tactic.CORRECTION:  # always the first, so its marks are still loose
            for cell in step.ruled_out:
                del self.marks[cell], self._loose[cell]
        self._steps += 1
        if not self._steps % _STEPS_PER_LAYER:
            self.shared.append(f'<g id="layer{len(self.shared)}">{self._paths(self._loose)}</g>')
            self._loose = {}
        reasons = (*step.premises, *step.because)
        chain = "".join(f"<li>{xml_escaped(each.explanation)}</li>" for each in reasons)
        return (
            f"<li><div><h2>{step.tactic.replace('_', ' ').capitalize()}</h2>"
            f"<p>{xml_escaped(step.explanation)}</p>"
            f"{f'<ol>{chain}</ol>' if chain else ''}</div><figure>{pictures}</figure></li>"
        )

    def _follows(self, step: Step[C]) -> bool:
        if step.tactic is Tactic.CORRECTION:
            return not self._steps and step.ruled_out.keys() <= self.marks.keys()
        changed = {*step.forced, *step.ruled_out}
        return changed <= self._cells and self.marks.keys().isdisjoint(changed)

    def picture(self, highlights: Iterable[str] = ()) -> str:
        layers = "".join(f'<use href="#layer{layer}"/>' for layer in range(len(self.shared)))
        whole = layers + self._paths(self._loose) + "".join(highlights)
        return '<svg viewBox="0 0 {} {}" aria-hidden="true">{}</svg>'.format(*self._size, whole)

    def _highlights(self, step: Step[C], stage: drawing.Stage) -> Iterator[str]:
        yield from _elements(drawing.shapes_of(self.geometry, step, stage))
        for position, cell in enumerate(step.line.cells if step.line else (), start=1):
            yield self._label(cell, position, self.marks.get(cell, EMPTY))

    def _paths(self, marks: Mapping[C, int]) -> str:
        drawn: defaultdict[int, str] = defaultdict(str)
        for cell, color in marks.items():
            drawn[color] += _closed(self._outline(cell)) if color != EMPTY else self._cross(cell)
        return "".join(
            f'<path class="fill" fill="{self._palette[color]}" d="{path}"/>'
            if color != EMPTY
            else f'<path class="cross" d="{path}"/>'
            for color, path in drawn.items()
        )

    def _outline(self, cell: C) -> Iterable[tuple[float, float]]:
        return self.geometry.plan.outlines[self.geometry.board.index(cell)]

    def _cross(self, cell: C) -> str:
        x, y = self.geometry.plan.middle(self.geometry.board.index(cell))
        arm = 2 * units(_CROSS)
        return f"M{coordinates((x - _CROSS, y - _CROSS))}l{arm},{arm}m0,-{arm}l-{arm},{arm}"

    def _label(self, cell: C, number: int, color: int) -> str:
        """Write small, and in a corner, so that a cross stays in sight."""
        x, y = self.geometry.plan.middle(self.geometry.board.index(cell))
        ink = legible_on(self._palette[color]) if color != EMPTY else legible_on("#ffffff")
        return element(Label(str(number), (x - 0.27, y - 0.31), ink, 0.28, bold=False))


def _closed(outline: Iterable[tuple[float, float]]) -> str:
    return f"M{' '.join(map(coordinates, outline))}Z"


def _key(puzzle: Puzzle[Any]) -> Iterator[str]:
    for color, look in enumerate(puzzle.palette if len(puzzle.palette) > 2 else ()):
        if color != EMPTY:
            yield _swatch(look, f"colour {color}")


def _swatch(look: str, meaning: str) -> str:
    return f'<span><i style="background: {look}"></i> {meaning}</span> '


def _elements(shapes: Iterable[Shape]) -> Iterator[str]:
    """Join the strokes of one look into a path, as a frame has dozens."""

    def look(shape: Shape) -> tuple[str, int] | None:
        return (shape.color, units(shape.width)) if isinstance(shape, Stroke) else None

    for pen, alike in groupby(shapes, look):
        if pen is None:
            yield from map(element, alike)
        else:
            strokes = cast("Iterable[Stroke]", alike)
            path = "".join(f"M{coordinates(one.start)} {coordinates(one.end)}" for one in strokes)
            yield '<path stroke="{}" stroke-width="{}" d="{}"/>'.format(*pen, path)
