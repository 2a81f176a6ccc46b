"""Small images to read, and what a picture looks like."""

import io

from PIL import Image

from cluegrid import image

INKS = {".": (9, 9, 9, 0), "w": (255, 255, 255, 255), "k": (0, 0, 0, 255), "r": (200, 30, 30, 255)}
INKS["y"] = (240, 192, 32, 255)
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


def painted(picture):
    return [[picture.palette[color] for color in row] for row in picture.to_rows()]


def expected(rows):
    return [[LOOKS[sign] for sign in row] for row in rows]
