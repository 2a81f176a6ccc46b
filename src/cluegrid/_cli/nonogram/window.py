"""The window: it turns events into moves, on any keyboard layout."""

import os
import sys
import time
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import pygame

from cluegrid import PuzzleError, Status, render
from cluegrid._cli.arguments import Cell
from cluegrid._cli.console import printable
from cluegrid._cli.nonogram import display
from cluegrid._cli.nonogram.canvas import Pixel
from cluegrid._cli.nonogram.notes import Notes
from cluegrid._cli.nonogram.session import RefusedError, Session, color_of
from cluegrid.topology import Line

_NAP_SECONDS = 1 / 60
_ARROWS = {"left": (-3, 0), "right": (3, 0), "up": (0, -3), "down": (0, 3)}  # in notches
_NOTCH = 50  # pixels, for one click of the wheel
_POINTED, _ERASING, _PREVIEW_EDGE, _CROSS = "#3b82f624", "#f3efe4d8", "#3b82f6", "#7d8aa0"
_ZOOMS = {"+": 1, "-": -1, "0": None}
_ASK_NEW = "This game is not saved. Press n again to give it up, s to save, or Esc to go on."
_ASK_CLOSE = (
    "This game is not saved. Close the window again to give it up, "
    "or press s to save, or Esc to go on."
)


class _Drag(NamedTuple):
    start: Cell
    button: int
    color: int | None  # None erases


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
        self._pointer: Pixel | None = None
        # Not display.set_mode, which makes a new window each time the footer changes its size.
        self.frame = pygame.Window(hidden=True)
        self._open()
        self._show()
        self.frame.set_icon(display.icon())
        self.frame.show()

    def handle(self, events: Sequence[pygame.event.Event]) -> bool:
        """Act on some events, and then draw once. False means that the window was closed."""
        for event in events:
            try:
                self._act(event)
            except RefusedError as refusal:
                self._notes.say(str(refusal))
        # One click on the close button sends both events, and must not answer its own question.
        if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events):
            if not self._session.has_unsaved_work or self._notes.text == _ASK_CLOSE:
                return False
            self._notes.say(_ASK_CLOSE)
            self.frame.restore()  # a minimized window would hide the question
        self._show()
        return True

    def _act(self, event: pygame.event.Event) -> None:
        self._pointer = getattr(event, "pos", self._pointer)
        match event.type:
            case pygame.MOUSEBUTTONDOWN:
                self._press(event.button, event.pos)
            case pygame.MOUSEBUTTONUP:
                self._release(event.button)
            case pygame.MOUSEWHEEL:
                self._turn_wheel(event.x, event.y)
            case pygame.KEYDOWN:
                self._type(name_of(event))
            case pygame.WINDOWLEAVE if self._drag is None:
                self._pointer = None

    def _open(self) -> None:
        self._display = display.Display(self.frame, self._session.game)
        self._drag: _Drag | None = None
        self._notes = Notes(self._session)
        title = self._session.game.puzzle.metadata.get("title", "")
        self.frame.title = f"{printable(title) or 'Nonogram'} | F1: keys"

    def _press(self, button: int, pixel: Pixel) -> None:
        if self._drag or button not in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            return
        session = self._session
        if self._display.is_keys_tag(pixel):
            self._type("f1")
        elif (cell := self._pointed_cell()) is not None:
            color = session.color if button == pygame.BUTTON_LEFT else 0
            erases = session.is_free and color_of(session.game, cell) == color
            self._drag = _Drag(cell, button, None if erases and session.can_mark(cell) else color)
        elif picked := self._display.color_at(pixel):
            session.color = picked

    def _release(self, button: int) -> None:
        if self._drag and self._drag.button == button:
            self._session.mark(self._streak(), self._drag.color)
            self._drag = None
            self._notes.after_move()

    def _turn_wheel(self, right: int, up: int) -> None:
        held = pygame.key.get_mods()
        if held & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            self._display.zoom(up, self._pointer)
        else:
            self._scroll((right - up, 0) if held & pygame.KMOD_SHIFT else (right, -up))

    def _scroll(self, notches: tuple[int, int]) -> None:
        for axis, by in zip(self._display.axes, notches, strict=True):
            axis.move(by * _NOTCH)

    def _type(self, name: str) -> None:
        session = self._session
        moves = {"h": session.uncover, "z": session.undo, "y": session.redo}
        if name in moves:
            moves[name]()
            self._notes.say("")
        elif name in _ZOOMS:
            self._display.zoom(_ZOOMS[name], self._pointer)
        elif name in _ARROWS:
            self._scroll(_ARROWS[name])
        elif name == "escape":
            self._drag = None
            self._notes.say("")
        elif name == "f1":
            keys = legend(session)
            self._notes.say("" if self._notes.text == keys else keys)
        elif name == "e":
            self._explain()
        elif name == "s":
            self._notes.say(session.save())
        elif name == "n":
            self._deal()
        elif name.isdecimal() and int(name) in session.colors:
            session.color = int(name)

    def _explain(self) -> None:
        step = self._notes.explain().step
        self._lay_out()  # a long sentence leaves less room for the board
        self._display.bring(step.forced or step.ruled_out)

    def _deal(self) -> None:
        if self._session.has_unsaved_work and self._notes.text != _ASK_NEW:
            raise RefusedError(_ASK_NEW)
        try:
            self._session.deal()
        except PuzzleError as error:
            raise RefusedError(f"Skipped the next puzzle: {error}.") from None
        self._open()

    def _pointed_cell(self) -> Cell | None:
        if self._pointer is None or self._session.game.status is Status.WON:
            return None
        return self._display.cell_at(self._pointer)

    def _streak(self) -> Sequence[Cell]:
        if self._drag is None or self._pointer is None:
            return ()
        (across, down), (x, y) = self._display.axes, self._pointer
        toward = self._display.point((across.in_sight(x), down.in_sight(y)))
        return self._display.layout.streak(self._drag.start, toward)

    def _lines(self) -> Sequence[Line[Cell]]:
        """Return the line of the streak, or else the lines under the pointer."""
        streak = self._streak()
        cell = streak[0] if streak else self._pointed_cell()
        lines = () if cell is None else self._display.layout.lines_through(cell)
        return [line for line in lines if not streak or streak[-1] in line.cells]

    def _lay_out(self) -> None:
        note = self._notes.text
        if not self._display.shows_all_clues and self._session.game.status is Status.PLAYING:
            note = self._notes.with_clues(self._lines())
        self._display.lay_out(self._session.color, note)

    def _show(self) -> None:
        streak = self._streak()
        count = (len(streak), self._pointer) if self._pointer and len(streak) > 1 else None
        overlay = self._overlay(streak)
        self._lay_out()
        self._display.show(self._session.game, overlay, count)

    def _overlay(self, streak: Sequence[Cell]) -> display.Overlay:
        layout, game = self._display.layout, self._session.game
        tints, shapes = overlay = display.Overlay([], [])
        # No filled cell or coloured clue is tinted, as that would change its colour.
        for line in self._lines():
            tints += [(layout.outline(at), _POINTED) for at in line.cells if not color_of(game, at)]
            tints += [(layout.clue_outline(line), _POINTED)] * (len(game.puzzle.palette) == 2)
        if hint := self._notes.remark:
            shapes += render.step_shapes(layout, hint.step, stage=hint.stage, links=hint.links)
        for outline in map(layout.outline, filter(self._session.can_mark, streak)):
            if self._drag and (color := self._drag.color) is not None:
                shapes.append(render.Polygon(outline, game.puzzle.palette[color], _PREVIEW_EDGE))
                x, y = sum(map(pygame.Vector2, outline), pygame.Vector2()) / len(outline)
                shapes += [render.Label("\u00d7", (x, y), _CROSS, 0.6)] * (color == 0)
            else:
                tints.append((outline, _ERASING))
        return overlay


