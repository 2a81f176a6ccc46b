"""One step of a solve, and the tactics that a step may use."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Generic

import attrs

from cluegrid._core.cells import C, FrozenByCell
from cluegrid._core.words import member_repr
from cluegrid.topology import Line

_NO_CELLS: Mapping[Any, int] = FrozenByCell({})


class Tactic(StrEnum):
    """The way in which a step decides its cells. The tactics are in order from the easiest to see.

    A *block* is a stretch of cells that are known to be filled in one colour.

    Attributes:
        EMPTY_LINE: The clue has no runs, so the line is empty.
        FULL_LINE: The runs need all the room that the line has.
        FINISHED_LINE: Every run is already filled in, or every run of one colour is.
        CAP: A block is a whole run, so the cells beside the block are not part of that run.
        OVERLAP: A run covers some cells however far it slides.
        SMALL_GAP: A gap between crosses is too small for the runs that could reach it.
        JOIN: Two blocks belong to the same run.
        SPLIT: Filling the cell between two blocks would make a run that is too long.
        GLUE: A block lies so near an end or a cross that its run must extend the other way.
        OUT_OF_REACH: No run can reach some cells.
        PLACEMENTS: All the ways to lay the clue in its line agree on some cells. This is the last
            resort within a line.
        CONTRADICTION: Supposing a colour for one cell leads to a line whose clue cannot be met.
        SEARCH: Only a search through the possibilities shows that a cell cannot have a colour.
        CORRECTION: No solution fits the player's marks, so some marks must be taken back.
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
    """One deduction, which follows from the clues and from the steps before it.

    `hint` and `steps` return steps. A step holds its reason as data too, so that a game can draw
    the reason or translate it. The manual's page "Nonogram hints and levels" says what `runs` and
    `room` hold for each tactic.

    Attributes:
        tactic: The way in which the step decides its cells.
        line: The line to look at, or None if the step needs several lines. In a `CORRECTION`, a
            line that has a wrong mark.
        forced: The colour of each cell that the step decides, with 0 for empty.
        ruled_out: In a colour puzzle, the colours that the step excludes for each cell that stays
            undecided. In a `CORRECTION`, the marks to take back, each with its wrong colour.
        chain: In a `CONTRADICTION`, the steps that lead from the supposition to the line that
            breaks. These steps are true only under the supposition.
        explanation: The reason and then the conclusion, in English. The text counts lines, and the
            cells along a line, from 1.
        reason: The explanation without its conclusion, for giving a hint in stages.
        runs: The runs that the reason refers to, by their positions in the line's clue, from 0.
        room: The cells that the reason refers to, in line order: where a run can lie, a gap, or a
            block of filled cells.
        anchors: What the player must see first. Each anchor is a pair: the cells of a filled block,
            and the only runs that can cover that block.
        evidence: The known cells that the step relies on. These cells and the clue are enough to
            force the conclusion. In a colour puzzle, the evidence may include an undecided cell for
            which some colours are ruled out. In a `CORRECTION`, the marks of `line` if they break
            its clue, and otherwise no cells.
        supposed: In a `CONTRADICTION`, the cell that is tried, with its supposed colour. Otherwise
            the mapping is empty.
        breaks: In a `CONTRADICTION`, the line whose clue cannot be met; `runs`, `room` and
            `anchors` then say why. Otherwise None.
        premises: In a hint, the earlier steps that the hint relies on and that the board does not
            show, in order.
        rivals: The runs that would spoil the reason if they could lie in `room`: the longer runs in
            a `CAP`, the long enough runs in a `SPLIT`, and the short enough runs in a `SMALL_GAP`.
            Each rival is a triple: its position in the clue, and the first and the last cell that
            it can reach.
    """

    tactic: Tactic
    line: Line[C] | None
    forced: Mapping[C, int]
    ruled_out: Mapping[C, frozenset[int]]
    chain: "tuple[Step[C], ...]" = ()
    explanation: str = ""
    reason: str = ""
    runs: tuple[int, ...] = ()
    room: tuple[C, ...] = ()
    anchors: tuple[tuple[tuple[C, ...], tuple[int, ...]], ...] = ()
    evidence: frozenset[C] = frozenset()
    supposed: Mapping[C, int] = _NO_CELLS
    breaks: Line[C] | None = None
    premises: "tuple[Step[C], ...]" = ()
    rivals: tuple[tuple[int, C, C], ...] = ()
