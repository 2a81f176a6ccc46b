"""A puzzle in a file's own terms, and the step from there to a `Puzzle`.

A `Puzzle` numbers its colours, but a file knows each colour by a *name*: a letter, a word or a
sign. A colour's *look* is its `#rrggbb`. A *draft* keeps the names, and also the line that each
clue came from, so that an error can point at the place in the file.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple, TypeAlias

import attrs

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.nonogram import Puzzle
from cluegrid.nonogram._internal import (
    BLACK,
    EMPTY,
    WHITE,
    Reporter,
    picture_of,
    puzzle_of,
    run_of,
)
from cluegrid.topology import Rectangle
from cluegrid.topology._internal import numbering_of

BARE = ""  # the name of the colour of a plain number, such as the 2 in `2 1r`

_BARE_RUN = re.compile("([0-9]{1,9})()")  # a length, and an empty group for the colour's name
_CLUE_WORD = re.compile(r"[^\s,;]+")
_START_OF_NEXT_RUN = re.compile(r"(?<=[^0-9])(?=[0-9])")

WrittenRun: TypeAlias = tuple[int, str]  # a length, and the name of a colour
# Nearly every run is one of these, and a look-up is several times quicker than parsing.
_COMMON_RUNS = {str(length): (length, BARE) for length in range(1, 200)}


class WrittenClue(NamedTuple):
    """A clue as a file has it, with the number of its line."""

    line: int
    runs: list[WrittenRun]


class WrittenGoal(NamedTuple):
    """A goal as a file has it: the name of each cell's colour, row by row, or None if empty."""

    line: int
    cells: Sequence[str | None]


def distinct_runs(clues: Iterable[WrittenClue]) -> list[WrittenRun]:
    """Return each run of the clues once, in the order in which the runs first appear."""
    runs = chain.from_iterable([clue.runs for clue in clues])
    return list(dict.fromkeys(runs))


def written_clues(
    lines: Iterable[TextLine], axis: str, limits: Limits, run_pattern: re.Pattern[str] = _BARE_RUN
) -> list[WrittenClue]:
    """Parse a clue from each line, and raise `FormatError` for a line that is not a clue.

    Args:
        lines: The clues, one on each line.
        axis: What an error calls a clue before its number, such as "row".
        limits: The limits, which bound the length of a clue.
        run_pattern: Matches one run, with a group for its length and a group for its colour's name.
    """
    clues: list[WrittenClue] = []
    longest_allowed = 20 * limits.side + 100
    for line, text in lines:
        check_limit(len(text), longest_allowed, "characters in a clue", line)
        try:
            runs = [_COMMON_RUNS[word] for word in text.replace(",", " ").split()]
        except KeyError:
            where = f"{axis} {len(clues) + 1}"
            runs = _parse_runs(text, line, where, run_pattern)
            runs = _without_padding(runs, line, where)
        clues.append(WrittenClue(line, runs))
    return clues


def _parse_runs(text: str, line: int, where: str, run_pattern: re.Pattern[str]) -> list[WrittenRun]:
    runs = []
    for word in _CLUE_WORD.findall(text):
        # Runs may follow each other with no space, as in 1a2b, but only if letters part them.
        parts = _START_OF_NEXT_RUN.split(word)
        for position, part in enumerate(parts, start=1):
            match = run_pattern.fullmatch(part)
            if match is None:
                raise unreadable_clue(text, line, where)
            length, name = match.groups()
            if position < len(parts) and not name.isalpha():
                raise unreadable_clue(text, line, where)
            runs.append((int(length), name))
    return runs


def _without_padding(runs: list[WrittenRun], line: int, where: str) -> list[WrittenRun]:
    """Remove the zeros from both ends of a clue, and refuse a zero anywhere else.

    `line` and `where`, such as "row 2", place the clue in the error.
    """
    nonzero = [index for index, (length, _) in enumerate(runs) if length > 0]
    if not nonzero:
        return []
    inner_runs = runs[nonzero[0] : nonzero[-1] + 1]
    if len(inner_runs) > len(nonzero):
        raise FormatError(f"{where}: a 0 stands between two runs", line=line)
    return inner_runs


def unreadable_clue(text: str, line: int, where: str) -> FormatError:
    """Return the error for a line that is not a clue. `where` names the clue, as in "row 2"."""
    return FormatError(f"{where}: cannot read the clue {text[:40]!r}", line=line)


def _clue_of(cells: Iterable[str | None], line: int) -> WrittenClue:
    """Return the clue of a row or column of colours' names, marked with its `line` in the file."""
    runs = [(len(list(run)), name) for name, run in groupby(cells) if name is not None]
    return WrittenClue(line, runs)


