"""The window: it turns events into moves."""

import os
import time
from collections.abc import Sequence
from typing import NamedTuple

import pygame

from cluegrid import PuzzleError, Status, nonogram
from cluegrid._apps._console import printable
from cluegrid._apps._options import Cell
from cluegrid._apps.nonogram import display
from cluegrid._apps.nonogram.canvas import Point
from cluegrid._apps.nonogram.session import Session

_KEYS = "h: uncover | e: explain | s: save | n: new"
_NAP_SECONDS = 1 / 60


class _Drag(NamedTuple):
    start: Cell
    button: int


def play(session: Session) -> bool:
    """Play until the window is closed. False means that there is no display."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    try:
        # With no display to be had, SDL quietly picks a driver that shows nothing.
        if pygame.display.get_driver() in {"offscreen", "dummy"} - {os.getenv("SDL_VIDEODRIVER")}:
            return False
        pygame.font.init()
        pygame.display.set_allow_screensaver(True)
        window = Window(session)
        while window.handle(_next_events()):
            pass
        return True
    finally:
        pygame.quit()


def _next_events() -> Sequence[pygame.event.Event]:
    # pygame.event.wait wakes a thousand times a second, and is deaf to Ctrl-C.
    while not (events := pygame.event.get()):
        time.sleep(_NAP_SECONDS)
    return events


class Window:
    """What the player is doing: pointing, dragging, or reading advice."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._pointer: Point | None = None
        # Not display.set_mode, which makes a new window each time the footer changes its size.
        self.frame = pygame.Window(hidden=True)
        self._open()
        self._show()
        self.frame.set_icon(display.icon())
        self.frame.show()

    def handle(self, events: Sequence[pygame.event.Event]) -> bool:
        """Act on some events, and then draw once. False means that the window was closed."""
        for event in events:
            if hasattr(event, "pos"):
                self._pointer = self._display.point(event.pos)
            match event.type:
                case pygame.QUIT | pygame.WINDOWCLOSE:
                    return False
                case pygame.MOUSEBUTTONDOWN:
                    self._press(event.button, event.pos)
                case pygame.MOUSEBUTTONUP:
                    self._release(event.button)
                case pygame.KEYDOWN:
                    self._type(event)
                case pygame.WINDOWLEAVE if self._drag is None:
                    self._pointer = None
        self._show()
        return True

    def _open(self) -> None:
        self._display = display.Display(self.frame, self._session.game)
        self._drag: _Drag | None = None
        self._forget_advice()
        colors, title = self._session.colors, self._session.game.puzzle.metadata.get("title", "")
        color_keys = f"1-{min(colors[-1], 9)}: colour" if len(colors) > 1 else ""
        self.frame.title = " | ".join(filter(None, [_KEYS, color_keys, printable(title)]))

    def _forget_advice(self) -> None:
        self._hint: nonogram.Hint[Cell] | None = None
        self._note = ""

    def _press(self, button: int, pixel: tuple[int, int]) -> None:
        if self._drag or button not in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            return
        if color := self._display.color_at(pixel):
            self._session.color = color
        elif (cell := self._pointed_cell()) is not None:
            self._drag = _Drag(cell, button)

    def _release(self, button: int) -> None:
        if self._drag and self._drag.button == button:
            color = self._session.color if button == pygame.BUTTON_LEFT else 0
            self._session.mark(self._streak(), color)
            self._drag = None
            view = self._session.game.view
            # Advice stays until it has been followed.
            followed = not self._hint or all(view[cell] for cell in self._hint.forced)
            if followed or self._session.game.status is Status.WON:
                self._forget_advice()

    def _type(self, event: pygame.event.Event) -> None:
        name = pygame.key.name(event.key).strip("[]")  # the keypad's keys are [1] and so on
        if name == "escape":
            self._drag = None
            self._forget_advice()
        elif name == "h":
            self._session.uncover()
            self._forget_advice()
        elif name == "e":
            self._hint, self._note = self._session.advice()
        elif name == "s":
            self._note = self._session.save()
        elif name == "n":
            self._deal()
        elif name.isdecimal() and int(name) in self._session.colors:
            self._session.color = int(name)

    def _deal(self) -> None:
        try:
            self._session.deal()
        except PuzzleError as error:
            self._hint, self._note = None, f"Skipped the next puzzle: {error}."
        else:
            self._open()

    def _pointed_cell(self) -> Cell | None:
        if self._pointer is None or self._session.game.status is Status.WON:
            return None
        return self._display.layout.cell_at(self._pointer)

    def _streak(self) -> Sequence[Cell]:
        if self._drag is None or self._pointer is None:
            return ()
        return self._display.layout.streak(self._drag.start, self._pointer)

    def _show(self) -> None:
        layout, hint, pointed = self._display.layout, self._hint, self._pointed_cell()
        lines = layout.lines_through(pointed) if pointed else ()
        tints = {
            display.POINTED: self._display.areas(lines),
            display.EXPLAINED: self._display.areas([hint.line] if hint else ()),
            display.FORCED: list(map(layout.outline, hint.forced if hint else ())),
            display.SELECTED: list(map(layout.outline, self._streak())),
        }
        session, note = self._session, self._note
        if not self._display.is_legible:
            clues = "\n".join(map(session.spelled, lines)) or "Point at a cell\nto read its clues."
            note = f"{clues}\n{note}".strip()
        self._display.show(session.game, color=session.color, note=note, tints=tints)
