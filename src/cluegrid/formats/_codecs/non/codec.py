"""From the entries of a `.non` file to a puzzle, and from a puzzle to its text."""

import html
import re
from collections.abc import Sequence
from string import ascii_lowercase

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.non.entries import (
    METADATA,
    Entry,
    bundled,
    dropped,
    entries_of,
    metadata_of,
)
from cluegrid.formats._codecs.non.sections import section
from cluegrid.formats._common.codec import Certainty, Codec, Reader, Sign, Writer
from cluegrid.formats._common.colors import hex_color
from cluegrid.formats._common.draft import BARE, Draft, WrittenClue, WrittenGoal, runs_in
from cluegrid.formats._common.lines import Passage
from cluegrid.formats._common.parts import PuzzleParts, clue_texts
from cluegrid.formats._limits import Limits, check_limit
from cluegrid.nonogram._internal import BLACK, WHITE, stock_colors

_HEADING = r"(rows|columns)\b[ \t:=]*+[0-9]*+[ \t]*+(#.*+)?"
_SPDX_ID = re.compile("[A-Za-z0-9][A-Za-z0-9.+-]*")
_DECLARATION = re.compile(r'([a-z])\s+"?([^\s"]+)"?(?:\s.*)?')


def _compose(parts: PuzzleParts) -> str:
    puzzle = parts.puzzle
    if puzzle.palette[0] != WHITE:
        raise FormatError("its background is always white")
    letters = {} if parts.is_black_and_white else parts.named(ascii_lowercase)
    lines = [_credit(key, parts.credits[key]) for key in METADATA if key in parts.credits]
    lines += [f"color {letter} {puzzle.palette[color]}" for color, letter in letters.items()]
    lines += [f"width {len(parts.columns)}", f"height {len(parts.rows)}"]
    lines += ["", "rows", *clue_texts(parts.rows, ",", "0", letters)]
    lines += ["", "columns", *clue_texts(parts.columns, ",", "0", letters)]
    if puzzle.goal:
        signs = (letters.get(color, "1") if color else "0" for color in puzzle.goal.values())
        lines += ["", f'goal "{"".join(signs)}"']
    return "\n".join([*lines, ""])


def _credit(key: str, text: str) -> str:
    if key == "license" and _SPDX_ID.fullmatch(text):  # in quotes it would be free text
        return f"license {text}"
    text = html.escape(text, quote=False).replace('"', "&quot;")
    text = text.replace("\n", "&#10;").replace("\r", "&#13;")
    return f'{"by" if key == "author" else key} "{text}"'


def _parse(passage: Passage, limits: Limits) -> Draft:
    entries = entries_of(passage.lines(limits))
    rows, columns = section(entries, "rows", limits), section(entries, "columns", limits)
    declared = _declared(entries["color"])
    spellings = dict.fromkeys(name for _, name in runs_in([*rows, *columns]))
    # Beside bare numbers, a letter for black is a second spelling of their colour.
    aliases = {
        letter: BARE for letter, look in declared.items() if look == BLACK and BARE in spellings
    }
    letters = {name: aliases.get(_letter(name), _letter(name)) for name in spellings}
    if any(spellings):
        _check_spellings([*rows, *columns])
        rows, columns = (
            [WrittenClue(line, [(n, letters[name]) for n, name in runs]) for line, runs in clues]
            for clues in (rows, columns)
        )
    used = dict.fromkeys(letters.values())
    looks = {BARE: BLACK, **declared} if BARE in used else declared
    spare = (color for color in stock_colors() if color not in {WHITE, *looks.values()})
    looks |= {letter: next(spare) for letter in used if letter not in looks}
    draft = Draft(rows, columns, looks, metadata=metadata_of(entries))
    for entry in entries["goal"]:
        if draft.goal is not None:
            raise FormatError("a second goal", line=entry.line.number)
        names = {"0": None, "1": next(iter(used)) if len(used) == 1 else BARE, **aliases}
        signs = _goal_signs(entry, len(rows) * len(columns))
        check_limit(len(signs), 2 * limits.side**2, "signs in a goal", entry.line.number)
        draft.goal = WrittenGoal(entry.line.number, list(map(names.get, signs, signs)))
    return draft


def _letter(written: str) -> str:
    return written[:1].lower()


def _check_spellings(clues: Sequence[WrittenClue]) -> None:
    spellings: dict[str, str] = {}
    for clue in clues:
        for _, written in clue.runs:
            if (first := spellings.setdefault(_letter(written), written)) != written:
                raise FormatError(
                    f"{first!r} and {written!r} would be the same colour; "
                    "give each colour one letter of its own",
                    line=clue.line,
                )


def _declared(declarations: Sequence[Entry]) -> dict[str, str]:
    looks: dict[str, str] = {}
    for entry in declarations:
        match = _DECLARATION.fullmatch(entry.value.lower())
        if match is None or (look := hex_color(match[2])) is None:
            raise FormatError(
                f"expected a colour like 'color r #ff0000', not {entry.line.text[:40]!r}",
                line=entry.line.number,
            )
        if (first := looks.setdefault(match[1], look)) != look:
            raise FormatError(
                f"the colour {match[1]} is both {first} and {look}", line=entry.line.number
            )
    return looks


def _goal_signs(entry: Entry, cells: int) -> str:
    """Join a goal's lines, up to its closing quote or, with no quotes, until it is complete."""
    joined = "\n".join([entry.value, *(line.text for line in entry.body)]).strip().lower()
    if joined.startswith('"'):
        return "".join(joined[1:].partition('"')[0].split())
    signs = ""
    for text in joined.split("\n"):
        if len(signs) >= cells or not text:
            break
        signs += "".join(text.split())
    return signs


_SIGNS = [
    Sign.lines(Certainty.SURE, _HEADING, count=2),
    Sign.lines(Certainty.LIKELY, _HEADING),
    Sign.lines(Certainty.TRACE, r"(width|height)\b.*+"),
]
NON = Codec(
    "non",
    Reader(_SIGNS, bundled, _parse, dropped),
    Writer(_compose, "====\n".join, METADATA, colors=True, goal=True),
    other_extensions=["nonpack"],
)
