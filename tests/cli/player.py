"""Plays in the real window, on SDL's invisible display, through the real event queue."""

import os
from contextlib import contextmanager
from itertools import cycle
from random import Random
from unittest import mock

import pygame

from cluegrid import History, Nonogram, Picture, Puzzle
from cluegrid._cli.nonogram import display, session, window

__all__ = ["display", "session", "window"]  # the window's tests reach its parts through here

LEFT, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT
BLACK, WHITE, UNMARKED = "#000000", "#ffffff", "#f3efe4"
RED, GREEN, INK, GREY, CROSS = "#e0182d", "#13854b", "#1f2430", "#9ba2af", "#7d8aa0"


def game_of(*rows, **options):
    return Nonogram.start(Puzzle.from_picture(Picture.from_rows(rows), **options))


STAIRS = game_of("###..", "####.", "#####", ".....")


@contextmanager
def invisible_display():
    with mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        pygame.display.init()
        pygame.font.init()
        try:
            yield
        finally:
            pygame.quit()


class Player:
    def __init__(self, *deals):
        """Each deal is a game or a worksheet, or a function that makes one."""
        deals = [lambda deal=deal: History(deal() if callable(deal) else deal) for deal in deals]
        self.session = session.Session(cycle(deals), rng=Random(1))
        self.window = window.Window(self.session)

    @property
    def game(self):
        return self.session.game

    @property
    def layout(self):
        return self.window._display.layout

    @property
    def screen(self):
        return self.window.frame.get_surface()

    @property
    def note(self):
        return self.window._notes.text

    def pixels(self, area=None):
        return pygame.image.tobytes(self.screen.subsurface(area or self.screen.get_rect()), "RGB")

    def area(self, outline):
        """Return the pixels in the box around an outline, outside the bands of the clues."""
        shown = self.window._display
        scrolled = (shown.across.scroll, shown.down.scroll)
        xs, ys = zip(*shown._canvas.pixels(outline, scrolled), strict=True)
        return pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def cell(self, cell):
        return self.area(self.layout.outline(cell))

    def colors(self, area):
        xs, ys = range(area.left, area.right), range(area.top, area.bottom)
        return {"#" + bytes(self.screen.get_at((x, y)))[:3].hex() for x in xs for y in ys}

    def inside(self, cell):
        return self.colors(self.cell(cell).inflate(-8, -8))

    def send(self, kind, **attributes):
        pygame.event.post(pygame.event.Event(kind, attributes))
        return self.window.handle(pygame.event.get())

    def point(self, cell):
        self.send(pygame.MOUSEMOTION, pos=self.cell(cell).center)

    def press(self, cell, button=LEFT):
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.cell(cell).center, button=button)

    def release(self, cell, button=LEFT):
        self.send(pygame.MOUSEBUTTONUP, pos=self.cell(cell).center, button=button)

    def click(self, cell, button=LEFT, to=None):
        self.press(cell, button)
        self.release(to or cell, button)
        self.send(pygame.WINDOWLEAVE)

    def click_at(self, pixel):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.send(kind, pos=pixel, button=LEFT)

    def type(self, *names, mod=0, scancode=0, unicode=""):
        for name in names:
            key = ord(name) if len(name) == 1 else pygame.key.key_code(name)
            details = {"key": key, "mod": mod, "scancode": scancode, "unicode": unicode}
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, details))
        self.window.handle(pygame.event.get())
