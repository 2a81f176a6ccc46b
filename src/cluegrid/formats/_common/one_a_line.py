"""Files that list puzzles as links or IDs, one on each line."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from cluegrid.formats._common.codec import Reader, Sign
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.lines import TextLine, notes
from cluegrid.formats._limits import Limits, check_limit

TITLE = r"(?:[^\s#]++[ \t]++){0,200}?"  # the words that may stand before a link


def list_reader(
    signs: Sequence[Sign], form: re.Pattern[str], parse: Callable[[TextLine, Limits], Draft]
) -> Reader[TextLine]:
    """Make the reader of a list whose puzzles are words of this `form`."""
    return Reader(signs, partial(_split, form), parse, partial(_dropped, form))


def _split(form: re.Pattern[str], text: str, limits: Limits) -> Iterator[TextLine]:
    check_limit(text.count("\n"), 3 * limits.puzzles, "lines of puzzles")
    for number, line in enumerate(text.split("\n"), start=1):
        for word in _puzzle_words(form, line.strip()):
            yield TextLine(number, word)


def _dropped(form: re.Pattern[str], text: str, limits: Limits) -> Iterator[str]:
    for line in map(str.strip, text.split("\n")):
        for word in _puzzle_words(form, line):
            line = line.replace(word, "", 1)
        yield from notes([line])


def _puzzle_words(form: re.Pattern[str], line: str) -> Iterator[str]:
    if line.startswith("#"):
        return
    if form.fullmatch(line):
        yield line
        return
    # Beside a title, a word with several slashes is a puzzle too, if a mangled one.
    for match in re.finditer(r"(?<!\S)[^\s/]*+/\S*+", line):
        if match[0].count("/") > 2 or form.fullmatch(match[0]):
            yield match[0]
