"""Plays in the real window, on SDL's invisible display, through the real event queue."""

import os
from contextlib import contextmanager
from itertools import cycle
from random import Random
from unittest import mock

import pygame

from cluegrid._apps.nonogram.session import Session
from cluegrid._apps.nonogram.window import Window

LEFT, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT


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
        """Each deal is a game, or a function that makes one."""
        deals = [deal if callable(deal) else lambda game=deal: game for deal in deals]
        self.session = Session(cycle(deals), rng=Random(1))
        self.window = Window(self.session)

    @property
    def game(self):
        return self.session.game

    @property
    def layout(self):
        return self.window._display.layout

    @property
    def screen(self):
        return self.window.frame.get_surface()

    def area(self, outline):
        """Return the pixels in the box around an outline."""
        xs, ys = zip(*self.window._display._canvas.pixels(outline), strict=True)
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

    def type(self, name):
        self.send(pygame.KEYDOWN, key=pygame.key.key_code(name))
