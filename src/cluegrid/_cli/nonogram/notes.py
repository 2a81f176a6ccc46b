"""The words below the board."""

from collections.abc import Sequence

from cluegrid import Status
from cluegrid._cli.arguments import Cell
from cluegrid._cli.nonogram.session import Remark, Session
from cluegrid.nonogram import Worksheet
from cluegrid.topology import Line

_HOW_TO_READ = ("Point at a cell to read its clues.", "+ and - zoom. The wheel scrolls.")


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
        """Give advice, or if it is showing, the next of its reasons."""
        if self._page + 1 < len(self._advice):
            self._page += 1
        else:
            self._advice, self._page = self._session.advice(), 0
        remark, reasons = self._advice[self._page], len(self._advice) - 1
        self.text = remark.text
        if self._page:
            self.text = f"Reason {self._page} of {reasons}. {self.text}"
        elif reasons:
            self.text += f" Press e for the {f'{reasons} reasons' if reasons > 1 else 'reason'}."
        return remark

    def after_move(self) -> None:
        """Drop a message. Advice stays until it has been followed."""
        if self._advice and self._session.game.status is Status.PLAYING:
            sheet = Worksheet.of(self._session.game)
            if sheet.apply(self._advice[0].step) != sheet:
                return
        self.say("")

    def with_clues(self, lines: Sequence[Line[Cell]]) -> str:
        """Return the text below some lines' clues. Blank rows keep the window's size steady."""
        rows = [*map(self._session.spelled, lines)] or [*_HOW_TO_READ]
        rows += [" "] * (self._lines_to_a_cell - len(rows))
        return "\n".join(filter(None, [*rows, self.text]))
