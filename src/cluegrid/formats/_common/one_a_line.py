"""Files that list puzzles as links or IDs, one on each line."""

import re
from collections.abc import Iterator

from cluegrid.formats._common.lines import TextLine, lines_of
from cluegrid.formats._limits import Limits, check_limit

TITLE = r"(?:[^\s#]++[ \t]++)*?"  # the words that may stand before a link


def puzzle_words(form: re.Pattern[str], text: str, limits: Limits) -> Iterator[TextLine]:
    """Yield each word that is meant as a puzzle of this `form`, with the number of its line."""
    check_limit(text.count("\n"), 3 * limits.puzzles, "lines of puzzles")
    for number, line in lines_of(text):
        # Beside a title, a word with several slashes is a puzzle too, if a mangled one.
        for word in [] if line.startswith("#") else line.split():
            if word.count("/") > 2 or (form.fullmatch(word) and ("/" in word or word == line)):
                yield TextLine(number, word)
