"""What `e` says: the next step that decides a cell, and the steps that it rests on.

In a colour puzzle, the first steps may only take colours from cells, which a board cannot show.
So the advice looks past them, and gives those that bear on its line as its reasons.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cluegrid import nonogram
from cluegrid._cli.options import Cell
from cluegrid.nonogram import Step, Tactic, View, Worksheet


class Remark(NamedTuple):
    """A sentence of the advice, and what to show with it."""

    text: str
    step: Step[Cell]
    # Within a contradiction: the supposed cell, with None, and the colours that have followed.
    supposed: Mapping[Cell, int | None]


def advice(position: View[Cell] | Worksheet[Cell], timeout: float) -> list[Remark]:
    """Return the move and then its reasons in order, or nothing if only choices are left."""
    earlier: list[Step[Cell]] = []
    for step in nonogram.steps(position, timeout=timeout):
        if step.forced or step.tactic is Tactic.CORRECTION:
            move, *chain = _remarks(step)
            reasons = (remark for each in _needed(step, earlier) for remark in _remarks(each))
            return [move, *reasons, *chain]
        earlier.append(step)
    return []


def is_followed(step: Step[Cell], color_of: Callable[[Cell], int | None]) -> bool:
    if step.tactic is Tactic.CORRECTION:
        return all(color_of(cell) not in wrong for cell, wrong in step.ruled_out.items())
    return all(color_of(cell) == color for cell, color in step.forced.items())


def _needed(step: Step[Cell], earlier: Sequence[Step[Cell]]) -> list[Step[Cell]]:
    """Walk back, and keep each step that narrowed a cell which a kept step reads."""
    kept: list[Step[Cell]] = []
    read: set[Cell] = set()
    waiting = list(earlier)
    while step.line:
        read.update(step.line.cells)
        while waiting and read.isdisjoint(waiting[-1].ruled_out):
            waiting.pop()
        if not waiting:
            break
        step = waiting.pop()
        kept.append(step)
    return waiting + kept[::-1]  # a step with no line may have read any cell


def _remarks(step: Step[Cell]) -> Iterator[Remark]:
    yield Remark(step.explanation, step, {})
    supposed: dict[Cell, int | None] = dict.fromkeys([*step.forced, *step.ruled_out])
    for link in step.because:
        supposed = {**link.forced, **supposed}
        yield Remark(f"Under that supposition: {link.explanation}", link, supposed)
