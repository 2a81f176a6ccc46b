"""A review as plain text: the author's picture with its trouble marked, and then the findings."""

from collections.abc import Iterator
from typing import Any

from cluegrid._core.words import counted, listed
from cluegrid.nonogram import Ambiguous, Fix, Review, Undecided, Unique
from cluegrid.render._scenes.review import FIX_SIGNS, picture_under
from cluegrid.render._text.clues import color_sign
from cluegrid.render._text.grid import arranged
from cluegrid.topology._internal import board_of


def review_text(review: Review[Any]) -> str:
    notes = dict.fromkeys(review.stalled, "~") | dict.fromkeys(review.ambiguous, "?")
    signs = [
        (color_sign(color) if review.picture else "_") + notes.get(cell, " " if notes else "")
        for cell, color in picture_under(review).items()
    ]
    return "\n".join([arranged(review.puzzle.topology, signs), *_findings(review)])


def _findings(review: Review[Any]) -> Iterator[str]:
    def bound(name: str) -> str:
        return "at least " * (name in review.unproven)

    match review.verdict:
        case Unique():
            yield "It has one solution."
        case Ambiguous():
            cells = counted(len(review.ambiguous), "cell")
            yield f"It is ambiguous: its solutions differ in {bound('ambiguous')}{cells}, marked ?."
        case Undecided():
            yield "Whether it has one solution is not proven."
        case _:
            yield "It has no solution."
            return
    if review.stalled:
        signs = " or ".join(
            ["?"] * bool(review.ambiguous) + ["~"] * (review.stalled > review.ambiguous)
        )
        yield f"Line logic stalls at {counted(len(review.stalled), 'cell')}, marked {signs}."
        yield from _fixes(review)
    elif "stalled" not in review.unproven:
        yield "Line logic solves it."
    yield f"Its level is {bound('effort')}{review.level} of 5, for an effort of {review.effort}."
    if review.unproven:
        yield f"Time ran out before these were complete: {listed(review.unproven)}."


def _fixes(review: Review[Any]) -> Iterator[str]:
    if review.fixes:
        yield f"Any one of {counted(len(review.fixes), 'change')} helps. The best:"
    elif "fixes" not in review.unproven:
        yield "No change to a single cell was found to help."
    for fix in review.fixes[: len(FIX_SIGNS)]:
        outcome = f"stalls at {counted(fix.stalled, 'cell')}" if fix.stalled else "solves it"
        yield f"- {_change(review, fix)}, and line logic {outcome}."


def _change(review: Review[Any], fix: Fix[Any]) -> str:
    board = board_of(review.puzzle)
    cell = board.index(fix.cell)
    line = board.lines[board.lines_through(cell)[0]]
    where = f"cell {line.cells.index(cell) + 1} of {line}"
    if fix.color and len(review.puzzle.palette) > 2:
        return f"give colour {fix.color} to {where}"
    return f"{'fill' if fix.color else 'empty'} {where}"
