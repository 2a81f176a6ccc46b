"""Small images to read, and what a picture looks like."""

import io
from itertools import product

from PIL import Image

from cluegrid import image

INKS = {".": (9, 9, 9, 0), "w": (255, 255, 255, 255), "k": (0, 0, 0, 255), "r": (200, 30, 30, 255)}
LOOKS = {".": None, "w": None, "k": "#000000", "r": "#c81e1e"}
ART = ["..kk.", ".krw.", "kkkkk"]


def drawn(rows):
    picture = Image.new("RGBA", (len(rows[0]), len(rows)))
    picture.putdata([INKS[sign] for row in rows for sign in row])
    return picture


def read(picture, kind="PNG", saving=None, **options):
    file = io.BytesIO()
    picture.save(file, kind, **saving or {})
    file.seek(0)
    return image.read(file, **options)


def looks(picture):
    return [
        [picture.palette[color] if color else None for color in row] for row in picture.to_rows()
    ]


def expected(rows):
    return [[LOOKS[sign] for sign in row] for row in rows]


def pieces(rows, ink=True):
    """Count the pieces of ink, which join at corners too, or those of paper, with a margin."""
    height, width = len(rows), len(rows[0])
    inked = {(y, x) for y in range(height) for x in range(width) if rows[y][x]}
    left = inked if ink else set(product(range(-1, height + 1), range(-1, width + 1))) - inked
    steps = [(y, x) for y, x in product((-1, 0, 1), repeat=2) if ink or not (y and x)]
    count = 0
    while left:
        count, reached = count + 1, {left.pop()}
        while reached:
            reached = {(y + down, x + right) for y, x in reached for down, right in steps} & left
            left -= reached
    return count


def pieces_and_holes(picture):
    rows = picture.to_rows()
    return pieces(rows), pieces(rows, ink=False) - 1
