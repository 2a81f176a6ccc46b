"""Doodles and figures that are hard as drawn puzzles are: thin outlines on a bare page."""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

from cluegrid import Picture, Puzzle, Rectangle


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


def arc(x: float, y: float, radius: float, start: float = 0, stop: float = 360) -> list[tuple]:
    angles = (math.radians(start + (stop - start) * step / 24) for step in range(25))
    return [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]


class Figure(NamedTuple):
    """Paths on a page from -1 to 1. Each is also drawn in the mirrors that the figure has."""

    paths: list[list[tuple]]
    eyes: tuple[tuple, ...] = ()
    mirrors: str = "x"


STAR = [arc(0, 0.1, 0.42 if at % 2 else 1.05, 36 * at)[0] for at in range(6)]
FIGURES = {
    "ring": Figure([arc(0, 0, 1, 0, 90)], mirrors="xy"),
    "face": Figure([arc(0, 0, 1, 0, 180), arc(0, 0, 0.6, 120, 180)], ((0.35, -0.3),)),
    "diamond": Figure([[(0, -1), (1, 0)]], mirrors="xy"),
    "house": Figure(
        [[(0, -1), (1, 0), (0.7, 0), (0.7, 1), (0, 1)], [(0.2, 1), (0.2, 0.4), (0, 0.4)]]
    ),
    "letter z": Figure([[(-0.8, -1), (0.8, -1), (-0.8, 1), (0.8, 1)]], mirrors=""),
    "fish": Figure([[*arc(-0.2, 0.5, 1, -53, 53), (1, 0.5), (1, 0)]], ((-0.5, 0),), "y"),
    "heart": Figure([[*arc(0.5, -0.5, 0.5, -80, 130), (0, 1)]]),
    "star": Figure([STAR]),
    "stick figure": Figure(
        [arc(0, -0.7, 0.3, 0, 180), [(0, -0.4), (0, 0.3), (0.6, 1)], [(0, 0), (0.8, -0.4)]]
    ),
    "cat": Figure(
        [
            [(0, -0.6), (0.3, -0.6), (0.8, -1), *arc(0, 0.1, 0.9, 65, 180)],
            [(0, 0.4), (0.2, 0.6), (0.4, 0.5)],
        ],
        ((0.4, -0.05),),
    ),
    "letter a": Figure([[(0, -1), (0.9, 1)], [(0, 0.3), (0.55, 0.3)]]),
    "letter s": Figure([arc(0, -0.5, 0.5, 70, -180), arc(0, 0.5, 0.5, 0, 250)], mirrors=""),
    "moon": Figure([arc(0, 0, 1, 150, 390), arc(0.9, 0, 0.95, 205, 335)], ((-0.5, -0.25),), ""),
    "boat": Figure(
        [
            [(0, 0.5), (0, -1), (0.9, 0.3), (0, 0.3)],
            [(-1, 0.5), (1, 0.5), (0.6, 1), (-0.6, 1), (-1, 0.5)],
            [(0, -0.8), (-0.8, 0.5)],
        ],
        mirrors="",
    ),
}


def figure_picture(name: str, side: int, colors: int = 1) -> Picture:
    """Draw a figure one cell thick. Its paths take the colours in turn, and its eyes the last."""
    paths, _, mirrors = FIGURES[name]
    ink = {}
    for number, path in enumerate(paths):
        ink |= dict.fromkeys(_mirrored(_traced(path, side), side, mirrors), 1 + number % colors)
    ink |= dict.fromkeys(eyes_of(name, side), colors)
    return Picture.from_cells(Rectangle(width=side, height=side), ink)


def eyes_of(name: str, side: int) -> set[tuple[int, int]]:
    _, eyes, mirrors = FIGURES[name]
    block = list(product(range(1 + side // 20), repeat=2))
    corners = (_cell(eye, side) for eye in eyes)
    return _mirrored([(y + dy, x + dx) for y, x in corners for dy, dx in block], side, mirrors)


def _cell(point: tuple, side: int) -> tuple[int, int]:
    x, y = (int((along + 1) / 2 * (side - 1) + 0.5) for along in point)
    return y, x


def _traced(path: list[tuple], side: int) -> list[tuple[int, int]]:
    cells = []
    for (x, y), (to_x, to_y) in pairwise(path):
        for step in range(4 * side + 1):
            share = step / (4 * side)
            cell = _cell((x + (to_x - x) * share, y + (to_y - y) * share), side)
            if len(cells) > 1 and math.dist(cell, cells[-2]) < 1.5:
                cells.pop()  # cut the corner, so that a slanting line is thin
            if cell not in cells[-1:]:
                cells.append(cell)
    return cells


def _mirrored(cells: list[tuple[int, int]], side: int, mirrors: str) -> set[tuple[int, int]]:
    return {
        (row, column)
        for y, x in cells
        for row in (y, side - 1 - y if "y" in mirrors else y)
        for column in (x, side - 1 - x if "x" in mirrors else x)
    }
