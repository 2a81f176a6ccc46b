"""The ways to divide a text into the parts of a table, and the checks that each must pass."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from statistics import mode
from typing import TypeVar

import attrs

from cluegrid._core.words import counted
from cluegrid.errors import FormatError
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._common.readings import (
    MARKED,
    ORDINARY,
    UNLIKELY,
    MisfitError,
    Outcome,
    Progress,
    Reading,
    Size,
)
from cluegrid.formats._limits import Limits, check_side
from cluegrid.formats._tables.cells import Cut, Row, cuts, signs_in, without_side_bars
from cluegrid.formats._tables.labels import may_be_top_labels, split_left_labels, top_labels
from cluegrid.formats._tables.notes import bodies, is_underline, notes_among, stated_sides, unframed

T = TypeVar("T")

# An edge may count to 3 by chance, but hardly beyond.
_TELLING_LABEL = 4
_CUT_DESCRIPTIONS = {
    Cut.SPACED: "with spaces between its cells",
    Cut.PACKED_WITH_BLANKS: "in which each space is a cell",
    Cut.SPACED_WITH_BLANKS: "whose cells are two signs wide or more",
}


@attrs.frozen(kw_only=True)
class Table:
    """One way to divide a text.

    Attributes:
        rows: The cells, without labels. They may not yet form a rectangle.
        cut: What parts the cells.
        notes: The lines of words above and below.
        size_line: The line that states the width, the height and perhaps the mines.
        top_labels: The labels of the columns, if there are any.
        left_labels: The labels of the rows, if there are any.
    """

    rows: Sequence[Row]
    cut: Cut = Cut.DELIMITED
    notes: Sequence[TextLine] = ()
    size_line: TextLine | None = None
    top_labels: Sequence[str] = ()
    left_labels: Sequence[str] = ()

    @property
    def size(self) -> Size:
        return Size(mode(len(row.cells) for row in self.rows if row.cells), len(self.rows))

    @property
    def line(self) -> int:
        return self.rows[0].line

    @property
    def weight(self) -> int:
        """A score of -1, 0 or 1 for how likely it is that the table's labels are not really cells.

        It is `UNLIKELY` (-1) if the only label is one number. It is `MARKED` (1) if the labels
        count to 4 or more and no cell holds the highest. Otherwise, as with no labels, it is 0.
        """
        labels = [*self.top_labels, *self.left_labels]
        numbers = [int(label) for label in labels if label.isdecimal()]
        if len(labels) == len(numbers) == 1:  # a lone 0 or 1 counts nothing
            return UNLIKELY
        greatest = max(numbers, default=0)
        if greatest >= _TELLING_LABEL and str(greatest) not in signs_in(self.rows):
            return MARKED
        return ORDINARY

    def reading(self, value: T, noun: str, weight: int = ORDINARY) -> Reading[T]:
        """Return `value` as one way to read the text, described by a `noun` such as "picture".

        `weight` is added to the table's own weight, and says how likely this way is.
        """
        if self.top_labels or self.left_labels:
            detail = "with labels"
        elif self.size_line:
            detail = "below its size"
        else:
            detail = _CUT_DESCRIPTIONS.get(self.cut, "")
        return Reading(
            value=value,
            size=self.size,
            description=f"a {self.size} {noun} {detail}".rstrip(),
            line=self.line,
            weight=self.weight + weight,
        )


@attrs.frozen(kw_only=True)
class Alphabet:
    """The signs of one kind of table.

    Attributes:
        noun: What the table is called in errors.
        signs: Every sign that a cell may hold.
        legend: Tells the user what a cell may hold.
        unknown: The error for a text that is not such a table at all.
        outlines: Decides about the empty cells at the edges. It returns the rows once for each
            outline that the table may have.
    """

    noun: str
    signs: Collection[str]
    legend: str
    unknown: str
    outlines: Callable[[Sequence[Row], Cut], Iterable[Sequence[Row]]]


def tables_in(lines: Sequence[TextLine], alphabet: Alphabet) -> Iterator[Table]:
    """Yield each way to read lines as a table of cells, with any labels, notes and stated size.

    The ways that find labels or a size come first.
    """
    lines = unframed(lines)
    letters = {sign for sign in alphabet.signs if sign.isalpha()}
    notes = notes_among(lines, letters)
    in_order = sorted(notes)
    for size_line, rest in _size_lines(lines, notes):
        for body in bodies(rest, notes):
            for table in _labelled_or_not(body, alphabet):
                if _may_state_the_size(size_line, table.size):
                    yield attrs.evolve(table, notes=in_order, size_line=size_line)


def bare_tables(lines: Sequence[TextLine], alphabet: Alphabet) -> Iterator[Table]:
    """Yield each way to cut lines into a table, for lines with no labels, notes or size."""
    for cut, rows in cuts(lines):
        for outlined in alphabet.outlines(rows, cut):
            yield Table(rows=outlined, cut=cut)


def read_tables(
    tables: Iterable[Table],
    alphabet: Alphabet,
    interpret: Callable[[Table], Iterable[Reading[T]]],
    limits: Limits,
    line: int = 1,
) -> Iterator[Outcome[T]]:
    """Check each table, and yield the readings that `interpret` gives it, or else its fault.

    A table must be a rectangle of the `alphabet`'s signs, of any size that it states, and within
    the `limits`.

    The first outcome is the fault of a text, beginning on this `line`, that is no table at all.
    """
    yield MisfitError(Progress.NOWHERE, alphabet.unknown, line)
    for table in tables:
        try:
            _check_signs(table, alphabet)
            _check_rectangle(table, alphabet)
            _check_stated_size(table, alphabet)
            check_side(max(table.size), limits, table.line)
            yield from interpret(table)
        except MisfitError as misfit:
            yield misfit
        except FormatError as error:
            reason = error.reason
            longer = _with_size_line_as_a_row(table)
            if longer is not None:
                outcomes = read_tables([longer], alphabet, interpret, limits)
                if any(isinstance(outcome, Reading) for outcome in outcomes):
                    reason += f"; if the line is a row, put the size {longer.size} above it"
            yield MisfitError(Progress.SENSE, reason, error.line or table.line)


def _with_size_line_as_a_row(table: Table) -> Table | None:
    """Return the table with a wrong size, such as `2X32`, as its first row.

    Return None unless the size is wrong, and the table has no labels and nothing between its cells.
    """
    if table.size_line is None or _matches(table.size_line, table.size):
        return None
    if table.cut is not Cut.PACKED or table.top_labels or table.left_labels:
        return None
    first_row = Row(table.size_line.number, list(table.size_line.text.strip()))
    return attrs.evolve(table, rows=[first_row, *table.rows], size_line=None)


def stray_sign(table: Table, strays: Collection[str], explanation: str) -> MisfitError:
    """Return the error for the first cell that is among the `strays`, ending in `explanation`."""
    number, line, sign = next(
        (number, row.line, cell)
        for number, row in enumerate(table.rows, start=1)
        for cell in row.cells
        if cell in strays
    )
    return MisfitError(Progress.SIGNS, f"row {number} holds {sign[:40]!r}{explanation}", line)


def is_crossed(size_line: TextLine) -> bool:
    """Return whether a size is written as `5x4`, and not as `5 4`."""
    return bool(re.search("[xX\u00d7]", size_line.text))


def _size_lines(
    lines: Sequence[TextLine], notes: Collection[TextLine]
) -> Iterator[tuple[TextLine | None, Sequence[TextLine]]]:
    """Yield each choice of a line that states a table's size, or None, with the lines that remain.

    Only the first line that is neither blank nor among the `notes` can state a size, as in `5x4`.
    """
    written = (index for index, line in enumerate(lines) if line.text.strip() and line not in notes)
    first = next(written, None)
    if first is None or len(lines[first].sides) < 2:
        yield None, lines
        return
    rest = lines[first + 1 :]
    yield lines[first], rest
    # `1x1` is a row only in a table that is drawn with x.
    has_x_cells = any("x" in line.text.lower() for line in rest if line not in notes)
    if has_x_cells or not is_crossed(lines[first]):
        yield None, lines


def _may_state_the_size(size_line: TextLine | None, size: Size) -> bool:
    """Return whether a line may state the size of a table of this `size`. None always passes.

    `5x4` passes even if it is wrong, but `5 4` must match, in either order.
    """
    return size_line is None or is_crossed(size_line) or _matches(size_line, size)


def _matches(size_line: TextLine, size: Size) -> bool:
    return sorted(size_line.sides[:2]) == sorted(size)


def _labelled_or_not(body: Sequence[TextLine], alphabet: Alphabet) -> Iterator[Table]:
    top = next((index for index, line in enumerate(body) if line.text.strip()), None)
    if top is not None and may_be_top_labels(body[top].text):
        rests = [body[top + 1 :]]
        if rests[0] and is_underline(rests[0][0]):
            rests.append(body[top + 2 :])
        for rest in rests:
            for table in _left_labelled_or_not(rest, alphabet):
                has_corner = len(table.left_labels) > 1
                labels = top_labels(body[top].text, table.size.width, has_corner=has_corner)
                if labels:
                    yield attrs.evolve(table, top_labels=labels)
    yield from _left_labelled_or_not(body, alphabet)


def _left_labelled_or_not(body: Sequence[TextLine], alphabet: Alphabet) -> Iterator[Table]:
    for lines in without_side_bars(body):
        split = split_left_labels(lines)
        if split:
            labels, rest = split
            for table in bare_tables(rest, alphabet):
                if len(table.rows) == len(labels):
                    yield attrs.evolve(table, left_labels=labels)
        yield from bare_tables(lines, alphabet)


def _check_signs(table: Table, alphabet: Alphabet) -> None:
    strays = signs_in(table.rows).difference(alphabet.signs)
    if not strays:
        return
    cells = [cell for row in table.rows for cell in row.cells]
    if 2 * sum(cell in strays for cell in cells) >= len(cells):
        raise MisfitError(Progress.NOWHERE, alphabet.unknown, table.line)
    raise stray_sign(table, strays, f"; {alphabet.legend}")


def _check_rectangle(table: Table, alphabet: Alphabet) -> None:
    width = table.size.width
    for number, (line, cells) in enumerate(table.rows, start=1):
        if not cells:
            reason = f"row {number} is blank; fill it, or delete the line"
            raise MisfitError(Progress.SHAPE, reason, line)
        if len(cells) != width:
            found = counted(len(cells), "cell")
            reason = f"row {number} has {found}, but the {alphabet.noun} is {width} wide"
            raise MisfitError(Progress.SHAPE, reason, line)


def _check_stated_size(table: Table, alphabet: Alphabet) -> None:
    found = f"the {alphabet.noun} is {table.size}"
    if table.size_line and not _matches(table.size_line, table.size):
        stated = Size(*table.size_line.sides[:2])
        raise FormatError(f"{found}, but this line says {stated}", line=table.size_line.number)
    for line, name, cells in stated_sides(table.notes):
        if cells != getattr(table.size, name):
            raise FormatError(f"{found}, but this line says that its {name} is {cells}", line=line)
