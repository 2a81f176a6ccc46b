"""Colours as files spell them."""

import re
from functools import cache
from importlib.resources import files

from cluegrid.errors import FormatError


def hex_color(text: str) -> str | None:
    """Return `#rrggbb` for three or six hex digits, with or without the `#`."""
    match = re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", text.lower())
    if match is None:
        return None
    return "#" + (match[1] if len(match[1]) == 6 else "".join(digit * 2 for digit in match[1]))


def color_of(text: str, line: int | None = None) -> str | None:
    """Also take an X11 name. Two colours, as in `red/blue`, are refused by what they mean."""
    halves = [_x11().get(half.lower()) or hex_color(half) for half in re.split(r"[/\\]", text)]
    if len(halves) == 2 and all(halves):
        fault = f"cells of two triangles, {text}, are not supported; give them one colour"
        raise FormatError(fault, line=line)
    return halves[0] if len(halves) == 1 else None


@cache
def _x11() -> dict[str, str]:
    lines = files(__package__).joinpath("x11_colors.txt").read_text("ascii").splitlines()
    words = (word for line in lines if not line.startswith("!") for word in line.split())
    return {name: f"#{digits}" for name, digits in (word.split("#") for word in words)}
