"""The words below the board."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cluegrid import Status
from cluegrid._cli.arguments import Cell
from cluegrid._cli.nonogram.session import Session
from cluegrid.nonogram import Step, Worksheet
from cluegrid.topology import Line

_HOW_TO_READ = ("Point at a cell to read its clues.", "+ and - zoom. The wheel scrolls.")


class Remark(NamedTuple):
    """A sentence of a hint, and what `render.step_shapes` is to show with it."""

    text: str
    step: Step[Cell]
    stage: Literal["line", "reason", "cells"] = "cells"
    links: int | None = None


def _remarks(step: Step[Cell]) -> Iterator[Remark]:
    """Give a hint away bit by bit: the line, the reason with all that it rests on, the cells."""
    if step.line:
        yield Remark(f"Look at {step.line.axis} {step.line.index + 1}.", step, "line")
    yield from (Remark(f"First: {each.explanation}", each) for each in step.premises)
    yield Remark(step.reason, step, "reason")
    for links, link in enumerate(step.because, start=1):
        yield Remark(f"Under that supposition: {link.explanation}", step, "reason", links)
    yield Remark(step.explanation, step)


class Notes:
    """The latest message, or a piece of advice that is read one remark at a time."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._lines_to_a_cell = len({line.axis for line in session.game.topology.lines()})
        self.say("")

    @property
    def remark(self) -> Remark | None:
        return self._advice[self._page] if self._advice else None

    def say(self, text: str) -> None:
        self.text = text
        self._advice: list[Remark] = []
        self._page = 0

    def explain(self) -> Remark:
        """Give advice, or if it is showing, its next remark."""
        if self._page + 1 < len(self._advice):
            self._page += 1
        else:
            self._advice, self._page = list(_remarks(self._session.advice())), 0
        remark = self._advice[self._page]
        self.text = remark.text + " Press e for more." * (self._page + 1 < len(self._advice))
        return remark

    def after_move(self) -> None:
        """Drop a message. Advice stays until it has been followed."""
        if self._advice and self._session.game.status is Status.PLAYING:
            sheet = Worksheet.of(self._session.game)
            if sheet.apply(self._advice[-1].step) != sheet:
                return
        self.say("")

    def with_clues(self, lines: Sequence[Line[Cell]]) -> str:
        """Return the text below some lines' clues. Blank rows keep the window's size steady."""
        rows = [*map(self._session.spelled, lines)] or [*_HOW_TO_READ]
        rows += [" "] * (self._lines_to_a_cell - len(rows))
        return "\n".join(filter(None, [*rows, self.text]))
