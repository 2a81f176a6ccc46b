"""Files that list puzzles as links or IDs, one on each line."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from cluegrid.formats._common.codec import Reader
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._limits import Limits, check_limit

TITLE = r"(?:[^\s#]++[ \t]++){0,200}?"  # the words that may stand before a link


def list_reader(
    form: re.Pattern[str],
    parse: Callable[[TextLine, Limits], Draft],
    signature: Callable[[str], object],
) -> Reader[TextLine]:
    """Make the reader of a list whose puzzles are words of this `form`."""
    return Reader(partial(_split, form), parse, signature)


def _split(form: re.Pattern[str], text: str, limits: Limits) -> Iterator[TextLine]:
    check_limit(text.count("\n"), 3 * limits.puzzles, "lines of puzzles")
    for number, line in enumerate(text.split("\n"), start=1):
        check_limit(len(line), 4 * limits.side**2 + 10_000, "characters in a line", number)
        for word in _puzzle_words(form, line.strip()):
            yield TextLine(number, word)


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
