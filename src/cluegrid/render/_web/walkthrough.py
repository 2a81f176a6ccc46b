"""A solve as a web page, with a picture for each step.

Hundreds of whole boards would make a page of many megabytes. So the blank puzzle is one image that
all the pictures share, and the marks are gathered into shared layers, a path to each colour.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from string import Template
from typing import Any, Generic
from urllib.parse import quote

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.words import counted, xml_escaped
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Puzzle, Step, Tactic, View, Worksheet
from cluegrid.nonogram._internal import EMPTY
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._scenes.scene import Label, legible_on
from cluegrid.render._svg import coordinates, element, svg, units

_STEPS_PER_LAYER = 12
_CROSS = 0.12  # from a cell's middle to the end of an arm
_PIXELS_PER_CELL, _MOST_PIXELS = 30, 800


def steps_html(start: Puzzle[C] | View[C] | Worksheet[C], steps: Iterable[Step[C]], /) -> str:
    """Return a self-contained web page that shows each step beside a picture of the board.

    Args:
        start: What `nonogram.steps` was given.
        steps: What it yielded, or the first of them.

    Raises:
        InvalidPuzzleError: The topology has no outlines, or a step does not go on from `start`.
    """
    if isinstance(start, Worksheet | View):
        puzzle, shown = start.puzzle, start.items()
        marks = {
            cell: mark if isinstance(mark, int) else mark.color
            for cell, mark in shown
            if mark is not None
        }
    elif isinstance(start, Puzzle):
        puzzle, marks = start, dict(start.givens)
    else:
        raise TypeError(f"start must be a Puzzle, View or Worksheet, not a {type(start).__name__}")
    board = _Board(puzzle, marks)
    items = [board.item(step) for step in steps]
    left = board.geometry.board.size - len(board.marks)
    ending = f"The steps leave {counted(left, 'cell')} open." if left else "Solved."
    credits = filter(None, map(puzzle.metadata.get, ("author", "copyright", "license")))
    template = files(__package__).joinpath("walkthrough.html").read_text("utf-8")
    return Template(template).substitute(
        title=xml_escaped(puzzle.metadata.get("title") or "A nonogram"),
        credits=xml_escaped(" · ".join(credits)),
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
        self.marks |= step.forced
        self._loose |= step.forced
        picture = self.picture(self._highlights(step))
        if step.tactic is Tactic.CORRECTION:  # always the first, so its marks are still loose
            for cell in step.ruled_out:
                del self.marks[cell], self._loose[cell]
        self._steps += 1
        if not self._steps % _STEPS_PER_LAYER:
            self.shared.append(f'<g id="layer{len(self.shared)}">{self._paths(self._loose)}</g>')
            self._loose = {}
        chain = "".join(f"<li>{xml_escaped(each.explanation)}</li>" for each in step.because)
        return (
            f"<li><div><h2>{step.tactic.replace('_', ' ').capitalize()}</h2>"
            f"<p>{xml_escaped(step.explanation)}</p>"
            f"{f'<ol>{chain}</ol>' if chain else ''}</div>{picture}</li>"
        )

    def _follows(self, step: Step[C]) -> bool:
        if step.tactic is Tactic.CORRECTION:
            return not self._steps and step.ruled_out.keys() <= self.marks.keys()
        changed = {*step.forced, *step.ruled_out}
        return changed <= self._cells and self.marks.keys().isdisjoint(changed)

    def picture(self, highlights: Iterable[str] = ()) -> str:
        layers = "".join(f'<use href="#layer{layer}"/>' for layer in range(len(self.shared)))
        drawing = layers + self._paths(self._loose) + "".join(highlights)
        return '<svg viewBox="0 0 {} {}" aria-hidden="true">{}</svg>'.format(*self._size, drawing)

    def _highlights(self, step: Step[C]) -> Iterator[str]:
        if step.line is not None:
            strip = self.geometry.strips[self.geometry.board.place_of(step.line)]
            outlines = [strip.outline(), *map(self._outline, step.line.cells)]
            yield f'<path class="line" d="{"".join(map(_closed, outlines))}"/>'
            for position, cell in enumerate(step.line.cells, start=1):
                yield self._label(cell, position, self.marks.get(cell, EMPTY))
        for number, each in enumerate(step.because, start=1):
            yield f'<g class="supposed">{self._paths(each.forced)}</g>'
            yield from (self._label(cell, number, color) for cell, color in each.forced.items())
        changed = map(self._outline, [*step.forced, *step.ruled_out])
        yield f'<path class="changed" d="{"".join(map(_closed, changed))}"/>'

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
        return element(Label(str(number), (x - 0.2, y - 0.27), ink, 0.36, bold=False))


def _closed(outline: Iterable[tuple[float, float]]) -> str:
    return f"M{' '.join(map(coordinates, outline))}Z"


def _key(puzzle: Puzzle[Any]) -> Iterator[str]:
    for color, look in enumerate(puzzle.palette if len(puzzle.palette) > 2 else ()):
        if color != EMPTY:
            yield f'<span><i style="background: {look}"></i> colour {color}</span> '
