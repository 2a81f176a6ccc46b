"""Files that list puzzles as links or IDs, one on each line, perhaps beside a title."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from cluegrid.formats._common.codec import Parsed, Reader, Signature
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._limits import Limits, check_limit

# A title is up to 200 words before a link. A `#` would start a comment, so no word has one.
TITLE = r"(?:[^\s#]++[ \t]++){0,200}?"
_WORD_WITH_A_SLASH = re.compile(r"(?<!\S)[^\s/]*+/\S*+")
_LINES_PER_PUZZLE = 3  # the link, a title and a blank line


def list_reader(
    puzzle_pattern: re.Pattern[str],
    parse: Callable[[TextLine, Limits], Parsed],
    signature: Signature,
) -> Reader[TextLine]:
    """Return the reader of a format whose files list links or IDs.

    Args:
        puzzle_pattern: Matches the whole of one link or ID.
        parse: Parses one link or ID.
        signature: Recognises the format from the head of a text.
    """
    return Reader(partial(_split, puzzle_pattern), parse, signature)


def _split(puzzle_pattern: re.Pattern[str], text: str, limits: Limits) -> Iterator[TextLine]:
    """Yield each link or ID, with the number of its line."""
    check_limit(text.count("\n"), _LINES_PER_PUZZLE * limits.puzzles, "lines of puzzles")
    longest_allowed = 4 * limits.side**2 + 10_000
    for number, line in enumerate(text.split("\n"), start=1):
        check_limit(len(line), longest_allowed, "characters in a line", number)
        for word in _puzzle_words(puzzle_pattern, line.strip()):
            yield TextLine(number, word)


def _puzzle_words(puzzle_pattern: re.Pattern[str], line: str) -> Iterator[str]:
    """Yield the links or IDs in a line: the whole line, if it matches `puzzle_pattern`.

    Otherwise yield each word that has a slash and matches. A word with three or more slashes is
    yielded even if it does not match, so that a damaged link gets an error. A line that starts with
    `#` yields nothing.
    """
    if line.startswith("#"):  # a comment
        return
    if puzzle_pattern.fullmatch(line):
        yield line
        return
    for match in _WORD_WITH_A_SLASH.finditer(line):
        word = match[0]
        # A word with several slashes may be a damaged puzzle, which must not be skipped in silence.
        if puzzle_pattern.fullmatch(word) or word.count("/") > 2:
            yield word
