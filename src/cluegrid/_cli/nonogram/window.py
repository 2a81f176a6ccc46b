"""The game in a window: this module turns mouse and key events into moves.

A streak is the stretch of cells that a drag has covered, along one line. A click is a streak of one
cell. The streak is previewed while the button is held, and marked when it is released.
"""

import os
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame

from cluegrid import PuzzleError, Status, render
from cluegrid._cli import progress
from cluegrid._cli.arguments import Cell
from cluegrid._cli.console import printable
from cluegrid._cli.nonogram.canvas import Pixel, Point, Shape
from cluegrid._cli.nonogram.display import Badge, Display, Overlay, Tint, icon
from cluegrid._cli.nonogram.keys import CTRL_OR_CMD, key_name, list_of_keys
from cluegrid._cli.nonogram.notes import Notes
from cluegrid._cli.nonogram.session import EMPTY, RefusedError, Session, color_of
from cluegrid.topology import Line

_POLL_SECONDS = 1 / 60
_WHEEL_PIXELS = 50  # for one notch
_ARROW_PIXELS = 150
_ARROW_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

_HIGHLIGHT_TINT = "#3b82f624"
_ERASING_TINT = "#f3efe4d8"
_PREVIEW_EDGE = "#3b82f6"
_PREVIEW_CROSS = "#7d8aa0"

_ASK_NEW = "This game is not saved. Press n again to give it up, s to save, or Esc to go on."
_ASK_CLOSE = (
    "This game is not saved. Close the window again to give it up, "
    "or press s to save, or Esc to go on."
)


class _Drag(NamedTuple):
    """A mouse button that is being held: where it went down, and the colour that it will give."""

    start: Cell
    button: int
    color: int | None  # None erases