_ALIASES = {"=": "+", "?": "f1"}
# With Ctrl or Cmd, only these keys act. The other chords belong to the desktop, or are slips.
_CHORDS = {"s", "z", "y", "+", "-", "0"}


def name_of(event: pygame.event.Event) -> str:
    """Name the key that was pressed, such as `s`, `2` or `escape`. A chord of no use gets ``."""
    name = _label(event)
    name = _ALIASES.get(name, name)
    if event.mod & pygame.KMOD_LALT and not event.mod & pygame.KMOD_RALT:
        return ""
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and name not in _CHORDS:
        return ""
    return "y" if name == "z" and event.mod & pygame.KMOD_SHIFT else name


def _label(event: pygame.event.Event) -> str:
    sign: str = event.unicode
    if sign and sign in "0123456789+-=?":  # many layouts need Shift for these
        return sign
    # In another alphabet, a letter key stands for the Latin one that is printed on it too.
    if pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z and not _is_latin(event.key):
        return chr(ord("a") + event.scancode - pygame.KSCAN_A)
    return pygame.key.name(event.key).strip("[]")  # the keypad's keys are [1] and so on


def _is_latin(key: int) -> bool:
    if not 0 < key <= sys.maxunicode:
        return False
    return chr(key).isascii() or unicodedata.name(chr(key), "").startswith("LATIN")


def legend(session: Session) -> str:
    """List what the mouse and the keys do in this game."""
    last_color = min(session.colors[-1], 9) if len(session.colors) > 1 else None
    rows = [
        "Left click fills, right click crosses",
        "Drag: mark a streak; Esc cancels",
        "The same click again: erase" if session.is_free else "",
        f"1-{last_color}, or click a clue: pick a colour" if last_color else "",
        "z: undo     y: redo" if session.is_free else "h: uncover a cell, for a mistake",
        "e: explain a step",
        "s: save     n: new puzzle",
        "+ and -: zoom     0: fit",
        "Wheel or arrows: scroll",
    ]
    return "\n".join(filter(None, rows))
