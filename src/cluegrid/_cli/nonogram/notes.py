"""The text below the board: a message, or a hint that the player reads one remark at a time."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cluegrid import Status
from cluegrid._cli.arguments import Cell
from cluegrid._cli.nonogram.session import Session
from cluegrid.nonogram import Step, Worksheet
from cluegrid.topology import Line

_HOW_TO_READ_CLUES = ("Point at a cell to read its clues.", "+ and - zoom. The wheel scrolls.")


class Remark(NamedTuple):
    """One sentence of a hint, with the arguments for which `render.step_shapes` illustrates it."""

    text: str
    step: Step[Cell]
    stage: Literal["line", "reason", "cells"] = "cells"
    links: int | None = None


def _remarks(step: Step[Cell]) -> Iterator[Remark]:
    """Yield the sentences of a hint, in the order in which the player is to read them.

    They give its line, its reason, what follows from a supposition, its conclusion, and at last its
    premises. A part that the hint lacks is left out.
    """
    if step.line:
        yield Remark(f"Look at {step.line.axis} {step.line.index + 1}.", step, stage="line")
    yield Remark(step.reason, step, stage="reason")
    for number, consequence in enumerate(step.chain, start=1):
        text = f"Under that supposition: {consequence.explanation}"
        yield Remark(text, step, stage="reason", links=number)
    yield Remark(step.explanation, step)
    for premise in step.premises:
        yield Remark(f"Why: {premise.explanation}", premise)


class Notes:
    """The text below the board of one game.

    Attributes:
        text: The message or the remark that is showing. It is empty if there is none.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        axes = {line.axis for line in session.game.topology.lines()}
        self._lines_per_cell = len(axes)
        self.text = ""
        self._remarks: list[Remark] = []  # all the remarks of the hint that is showing
        self._remark_index = 0

    @property
    def remark(self) -> Remark | None:
        """The remark that is showing, or None if no hint is."""
        return self._remarks[self._remark_index] if self._remarks else None

    @property
    def _has_more_remarks(self) -> bool:
        return self._remark_index + 1 < len(self._remarks)

    def say(self, text: str) -> None:
        """Show a message, in place of any other message or hint."""
        self.text = text
        self._remarks = []
        self._remark_index = 0

    def clear(self) -> None:
        self.say("")

    def next_remark(self) -> Remark:
        """Show the next remark of the hint. If there is no next one, begin a new hint."""
        if self._has_more_remarks:
            self._remark_index += 1
        else:
            self._remarks = list(_remarks(self._session.hint()))
            self._remark_index = 0
        remark = self._remarks[self._remark_index]
        self.text = remark.text
        if self._has_more_remarks:
            self.text += " Press e for more."
        return remark

    def after_move(self) -> None:
        """Clear the text, unless it is a hint not yet followed and the game is still going on."""
        if not self._has_unfollowed_hint():
            self.clear()

    def _has_unfollowed_hint(self) -> bool:
        if not self._remarks or self._session.game.status is not Status.PLAYING:
            return False
        step = self._remarks[0].step
        sheet = Worksheet.of(self._session.game)
        return sheet.apply(step) != sheet

    def text_with_clues(self, lines: Sequence[Line[Cell]]) -> str:
        """Return the clues of some lines, one to a row, and below them any message or hint.

        With no `lines`, advice on how to see the clues takes their place.
        """
        rows = [self._session.describe_clue(line) for line in lines]
        if not rows:
            rows = list(_HOW_TO_READ_CLUES)
        # Blank rows keep the window's size steady while the pointer moves.
        while len(rows) < self._lines_per_cell:
            rows.append(" ")
        if self.text:
            rows.append(self.text)
        return "\n".join(rows)
