"""Parsing colours as files spell them: in hex digits, or by an X11 name."""

import re
from functools import cache
from importlib.resources import files

from cluegrid.errors import FormatError


def hex_color(text: str) -> str | None:
    """Return `#rrggbb` for three or six hex digits with an optional `#`, or None for other text."""
    match = re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", text.lower())
    if match is None:
        return None
    digits = match[1]
    if len(digits) == 3:
        digits = "".join(digit + digit for digit in digits)
    return f"#{digits}"


def color_of(text: str, line: int | None = None) -> str | None:
    """Return `#rrggbb` for an X11 name or for hex digits, or None for other text.

    Raises:
        FormatError: The text is two colours, as in `red/blue`, which mean a cell of two triangles.
    """
    halves = re.split(r"[/\\]", text)
    if len(halves) == 2 and all(_single_color(half) for half in halves):
        raise FormatError(
            f"cells of two triangles, {text}, are not supported; give them one colour", line=line
        )
    return _single_color(text)


def _single_color(text: str) -> str | None:
    return _x11_colors().get(text.lower()) or hex_color(text)


@cache
def _x11_colors() -> dict[str, str]:
    """Return the `#rrggbb` of each X11 name, from a file of words such as `red#ff0000`."""
    text = files(__package__).joinpath("x11_colors.txt").read_text("ascii")
    colors = {}
    for line in text.splitlines():
        if line.startswith("!"):  # a comment
            continue
        for word in line.split():
            name, digits = word.split("#")
            colors[name] = f"#{digits}"
    return colors
