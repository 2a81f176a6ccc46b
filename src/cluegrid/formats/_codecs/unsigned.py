"""Text with no signature and no headings, which may be a picture, clue lines, or neither."""

from collections.abc import Iterator
from functools import partial

import attrs

from cluegrid.formats._codecs import picture, plain
from cluegrid.formats._common.codec import UNKNOWN_FORMAT, Reader
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.lines import Passage
from cluegrid.formats._common.readings import (
    PICTURE_OPTION,
    MisfitError,
    Outcome,
    Progress,
    Reading,
)
from cluegrid.formats._limits import Limits
from cluegrid.formats._tables.cells import EMPTY, signs_in
from cluegrid.formats._tables.table import Table, read_tables, tables_in

_MOST_NOTES = 5  # with more, the text is a document that has a drawing in it


def _parse(passage: Passage, limits: Limits) -> Iterator[Outcome[Draft]]:
    passage.check_size(limits, for_table=True)
    pictures, doubtful_pictures = _pictures(passage, limits)
    outcomes = [
        MisfitError(Progress.NOWHERE, UNKNOWN_FORMAT, line=1),
        *plain.readings(plain.body_of(passage, limits), limits),
        *pictures,
    ]
    for outcome in outcomes:
        if isinstance(outcome, MisfitError) and doubtful_pictures:
            reason = f"{outcome.reason}; if the file is a picture, give {PICTURE_OPTION}"
            yield MisfitError(outcome.progress, reason, outcome.line)
        else:
            yield outcome
    # A doubtful picture is not read by itself, but it is enough to put another reading in doubt.
    if any(isinstance(outcome, Reading) for outcome in outcomes):
        yield from doubtful_pictures


def _pictures(
    passage: Passage, limits: Limits
) -> tuple[list[Outcome[Draft]], list[Reading[Draft]]]:
    """Read a text of unknown format as a picture, in every way, and return two lists.

    The first has the outcomes of the tables that are surely pictures. The second has the successful
    readings of the tables that may be something else.
    """
    credits, passage = picture.split_credits(passage)
    lines = passage.table_lines(limits)
    could_be_clues = plain.could_be_clues(passage, limits)
    alphabet = picture.alphabet_with({})
    as_picture = partial(picture.interpret, legend={}, line=passage.first_line, limits=limits)
    outcomes: list[Outcome[Draft]] = []
    doubtful: list[Reading[Draft]] = []
    for table in tables_in(lines, alphabet):
        is_plain = _is_plainly_drawn(table, could_be_clues)
        for outcome in read_tables([table], alphabet, as_picture, limits):
            if isinstance(outcome, Reading):
                outcome.value.metadata = credits
                reading = attrs.evolve(outcome, passes_over_clues=could_be_clues)
                if is_plain:
                    outcomes.append(reading)
                else:
                    doubtful.append(reading)
            elif is_plain:
                outcomes.append(outcome)
    return outcomes, doubtful


def _is_plainly_drawn(table: Table, could_be_clues: bool) -> bool:
    """Return whether a table is surely a picture, and not prose or a table of figures.

    `could_be_clues` says whether the same text could also be lines of clues.
    """
    signs = signs_in(table.rows)
    titles = [note for note in table.notes if not note.text.startswith("#")]
    is_a_rule = len(table.rows) == len(signs) == 1
    is_blank = signs <= {EMPTY, *picture.PAPER}
    if len(titles) > _MOST_NOTES or (table.notes and (is_a_rule or is_blank)):
        return False
    if signs == {EMPTY} and table.size == (1, 1):
        return False
    drawing_signs = picture.INK | picture.PAPER
    if any(not sign.isdecimal() for sign in signs & drawing_signs):
        return True
    if signs & picture.NUMBERED:
        return not could_be_clues and any(row.cells[:1] == ["0"] for row in table.rows)
    return not (table.cut.has_blanks and "1" in signs)


READER = Reader(plain.split_contest, _parse)
