"""Seeded doodles that are hard as drawn puzzles are: thin curves and outlines on a bare page."""

import math
from collections.abc import Iterator
from random import Random

from cluegrid import Picture, Puzzle


def drawn_puzzle(width: int, height: int, seed: int, ink: float, colors: int = 1) -> Puzzle:
    """Draw until the share `ink` of the page is covered."""
    rng = Random(seed)
    page = [[0] * width for _ in range(height)]
    while sum(width - row.count(0) for row in page) < ink * width * height:
        figure = (curve, curve, outline, blot, hatching)[int(rng.random() * 5)]
        left, top, color = rng.random() * width, rng.random() * height, rng.random() * colors
        for x, y in figure(rng, size=min(width, height) * (0.08 + 0.25 * rng.random())):
            if 0 <= left + x < width and 0 <= top + y < height:
                page[int(top + y)][int(left + x)] = 1 + int(color)
    return Puzzle.from_picture(Picture.from_rows(page))


def curve(rng: Random, size: float) -> Iterator[tuple[float, float]]:
    x = y = bend = 0.0
    heading, thickness = rng.random() * math.tau, 1 + int(rng.random() * 2)
    for _ in range(int(size * 10)):
        bend = 0.9 * bend + (rng.random() - 0.5) * 0.08
        heading += bend
        x, y = x + math.cos(heading) / 2, y + math.sin(heading) / 2
        yield from ((x + dx, y + dy) for dx in range(thickness) for dy in range(thickness))


def outline(rng: Random, size: float) -> Iterator[tuple[float, float]]:
    squash, slant, steps = 0.4 + rng.random() * 0.6, rng.random() * 2 - 1, int(size * 16)
    for step in range(steps):
        angle = math.tau * step / steps
        yield size * math.cos(angle), size * squash * math.sin(angle + slant)


def blot(rng: Random, size: float) -> Iterator[tuple[float, float]]:
    squash, reach = 0.3 + rng.random() * 0.7, range(-int(size), int(size) + 1)
    return ((x, y) for x in reach for y in reach if math.hypot(x, y / squash) < size * 0.8)


def hatching(rng: Random, size: float) -> Iterator[tuple[float, float]]:
    spacing = 2 + int(rng.random() * 3)
    return ((x, y) for x, y in blot(rng, size) if (x + y) % spacing == 0)
