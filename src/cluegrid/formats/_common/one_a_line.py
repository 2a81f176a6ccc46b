"""Files that list puzzles as links or IDs, one on each line, perhaps beside a title."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from cluegrid.formats._common.codec import Parsed, Reader
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._limits import Limits, check_limit

# The words that may stand before a link: as few as will do, and none with a hash.
TITLE = r"(?:[^\s#]++[ \t]++){0,200}?"
_WORD_WITH_A_SLASH = re.compile(r"(?<!\S)[^\s/]*+/\S*+")


def list_reader(
    form: re.Pattern[str],
    parse: Callable[[TextLine, Limits], Parsed],
    signature: Callable[[str], object],
) -> Reader[TextLine]:
    """Make the reader of such a list.

    Args:
        form: Matches the whole of one link or ID.
        parse: Parses one link or ID.
        signature: Tells from the head of a text that it is such a list.
    """
    return Reader(partial(_split, form), parse, signature)


def _split(form: re.Pattern[str], text: str, limits: Limits) -> Iterator[TextLine]:
    """Yield each link or ID, with the number of its line."""
    most_lines = 3 * limits.puzzles  # leaves room for a title and a blank line each
    longest_line = 4 * limits.side**2 + 10_000
    check_limit(text.count("\n"), most_lines, "lines of puzzles")
    for number, line in enumerate(text.split("\n"), start=1):
        check_limit(len(line), longest_line, "characters in a line", number)
        for word in _puzzle_words(form, line.strip()):
            yield TextLine(number, word)


def _puzzle_words(form: re.Pattern[str], line: str) -> Iterator[str]:
    """Yield the words of a line that are meant as puzzles."""
    if line.startswith("#"):
        return
    if form.fullmatch(line):
        yield line
        return
    for match in _WORD_WITH_A_SLASH.finditer(line):
        word = match[0]
        # A word with several slashes may be a damaged puzzle, which must not be skipped in silence.
        if form.fullmatch(word) or word.count("/") > 2:
            yield word
