"""A puzzle in a file's own terms, and the step from there to a `Puzzle`.

A `Puzzle` numbers its colours, but a file knows each colour by a *name*: a letter, a word or a
sign. A colour's *look* is its `#rrggbb`. A *draft* keeps the names, and also the line that each
clue came from, so that an error can point at the place in the file.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple, TypeAlias, TypeVar

import attrs

from cluegrid._core.cells import Pair
from cluegrid._core.words import counted
from cluegrid._kernel import twinned
from cluegrid.errors import FormatError
from cluegrid.formats._common.lines import NumberedText
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.nonogram import Puzzle
from cluegrid.nonogram._internal import (
    BLACK,
    EMPTY,
    WHITE,
    Reporter,
    colors_in,
    picture_of,
    puzzle_of,
    recolored,
)
from cluegrid.topology import Rectangle
from cluegrid.topology._internal import numbering_of

BARE = ""  # the name of the colour of a plain number, such as the 2 in `2 1r`

_BARE_RUN = re.compile("([0-9]{1,9})()")  # a length, and an empty group for the colour's name
_CLUE_WORD = re.compile(r"[^\s,;]+")
_START_OF_NEXT_RUN = re.compile(r"(?<=[^0-9])(?=[0-9])")

WrittenRun: TypeAlias = tuple[int, str]  # a length, and the name of a colour
WrittenRuns: TypeAlias = tuple[WrittenRun, ...]
WrittenClue: TypeAlias = tuple[int, WrittenRuns]  # the number of a clue's line, and its runs

# Nearly every run is one of these, and a look-up is several times quicker than parsing.
_COMMON_RUNS = {str(length): (length, BARE) for length in range(1, 200)}

_Sign = TypeVar("_Sign", bound=Hashable)


class WrittenGoal(NamedTuple):
    """A goal as a file has it.

    Attributes:
        line: The number of the goal's first line.
        signs: The sign of each cell, row by row.
        names: The name of the colour that each sign stands for, or None for an empty cell.
    """

    line: int
    signs: Sequence[Hashable]
    names: Mapping[Any, str | None]


@twinned
def translated(signs: Sequence[_Sign], color_of: Callable[[_Sign], int]) -> tuple[int, ...]:
    """Return the colour of each sign. `color_of` is called once for each different sign."""
    colors = {sign: color_of(sign) for sign in dict.fromkeys(signs)}
    return tuple([colors[sign] for sign in signs])


def written_clues(
    lines: Iterable[NumberedText],
    axis: str,
    limits: Limits,
    run_pattern: re.Pattern[str] = _BARE_RUN,
    bare: Callable[[str], str] = str,
) -> list[WrittenClue]:
    """Parse a clue from each line, and raise `FormatError` for a line that is not a clue.

    Args:
        lines: The clues, one on each line.
        axis: What an error calls a clue before its number, such as "row".
        limits: The limits, which bound the length of a clue.
        run_pattern: Matches one run, with a group for its length and a group for its colour's name.
        bare: Strips a line that is not plain numbers, as of its quotes. By default, nothing does.
    """
    longest_allowed = 20 * limits.side + 100

    def parse_line(line: int, text: str, clue_number: int) -> WrittenRuns:
        text = bare(text)
        check_limit(len(text), longest_allowed, "characters in a clue", line)
        where = f"{axis} {clue_number}"
        return _without_padding(_parse_runs(text, line, where, run_pattern), line, where)

    return parse_lines(lines, longest_allowed, parse_line)


@twinned
def parse_lines(
    lines: Iterable[NumberedText], longest: int, parse_line: Callable[[int, str, int], WrittenRuns]
) -> list[WrittenClue]:
    """Return each line of clues as a pair of the line's number and the clue's runs.

    Small plain numbers are looked up, in a line of at most `longest` characters. For any other
    line, `parse_line` gets the line's number, its text and the clue's number, counted from 1.
    """
    clues: list[WrittenClue] = []
    for line, text in lines:
        runs = _common_runs(text) if len(text) <= longest else None
        if runs is None:
            runs = parse_line(line, text, len(clues) + 1)
        clues.append((line, runs))
    return clues


def _common_runs(text: str) -> WrittenRuns | None:
    """Return the runs of a clue that is 0, or is small numbers, commas and spaces; or else None."""
    if text == "0":
        return ()
    try:
        return tuple([_COMMON_RUNS[word] for word in text.replace(",", " ").split()])
    except KeyError:
        return None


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


def _without_padding(runs: list[WrittenRun], line: int, where: str) -> WrittenRuns:
    """Remove the zeros from both ends of a clue, and refuse a zero anywhere else.

    `line` and `where`, such as "row 2", place the clue in the error.
    """
    nonzero = [index for index, (length, _) in enumerate(runs) if length > 0]
    if not nonzero:
        return ()
    inner_runs = runs[nonzero[0] : nonzero[-1] + 1]
    if len(inner_runs) > len(nonzero):
        raise FormatError(f"{where}: a 0 stands between two runs", line=line)
    return tuple(inner_runs)


def unreadable_clue(text: str, line: int, where: str) -> FormatError:
    """Return the error for a line that is not a clue. `where` names the clue, as in "row 2"."""
    return FormatError(f"{where}: cannot read the clue {text[:40]!r}", line=line)


def _clue_of(cells: Iterable[str | None], line: int) -> WrittenClue:
    """Return the clue of a row or column of colours' names, marked with its `line` in the file."""
    runs = [(len(list(run)), name) for name, run in groupby(cells) if name is not None]
    return line, tuple(runs)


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
        names = {name: name for name in set(cells)}
        return Draft(rows, columns, goal=WrittenGoal(line, cells, names))

    def puzzle(self, limits: Limits) -> Puzzle[Pair]:
        """Return the finished puzzle, or raise a `FormatError` that names the line at fault."""
        written = [*self.rows, *self.columns]
        clue_lines = [line for line, _ in written]
        last_line = max(clue_lines, default=None)
        check_side(len(self.rows), limits, last_line)
        check_side(len(self.columns), limits, last_line)
        board = numbering_of(Rectangle(width=len(self.columns), height=len(self.rows)))

        rows = [runs for _, runs in self.rows]
        columns = [runs for _, runs in self.columns]
        names = self._used_names(set(colors_in(rows)), set(colors_in(columns)))
        check_limit(len(names), limits.colors, "colours", clue_lines[0])
        numbers = {name: number for number, name in enumerate(names, start=1)}
        inks = [self.looks[name] for name in names] or [BLACK]
        palette = [self.background, *inks]

        goal = None
        goal_line = None
        if self.goal is not None:
            goal = picture_of(board, self._goal_colors(self.goal, numbers), palette)
            goal_line = self.goal.line
        names_by_number = dict(enumerate(names, start=1))
        return puzzle_of(
            board,
            recolored(rows + columns, numbers),
            givens=self.givens,
            goal=goal,
            metadata=self.metadata,
            palette=palette,
            reporter=_LineReporter(names_by_number, clue_lines, goal_line),
        )

    def _goal_colors(self, goal: WrittenGoal, numbers: Mapping[str, int]) -> tuple[int, ...]:
        """Return the number of each cell's colour in a goal, given the `numbers` of the names.

        Refuse a goal of the wrong size, or with a colour that no clue has.
        """
        width = len(self.columns)
        cell_count = width * len(self.rows)
        if len(goal.signs) != cell_count:
            raise FormatError(
                f"the goal has {counted(len(goal.signs), 'cell')}, but the grid has {cell_count}",
                line=goal.line,
            )

        def color_of(sign: Hashable) -> int:
            name = goal.names[sign]
            if name is None:
                return EMPTY
            if name not in numbers:
                spelling = "1" if name == BARE else name
                row = goal.signs.index(sign) // width + 1
                raise FormatError(
                    f"the goal has {spelling!r} in row {row}, a colour that no clue has",
                    line=goal.line,
                )
            return numbers[name]

        return translated(goal.signs, color_of)

    def _used_names(self, in_rows: set[str], in_columns: set[str]) -> list[str]:
        """Return the names of the colours that the rows or the columns use, in `looks` order.

        Refuse a colour that is not declared. If there are several colours, also refuse one that
        only the rows or only the columns have, unless it is the colour of plain numbers.
        """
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
        for number, (line, runs) in enumerate(clues, start=1):
            for _, name in runs:
                if name not in self.looks:
                    fault = "no colour" if name == BARE else f"the colour {name!r} is not declared"
                    raise FormatError(f"{axis} {number}: {fault}", line=line)
                if name in strays:
                    raise FormatError(
                        f"{axis} {number} has the colour {name!r}, but no {other_axis} has",
                        line=line,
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