def play(session: Session) -> bool:
    """Play until the window is closed, and return True. Return False if there is no display."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    try:
        # When SDL finds no display, it quietly picks a driver that shows nothing.
        driver = pygame.display.get_driver()
        if driver in ("offscreen", "dummy") and driver != os.getenv("SDL_VIDEODRIVER"):
            return False
        pygame.font.init()
        pygame.display.set_allow_screensaver(True)
        with progress.showing("opening the window"):
            window = Window(session)
        is_open = True
        while is_open:
            events = _wait_for_events()
            with progress.showing("working on your last click or key"):
                is_open = window.handle(events)
        return True
    finally:
        pygame.quit()


def _wait_for_events() -> Sequence[pygame.event.Event]:
    # pygame.event.wait would wake a thousand times a second, and would not notice Ctrl-C.
    while True:
        events = pygame.event.get()
        if events:
            return events
        time.sleep(_POLL_SECONDS)


class Window:
    """The window, and what the player is doing in it: pointing, dragging or reading a hint."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._pointer: Pixel | None = None
        # pygame.display.set_mode would make a new window each time the footer changes its size.
        self.frame = pygame.Window(hidden=True)
        self._set_up_game()
        self._show()
        self.frame.set_icon(icon())
        self.frame.show()

    def handle(self, events: Sequence[pygame.event.Event]) -> bool:
        """Act on some events. Return False if they close the window, or redraw and return True.

        With unsaved work, a first request to close only asks the player to confirm.
        """
        for event in events:
            try:
                self._handle_event(event)
            except RefusedError as refusal:
                self._notes.say(str(refusal))
        # One click on the close button sends both events. They count as one request, so that the
        # second does not answer the question that the first has raised.
        if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events):
            was_asked = self._notes.text == _ASK_CLOSE
            if was_asked or not self._session.has_unsaved_work:
                return False
            self._notes.say(_ASK_CLOSE)
            self.frame.restore()  # a minimized window would hide the question
        self._show()
        return True

    def _set_up_game(self) -> None:
        self._display = Display(self.frame, self._session.game)
        self._drag: _Drag | None = None
        self._notes = Notes(self._session)
        title = self._session.game.puzzle.metadata.get("title") or "Nonogram"
        self.frame.title = f"{printable(title)} | F1: keys"

    def _handle_event(self, event: pygame.event.Event) -> None:
        if hasattr(event, "pos"):
            self._pointer = event.pos
        match event.type:
            case pygame.MOUSEBUTTONDOWN:
                self._press_button(event.button, event.pos)
            case pygame.MOUSEBUTTONUP:
                self._release_button(event.button)
            case pygame.MOUSEWHEEL:
                self._turn_wheel(event.x, event.y)
            case pygame.KEYDOWN:
                name = key_name(event)
                if name:
                    self._press_key(name)
            case pygame.WINDOWLEAVE if self._drag is None:
                self._pointer = None

    def _press_button(self, button: int, pixel: Pixel) -> None:
        if self._drag or button not in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            return
        if self._display.is_on_keys_tag(pixel):
            self._toggle_list_of_keys()
            return
        cell = self._pointed_cell()
        if cell is not None:
            self._drag = _Drag(cell, button, self._drag_color(cell, button))
            return
        color = self._display.color_at(pixel)
        if color:
            self._session.color = color

    def _drag_color(self, start: Cell, button: int) -> int | None:
        """Return the colour that a drag gives: the chosen one for the left button, or else `EMPTY`.

        Return None, to erase, if in free play the `start` cell already has that mark and is not
        given.
        """
        session = self._session
        color = session.color if button == pygame.BUTTON_LEFT else EMPTY
        if session.is_free and session.can_mark(start) and color_of(session.game, start) == color:
            return None
        return color

    def _release_button(self, button: int) -> None:
        if self._drag and self._drag.button == button:
            self._session.mark(self._streak(), self._drag.color)
            self._drag = None
            self._notes.after_move()

    def _turn_wheel(self, notches_right: int, notches_up: int) -> None:
        modifiers = pygame.key.get_mods()
        right = notches_right * _WHEEL_PIXELS
        down = -notches_up * _WHEEL_PIXELS
        if modifiers & CTRL_OR_CMD:
            self._display.zoom_by(notches_up, self._pointer)
        elif modifiers & pygame.KMOD_SHIFT:  # Shift makes the wheel scroll sideways
            self._display.scroll_by(right + down, 0)
        else:
            self._display.scroll_by(right, down)

    def _press_key(self, name: str) -> None:
        session = self._session
        moves = {"h": session.uncover, "z": session.undo, "y": session.redo}
        if name in moves:
            moves[name]()
            self._notes.clear()
        elif name == "escape":
            self._drag = None
            self._notes.clear()
        elif name == "f1":
            self._toggle_list_of_keys()
        elif name == "e":
            self._explain()
        elif name == "s":
            self._notes.say(session.save())
        elif name == "n":
            self._new_game()
        elif name.isdecimal() and int(name) in session.colors:
            session.color = int(name)
        else:
            self._zoom_or_scroll(name)

    def _zoom_or_scroll(self, key: str) -> None:
        if key == "+":
            self._display.zoom_by(1, self._pointer)
        elif key == "-":
            self._display.zoom_by(-1, self._pointer)
        elif key == "0":
            self._display.zoom_to_fit(self._pointer)
        elif key in _ARROW_DIRECTIONS:
            right, down = _ARROW_DIRECTIONS[key]
            self._display.scroll_by(right * _ARROW_PIXELS, down * _ARROW_PIXELS)

    def _toggle_list_of_keys(self) -> None:
        keys = list_of_keys(self._session)
        if self._notes.text == keys:
            self._notes.clear()
        else:
            self._notes.say(keys)

    def _explain(self) -> None:
        step = self._notes.next_remark().step
        self._update_footer()  # a long sentence leaves less room for the board
        self._display.scroll_into_view(step.forced or step.ruled_out)

    def _new_game(self) -> None:
        was_asked = self._notes.text == _ASK_NEW
        if self._session.has_unsaved_work and not was_asked:
            raise RefusedError(_ASK_NEW)
        try:
            self._session.new_game()
        except PuzzleError as error:
            raise RefusedError(f"Skipped the next puzzle: {error}.") from None
        self._set_up_game()

    def _pointed_cell(self) -> Cell | None:
        if self._pointer is None or self._session.game.status is Status.WON:
            return None
        return self._display.cell_at(self._pointer)

    def _streak(self) -> Sequence[Cell]:
        """Return the cells that the drag covers, in order, or none if no button is held."""
        if self._drag is None or self._pointer is None:
            return ()
        target = self._display.drag_target(self._pointer)
        return self._display.layout.streak(self._drag.start, target)

    def _active_lines(self) -> Sequence[Line[Cell]]:
        """Return the lines that hold all the dragged cells, or else the lines under the pointer."""
        layout = self._display.layout
        streak = self._streak()
        if streak:
            return [line for line in layout.lines_through(streak[0]) if streak[-1] in line.cells]
        cell = self._pointed_cell()
        return () if cell is None else layout.lines_through(cell)

    def _update_footer(self) -> None:
        note = self._notes.text
        if not self._display.shows_all_clues and self._session.game.status is Status.PLAYING:
            note = self._notes.text_with_clues(self._active_lines())
        self._display.set_footer(self._session.color, note)

    def _show(self) -> None:
        streak = self._streak()
        badge = None
        if self._pointer and len(streak) > 1:
            badge = Badge(len(streak), self._pointer)
        overlay = self._overlay(streak)
        self._update_footer()
        self._display.show(self._session.game, overlay, badge)

    def _overlay(self, streak: Sequence[Cell]) -> Overlay:
        """Return the highlight of the lines pointed at, the hint's marks and a preview of the drag.

        `streak` is the cells that the drag covers.
        """
        layout = self._display.layout
        tints = list(self._highlights())
        shapes: list[Shape] = []
        remark = self._notes.remark
        if remark:
            shapes += render.step_shapes(
                layout, remark.step, stage=remark.stage, links=remark.links
            )
        if self._drag:
            outlines = [layout.outline(cell) for cell in streak if self._session.can_mark(cell)]
            for outline in outlines:
                if self._drag.color is None:
                    tints.append(Tint(outline, _ERASING_TINT))
                else:
                    shapes += self._preview(outline, self._drag.color)
        return Overlay(tints, shapes)

    def _highlights(self) -> Iterator[Tint]:
        """Yield tints for the lines that are pointed at or dragged along.

        A filled cell or a coloured clue keeps its colour.
        """
        layout = self._display.layout
        for line in self._active_lines():
            for cell in line.cells:
                if color_of(self._session.game, cell) in (None, EMPTY):
                    yield Tint(layout.outline(cell), _HIGHLIGHT_TINT)
            if len(self._session.colors) == 1:
                yield Tint(layout.clue_outline(line), _HIGHLIGHT_TINT)

    def _preview(self, outline: Sequence[Point], color: int) -> Iterator[Shape]:
        """Yield the shapes that show the cell with this outline as if marked with `color`."""
        yield render.Polygon(outline, self._session.game.puzzle.palette[color], _PREVIEW_EDGE)
        if color == EMPTY:
            center_x = sum(x for x, _ in outline) / len(outline)
            center_y = sum(y for _, y in outline) / len(outline)
            center = (center_x, center_y)
            yield render.Label("\N{MULTIPLICATION SIGN}", center, _PREVIEW_CROSS, size=0.6)
