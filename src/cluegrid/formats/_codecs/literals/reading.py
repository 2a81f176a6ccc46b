"""From the text of JSON, TOML or a program to the fields of its puzzles."""

import json
import re
import tomllib
from collections.abc import Iterator

from cluegrid.errors import FormatError
from cluegrid.formats._codecs._fields import Field
from cluegrid.formats._codecs.literals.nesting import LineFinder, Pairs, puzzles_in_mapping
from cluegrid.formats._codecs.literals.program import assignments, masked_text, without_comments
from cluegrid.formats._common.codec import has_line
from cluegrid.formats._common.lines import Passage, passage_per_line
from cluegrid.formats._limits import Limits, check_limit, count_openings

TOML_TABLE = (
    r"\[\[?[a-z][\w.-]*+\]\]?"  # [name] or [[name]]
    r"(?:\s*+#.*+)*+"  # comments
    r"\s++\w++ *+="  # the first key
    r"(?! *[0-9]+[ ,;]+[0-9])"  # bare numbers, as in `rows = 2 1`, are not TOML
)
_HAS_TOML_TABLE = has_line(TOML_TABLE)
# Masked text that has only the tokens of JSON. It need not be complete, so that a file which is cut
# off gets the JSON parser's error. Text with a bare key, a spare comma or a missing comma does not
# match, and is read as a program.
_JSON_TOKENS = re.compile(
    r"\s*+(?=[\[{])(?:"
    r"[-+.0-9eE]++(?!\s++[-0-9])"  # a number, unless another follows with no comma
    r'|[\s"\[:]|true|false|null'
    r"|,(?!\s*+[\]}])"  # a comma, unless a closing bracket follows
    r'|\{(?=\s*+["}])'  # an opening brace, unless a bare key follows
    r"|[\]}](?!\s*+[\[{])"  # a closing bracket, unless an opening one follows with no comma
    r")*+"
)
_MARKDOWN_FENCE = re.compile(r"(?m)^```\w*$")
_OBJECTS_ON_SEPARATE_LINES = re.compile(r"\s*+\{.*\}[ \t]*+\n\s*+\{")


def split(text: str, limits: Limits) -> Iterator[list[Field] | FormatError]:
    """Yield the labelled values of each puzzle in JSON, TOML or a program.

    In JSON Lines, a broken line gives an error in its place. Other broken text raises the error.
    """
    if not _OBJECTS_ON_SEPARATE_LINES.match(text):
        yield from puzzles_in(Passage(1, text), limits)
        return
    for passage in passage_per_line(text):
        try:
            yield from puzzles_in(passage, limits)
        except FormatError as error:
            yield FormatError(error.reason, line=passage.first_line)


def puzzles_in(passage: Passage, limits: Limits) -> list[list[Field]]:
    """Return the labelled values of each puzzle in a stretch of JSON, TOML or a program.

    Raise `FormatError` if the text is broken or too large.
    """
    most_words = 5 * limits.puzzles + 500_000
    most_characters = 4 * limits.side**2 + 8 * most_words
    check_limit(count_openings(passage.text), 2 * most_words, "lists and words")
    check_limit(len(passage.text), most_characters, "characters of lists and words")
    text = _MARKDOWN_FENCE.sub("", passage.text)
    masked = masked_text(text, most_words)
    try:
        return puzzles_in_mapping(_parse(text, masked, limits), LineFinder(passage))
    except json.JSONDecodeError as error:
        ends_early = error.pos >= len(text.rstrip())
        reason = "the JSON ends early" if ends_early else f"the JSON is broken: {error.msg}"
        raise FormatError(reason, line=error.lineno) from None
    except FormatError:  # this is a ValueError too, but already says what is wrong
        raise
    except (ValueError, RecursionError, MemoryError) as error:
        raise FormatError(f"the data is broken: {str(error)[:100]}") from None


def _parse(text: str, masked: str, limits: Limits) -> Pairs:
    """Parse a text as JSON, as TOML or as a program, and return its outermost names and values.

    A JSON value has the name "". `masked` is the text with its comments and strings hidden.
    """
    if _JSON_TOKENS.fullmatch(masked):
        value = json.loads(without_comments(text), object_pairs_hook=tuple)
        return [("", value)]
    # The other parsers are far slower than that of JSON, so they get less text.
    most_characters = 200 * limits.side + 10_000
    check_limit(len(text), most_characters, "characters of lists and words in code")
    if _HAS_TOML_TABLE(masked):
        return tomllib.loads(text).items()
    return assignments(without_comments(text), masked)