@attrs.define
class Draft:
    """A rectangular puzzle in a file's own terms. It has not been checked.

    Attributes:
        rows: The clues of the rows.
        columns: The clues of the columns.
        looks: The look of each name. The colours that the clues use are numbered in this order.
        background: The look of an empty cell.
        goal: The picture, if the file has one.
        givens: The colour of each given cell, by its number.
        metadata: The title and the other credits.
    """

    rows: Sequence[WrittenClue]
    columns: Sequence[WrittenClue]
    looks: Mapping[str, str] = attrs.Factory(lambda: {BARE: BLACK})
    background: str = WHITE
    goal: WrittenGoal | None = None
    givens: Mapping[Pair, int] | None = None
    metadata: Mapping[str, str] | None = None

    @staticmethod
    def of_picture(line: int, grid: Sequence[Sequence[str | None]], limits: Limits) -> "Draft":
        """Return the unchecked puzzle of a picture: rows of colours' names, with None for empty.

        Refuse uneven rows, and a side of 0 or over the limit. `line` is the picture's line in the
        file.
        """
        widths = {len(row) for row in grid}
        if len(widths) != 1:
            raise FormatError("the rows of the goal differ in length", line=line)
        check_side(len(grid), limits, line)
        check_side(len(grid[0]), limits, line)
        rows = [_clue_of(row, line) for row in grid]
        columns = [_clue_of(column, line) for column in zip(*grid, strict=True)]
        cells = list(chain.from_iterable(grid))
        return Draft(rows, columns, goal=WrittenGoal(line, cells))

    def puzzle(self, limits: Limits) -> Puzzle[Pair]:
        """Return the finished puzzle, or raise a `FormatError` that names the line at fault."""
        written = [*self.rows, *self.columns]
        clue_lines = [clue.line for clue in written]
        last_line = max(clue_lines, default=None)
        check_side(len(self.rows), limits, last_line)
        check_side(len(self.columns), limits, last_line)
        board = numbering_of(Rectangle(width=len(self.columns), height=len(self.rows)))

        row_runs = distinct_runs(self.rows)
        column_runs = distinct_runs(self.columns)
        names = self._used_names(row_runs, column_runs)
        check_limit(len(names), limits.colors, "colours", self.rows[0].line)
        numbers = {name: number for number, name in enumerate(names, start=1)}
        inks = [self.looks[name] for name in names] or [BLACK]
        palette = [self.background, *inks]

        numbered_runs = {}
        for length, name in row_runs + column_runs:
            numbered_runs[length, name] = run_of(length, numbers[name])
        clues = []
        for clue in written:
            runs = [numbered_runs[run] for run in clue.runs]
            clues.append(tuple(runs))

        goal = None
        goal_line = None
        if self.goal is not None:
            goal = picture_of(board, self._goal_colors(self.goal, numbers), palette)
            goal_line = self.goal.line
        names_by_number = dict(enumerate(names, start=1))
        return puzzle_of(
            board,
            tuple(clues),
            givens=self.givens,
            goal=goal,
            metadata=self.metadata,
            palette=palette,
            reporter=_LineReporter(names_by_number, clue_lines, goal_line),
        )

    def _goal_colors(self, goal: WrittenGoal, numbers: Mapping[str, int]) -> list[int]:
        """Return the number of each cell's colour in a goal, given the `numbers` of the names.

        Refuse a goal of the wrong size, or with a colour that no clue has.
        """
        width = len(self.columns)
        cell_count = width * len(self.rows)
        if len(goal.cells) != cell_count:
            raise FormatError(
                f"the goal has {len(goal.cells)} cells, but the grid has {cell_count}",
                line=goal.line,
            )
        colors: dict[str | None, int] = {None: EMPTY}
        colors.update(numbers.items())
        try:
            return [colors[name] for name in goal.cells]
        except KeyError as error:
            name = error.args[0]
            sign = "1" if name == BARE else name
            row = goal.cells.index(name) // width + 1
            raise FormatError(
                f"the goal has {sign!r} in row {row}, a colour that no clue has", line=goal.line
            ) from None

    def _used_names(
        self, row_runs: Iterable[WrittenRun], column_runs: Iterable[WrittenRun]
    ) -> list[str]:
        """Return the names of the colours that the clues use, in the order of `looks`.

        Refuse a colour that is not declared. If there are several colours, also refuse one that
        only the rows or only the columns have, unless it is the colour of plain numbers.
        """
        in_rows = {name for _, name in row_runs}
        in_columns = {name for _, name in column_runs}
        used = in_rows | in_columns
        if in_rows != in_columns or not used <= self.looks.keys():
            # A stray colour, such as an O typed for a 0, is reported on its own line. Any other
            # mismatch is left to the check of the totals.
            strays = (in_rows ^ in_columns) - {BARE} if len(used) > 1 else set()
            self._check_names(self.rows, "row", "column", strays)
            self._check_names(self.columns, "column", "row", strays)
        return [name for name in self.looks if name in used]

    def _check_names(
        self, clues: Sequence[WrittenClue], axis: str, other_axis: str, strays: set[str]
    ) -> None:
        """Refuse the first run whose colour is not declared, or is among the `strays`.

        The `strays` are the colours that only one axis has. The axes' names are for the error.
        """
        for number, clue in enumerate(clues, start=1):
            for _, name in clue.runs:
                if name not in self.looks:
                    fault = "no colour" if name == BARE else f"the colour {name!r} is not declared"
                    raise FormatError(f"{axis} {number}: {fault}", line=clue.line)
                if name in strays:
                    raise FormatError(
                        f"{axis} {number} has the colour {name!r}, but no {other_axis} has",
                        line=clue.line,
                    )


@attrs.frozen
class _LineReporter(Reporter):
    """Turns each mistake that the checks of a puzzle find into an error with the file's line."""

    clue_lines: Sequence[int] = ()
    goal_line: int | None = None

    def on_clue(self, place: int, reason: str) -> FormatError:
        return FormatError(reason, line=self.clue_lines[place])

    def on_totals(self, reason: str) -> FormatError:
        return FormatError(reason, line=max(self.clue_lines))

    def on_goal(self, reason: str) -> FormatError:
        return FormatError(reason, line=self.goal_line)
