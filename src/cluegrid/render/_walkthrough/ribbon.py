"""A nonogram's line as a *ribbon*: its clue, and its cells in a numbered list.

The list wraps like text, so a line of any length and any slant is legible on any screen. A cell's
CSS classes say how it looks, and the style sheet numbers the cells.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from cluegrid._core.cells import C
from cluegrid._core.words import xml_escaped
from cluegrid.nonogram import Step
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._scenes.highlights import (
    CONCLUSION_COLOR,
    FOCUS_COLOR,
    LINK_COLOR,
    REASON_COLOR,
    SUPPOSITION_COLOR,
)
from cluegrid.render._scenes.scene import RED, is_like_paper, text_color_on
from cluegrid.topology import Line

# The colours of the style sheet's variables, so that a ribbon matches the picture beside it.
_HIGHLIGHTS = {
    "focus": FOCUS_COLOR,
    "reason": REASON_COLOR,
    "decided": CONCLUSION_COLOR,
    "supposed": SUPPOSITION_COLOR,
    "follows": LINK_COLOR,
    "red": RED,
}


def ribbon_styles(palette: Sequence[str]) -> str:
    """Return the CSS that colours a line's cells and clue in a page of steps.

    It has a variable for each highlight, and a class for each colour of `palette` but the
    background: `c1`, `c2` and so on.
    """
    rules = [f":root {{ --{name}: {color}; }}" for name, color in _HIGHLIGHTS.items()]
    for color, paint in enumerate(palette[1:], start=1):
        rules.append(f".c{color} {{ --paint: {paint}; --ink: {text_color_on(paint)}; }}")
        if is_like_paper(paint):  # without a square inside, the cell would look unmarked
            rules.append(f"li.c{color} {{ outline: 1px solid; outline-offset: -7px; }}")
    return "\n".join(rules)


def ribbon(
    geometry: Geometry[C],
    line: Line[C],
    colors: Mapping[C, int | None],
    tints: Mapping[C, str],
    reason: Step[C] | None,
) -> str:
    """Return the HTML of a nonogram's line: its name, its clue, and a list item for each cell.

    Args:
        geometry: The geometry of the puzzle.
        line: The line to show.
        colors: The colour of each cell that shows one.
        tints: The CSS class of each cell that is tinted.
        reason: The step whose runs, room and evidence lie in this line, or None to show no reason.
    """
    classes: defaultdict[C, list[str]] = defaultdict(list)
    for cell in line.cells:
        color = colors.get(cell)
        if color is not None:
            classes[cell].append(f"c{color}")
        if cell in tints:
            classes[cell].append(tints[cell])
    if reason is not None:
        for cell in reason.room:
            classes[cell].append("room")
        for cell in reason.evidence:
            classes[cell].append("dot")

    name = xml_escaped(line_name(line))
    clue = _clue(geometry, line, reason.runs if reason else ())
    # HTML lets a list's items go without end tags, which here saves a third of the text.
    cells = "".join(f"<li{_class_attribute(classes[cell])}>" for cell in line.cells)
    return f'<div class="ribbon"><p><span>{name}</span>{clue}</p><ol>{cells}</ol></div>'


def line_name(line: Line[C]) -> str:
    """Return a line's name, such as "row 3", counted from 1."""
    return f"{line.axis} {line.index + 1}"


def _clue(geometry: Geometry[C], line: Line[C], framed_runs: Sequence[int]) -> str:
    puzzle = geometry.puzzle
    is_colored = len(puzzle.palette) > 2
    numbers = []
    for place, run in enumerate(puzzle.clues[geometry.board.place_of(line)]):
        classes = []
        if is_colored:
            classes.append(f"c{run.color}")
        if place in framed_runs:
            classes.append("run")
        numbers.append(f"<b{_class_attribute(classes)}>{run.length}</b>")
    return "".join(numbers) or "<b>0</b>"


def _class_attribute(classes: Sequence[str]) -> str:
    return f' class="{" ".join(classes)}"' if classes else ""
