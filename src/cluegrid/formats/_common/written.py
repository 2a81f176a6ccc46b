"""Clues as a file has them: read from their lines, with the file's own names for the colours."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple, TypeAlias

from cluegrid.errors import FormatError
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._limits import Limits, check_limit

BARE = ""  # the colour of a number that names none
_BARE_RUN = re.compile("([0-9]{1,9})()")
_WORD = re.compile(r"[^\s,;]+")
_AFTER_A_COLOR = re.compile(r"(?<=[^0-9])(?=[0-9])")

WrittenRun: TypeAlias = tuple[int, str]  # its length, and the file's name for its colour
# Nearly every run is one of these, and a look-up is several times quicker than parsing.
_COMMON_RUNS = {str(length): (length, BARE) for length in range(1, 200)}


class WrittenClue(NamedTuple):
    """A clue as a file has it."""

    line: int
    runs: list[WrittenRun]


def runs_in(clues: Iterable[WrittenClue]) -> dict[WrittenRun, None]:
    """Return the different runs, in the order in which they first appear."""
    return dict.fromkeys(chain.from_iterable([clue.runs for clue in clues]))


def written_clues(
    lines: Iterable[TextLine], axis: str, limits: Limits, run: re.Pattern[str] = _BARE_RUN
) -> list[WrittenClue]:
    """Read a clue from each line. `run` has a group for the length and one for the colour."""
    clues: list[WrittenClue] = []
    longest = 20 * limits.side + 100
    for line, text in lines:
        check_limit(len(text), longest, "characters in a clue", line)
        try:
            runs = [_COMMON_RUNS[word] for word in text.replace(",", " ").split()]
        except KeyError:
            runs = _runs(text, line, f"{axis} {len(clues) + 1}", run)
        clues.append(WrittenClue(line, runs))
    return clues


def _runs(text: str, line: int, name: str, run: re.Pattern[str]) -> list[WrittenRun]:
    runs = []
    for word in _WORD.findall(text):
        # Runs may follow each other with no space, as in 1a2b, where a letter parts them.
        matches = [run.fullmatch(part) for part in _AFTER_A_COLOR.split(word)]
        for match in matches:
            if match is None or (match is not matches[-1] and not match[2].isalpha()):
                raise unreadable(text, line, name)
            runs.append((int(match[1]), match[2]))
    used = [place for place, (length, _) in enumerate(runs) if length]
    runs = runs[used[0] : used[-1] + 1] if used else []  # zeros at the ends are padding
    if len(runs) > len(used):
        raise FormatError(f"{name}: a 0 stands between two runs", line=line)
    return runs


def unreadable(text: str, line: int, name: str) -> FormatError:
    return FormatError(f"{name}: cannot read the clue {text[:40]!r}", line=line)
