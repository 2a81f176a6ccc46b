"""From a puzzle to its text."""

import html
import re
from string import ascii_lowercase

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.non.entries import METADATA
from cluegrid.formats._common.parts import PuzzleParts, clue_texts
from cluegrid.nonogram._internal import EMPTY, WHITE

_SPDX_ID = re.compile("[A-Za-z0-9][A-Za-z0-9.+-]*")


def compose(parts: PuzzleParts) -> str:
    """Return one puzzle as `.non` text. Refuse a non-white background, or over 26 colours."""
    puzzle = parts.puzzle
    if puzzle.palette[EMPTY] != WHITE:
        raise FormatError("its background is always white")
    if len(parts.colors) > 1:
        signs = parts.color_signs(ascii_lowercase)
        suffixes = signs
    else:  # one ink gets plain numbers, which solvers that know no colours can read
        signs = parts.color_signs("1")
        suffixes = {}

    # The credits come first, since Simpson's reader stops at the last clue.
    lines = [_credit_line(key, parts.credits[key]) for key in METADATA if key in parts.credits]
    if not parts.is_black_and_white:
        lines += [f"color {sign} {puzzle.palette[color]}" for color, sign in signs.items()]
    lines += [f"width {len(parts.columns)}", f"height {len(parts.rows)}"]
    lines += ["", "rows", *clue_texts(parts.rows, ",", "0", suffixes)]
    lines += ["", "columns", *clue_texts(parts.columns, ",", "0", suffixes)]
    if puzzle.goal:
        goal_signs = {EMPTY: "0", **signs}
        goal = "".join(goal_signs[color] for color in puzzle.goal.values())
        lines += ["", f'goal "{goal}"']
    return "\n".join(lines) + "\n"


def _credit_line(key: str, text: str) -> str:
    if key == "license" and _SPDX_ID.fullmatch(text):  # in quotes it would be free text
        return f"license {text}"
    text = html.escape(text, quote=False)
    text = text.replace('"', "&quot;").replace("\n", "&#10;").replace("\r", "&#13;")
    written_key = "by" if key == "author" else key
    return f'{written_key} "{text}"'
