"""One step of a solve, and the tactics that a step may use."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Generic

import attrs

from cluegrid._core.cells import C, FrozenByCell
from cluegrid._core.words import member_repr
from cluegrid.topology import Line

_NOTHING: Mapping[Any, int] = FrozenByCell({})


class Tactic(StrEnum):
    """How a step finds its cells, from the easiest to see.

    A *block* is a stretch of cells that are known to be filled in one colour.

    Attributes:
        EMPTY_LINE: The clue has no runs.
        FULL_LINE: The runs need all the room that the line has.
        FINISHED_LINE: Every run is there, or every run of a colour.
        CAP: A block is a whole run, so the cells beside it are not part of it.
        OVERLAP: A run covers some cells however far it slides.
        SMALL_GAP: A gap between crosses is too small for the runs that could get there.
        JOIN: Two blocks belong to the same run.
        SPLIT: Filling the cell between two blocks would make them too long.
        GLUE: A block lies so near an end or a cross that its run must go on the other way.
        OUT_OF_REACH: No run can get to some cells.
        PLACEMENTS: Every way to lay the clue agrees. This is the last resort within a line.
        CONTRADICTION: Supposing a cell's colour leads to a line whose clue cannot be met.
        SEARCH: Only trying the possibilities shows it.
        CORRECTION: No solution fits the player's marks, so some must be taken back.
    """

    EMPTY_LINE = "empty_line"
    FULL_LINE = "full_line"
    FINISHED_LINE = "finished_line"
    CAP = "cap"
    OVERLAP = "overlap"
    SMALL_GAP = "small_gap"
    JOIN = "join"
    SPLIT = "split"
    GLUE = "glue"
    OUT_OF_REACH = "out_of_reach"
    PLACEMENTS = "placements"
    CONTRADICTION = "contradiction"
    SEARCH = "search"
    CORRECTION = "correction"

    __repr__ = member_repr


@attrs.frozen
class Step(Generic[C]):
    """Something that follows from the clues and from the steps before it.

    Its reason is data, so that a game can draw it or tell it in any language. The
    [guide](../hints.md#reasons-as-data) says what `runs` and `room` are for each tactic.

    Attributes:
        tactic: How it follows.
        line: The line to look at, or None if it takes several.
        forced: The colour of each cell that the step decides, 0 for empty.
        ruled_out: In a colour puzzle, the colours that the step takes from each cell that it leaves
            open. In a `CORRECTION`, the marks to take back, each with its wrong colour.
        because: In a `CONTRADICTION`, the steps from the supposition to the line that breaks.
            They hold only under that supposition.
        explanation: The reason and then the conclusion, in English. It counts lines, and the cells
            along a line, from 1.
        reason: The explanation without its conclusion, for a hint in stages.
        runs: The runs that it speaks of, by their places in the line's clue.
        room: The cells that it speaks of, in line order: where a run can lie, a gap, or a block.
        anchors: What the player must see first: each a block's cells, and the only runs that can
            cover them.
        evidence: The known cells that it reads. With the clue, they alone force the conclusion. In
            colour that may take a cell of which only some colours are ruled out.
        supposed: In a `CONTRADICTION`, the cell with the colour that is tried.
        breaks: In a `CONTRADICTION`, the line that fails. `runs`, `room` and `anchors` say why.
        premises: In a hint, the steps that it rests on and that the board does not show, in order.
    """

    tactic: Tactic
    line: Line[C] | None
    forced: Mapping[C, int]
    ruled_out: Mapping[C, frozenset[int]]
    because: "tuple[Step[C], ...]" = ()
    explanation: str = ""
    reason: str = ""
    runs: tuple[int, ...] = ()
    room: tuple[C, ...] = ()
    anchors: tuple[tuple[tuple[C, ...], tuple[int, ...]], ...] = ()
    evidence: frozenset[C] = frozenset()
    supposed: Mapping[C, int] = _NOTHING
    breaks: Line[C] | None = None
    premises: "tuple[Step[C], ...]" = ()
