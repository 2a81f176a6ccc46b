"""From the presses and releases of mouse buttons to moves.

There are two steps. The buttons alone decide which *clicks* the player made: left, right, or both
together. The board then decides what each click does. A click that changes nothing is no move.
A question mark counts as a hidden cell, so turning a flag into one is an unflag, and clearing one
is no move.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from cluegrid._core.cells import Pair
from cluegrid._core.status import Status
from cluegrid.formats._recordings.child import Event
from cluegrid.minesweeper import Action, Cover, Minefield, Move


class Button(Enum):
    LEFT = auto()
    RIGHT = auto()
    BOTH = auto()  # or the middle button, which does the same


class Click(NamedTuple):
    time: float
    button: Button
    cell: Pair


def clicks_in(events: Iterable[Event]) -> Iterator[Click]:
    mouse = _Mouse()
    for event in events:
        button = mouse.handle(event.name)
        if button is not None:
            yield Click(event.time, button, event.cell)


class _Mouse:
    """The buttons that are held down.

    A right click acts when the button is pressed, and the other clicks when it is released.
    """

    def __init__(self) -> None:
        self._is_left_down = False
        self._is_right_down = False
        self._is_middle_down = False
        self._was_left_used = False  # in a click of both buttons, since it was pressed

    def handle(self, name: str) -> Button | None:
        """Take in one event, and return the click that it completes, if any.

        `name` is ms-toollib's name for the event, such as "lc" or "lr" for a left press or release.
        """
        match self._spelled_out(name):
            case "lc":
                self._is_left_down = True
                self._was_left_used = False
            case "lr":
                return self._release_left()
            case "rc":
                self._is_right_down = True
                return None if self._is_left_down else Button.RIGHT
            case "rr":
                return self._release_right()
            case "cc":  # the second of the two buttons is pressed
                self._is_left_down = True
                self._is_right_down = True
            case "mc":
                self._is_middle_down = True
            case "mr":
                self._is_middle_down = False
                return Button.BOTH
            case "pf":  # a flag that was set before the recording began
                return Button.RIGHT
        return None

    def _spelled_out(self, name: str) -> str:
        """Turn a bare "l", "r" or "m" into a release, such as "lr", or a press, such as "lc".

        It is a release if that button is down. Any other name is returned as it is.
        """
        if name == "l":
            return "lr" if self._is_left_down else "lc"
        if name == "r":
            return "rr" if self._is_right_down else "rc"
        if name == "m":
            return "mr" if self._is_middle_down else "mc"
        return name

    def _release_left(self) -> Button | None:
        if not self._is_left_down:
            return None
        self._is_left_down = False
        if self._is_right_down:
            return Button.BOTH
        return None if self._was_left_used else Button.LEFT

    def _release_right(self) -> Button | None:
        if not self._is_right_down:
            return None
        self._is_right_down = False
        if not self._is_left_down:
            return None
        self._was_left_used = True
        return Button.BOTH


class Game:
    """A game that is played by clicks, and the moves that they have made.

    Attributes:
        field: The position now.
        moves: The moves so far.
        times: The time of each move's click.
    """

    def __init__(self, start: Minefield[Pair], *, has_question_marks: bool) -> None:
        self.field = start
        self.moves: list[Move[Pair]] = []
        self.times: list[float] = []
        self._has_question_marks = has_question_marks
        self._questioned: set[Pair] = set()

    def click(self, click: Click) -> None:
        """Make the moves of one click. Off the board, or after the end, a click does nothing."""
        if self.field.status is not Status.PLAYING or click.cell not in self.field.view:
            return
        if click.button is Button.RIGHT:
            self._cycle_mark(click)
        elif click.button is Button.BOTH:
            self._chord(click)
        elif self.field.view[click.cell] is Cover.HIDDEN:
            self._play(Action.REVEAL, click)

    def _cycle_mark(self, click: Click) -> None:
        """Go from blank to a flag, then to a question mark if those are on, and back to blank."""
        shown = self.field.view[click.cell]
        if shown is Cover.FLAG:
            self._play(Action.UNFLAG, click)
            if self._has_question_marks:
                self._questioned.add(click.cell)
        elif click.cell in self._questioned:
            self._questioned.remove(click.cell)
        elif shown is Cover.HIDDEN:
            self._play(Action.FLAG, click)

    def _chord(self, click: Click) -> None:
        view = self.field.view
        neighbors = list(view.topology.neighbors(click.cell))
        flags = [cell for cell in neighbors if view[cell] is Cover.FLAG]
        hidden = [cell for cell in neighbors if view[cell] is Cover.HIDDEN]
        if hidden and view[click.cell] == len(flags):
            self._play(Action.CHORD, click)

    def _play(self, action: Action, click: Click) -> None:
        move = Move(action, click.cell)
        self.field = self.field.play(move)
        self.moves.append(move)
        self.times.append(click.time)
