"""From what a file says to a puzzle, with each fault traced to its line."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import attrs

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError, InvalidPuzzleError
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.nonogram import Picture, Puzzle, Run
from cluegrid.nonogram._internal import BLACK, WHITE, check_goal, check_totals, fitted_clue
from cluegrid.topology import Rectangle
from cluegrid.topology._internal import numbering_of

BARE = ""  # the colour of a number that names none
_BARE_RUN = re.compile("([0-9]{1,9})()")


class WrittenClue(NamedTuple):
    """A clue as a file has it."""

    line: int
    runs: list[tuple[int, str]]  # each length, and the file's name for its colour


class WrittenGoal(NamedTuple):
    """The file's name for each cell's colour, row by row, and None for an empty cell."""

    line: int
    cells: Sequence[str | None]


@attrs.define
class Draft:
    """A rectangular puzzle in a file's own terms."""

    rows: Sequence[WrittenClue]
    columns: Sequence[WrittenClue]
    # How each named colour looks. Those that the clues use are numbered in this order.
    looks: Mapping[str, str] = attrs.Factory(lambda: {BARE: BLACK})
    background: str = WHITE
    goal: WrittenGoal | None = None
    givens: Mapping[Pair, int] | None = None
    metadata: Mapping[str, str] | None = None

    def puzzle(self, limits: Limits) -> Puzzle[Pair]:
        """`Puzzle` makes these checks too, but knows neither the file's lines nor its names."""
        written = [*self.rows, *self.columns]
        last_line = max((clue.line for clue in written), default=None)
        for side in (self.rows, self.columns):
            check_side(len(side), limits, last_line)
        rectangle = Rectangle(width=len(self.columns), height=len(self.rows))
        board = numbering_of(rectangle)
        names = self._colors(limits)
        numbers = {name: number for number, name in names.items()}
        clues = []
        for clue, line in zip(written, board.lines, strict=True):
            with blamed_on(clue.line):
                clues.append(fitted_clue([Run(n, numbers[name]) for n, name in clue.runs], line))
        with blamed_on(last_line):
            check_totals(board, clues, names)
        goal = None
        if self.goal is not None:
            with blamed_on(self.goal.line):
                goal = _picture(self.goal.cells, rectangle, numbers)
                check_goal(goal, board, clues, names)
        palette = [self.background, *([self.looks[name] for name in numbers] or [BLACK])]
        return Puzzle(
            rectangle, clues, givens=self.givens, goal=goal, metadata=self.metadata, palette=palette
        )

    def _colors(self, limits: Limits) -> dict[int, str]:
        """Number the colours, and blame a stray one, such as an O for a 0, on its very line."""
        in_rows, in_columns = names_in(self.rows), names_in(self.columns)
        sides = (("row", self.rows, in_columns, "column"), ("column", self.columns, in_rows, "row"))
        for axis, clues, crossed, other in sides:
            for number, clue in enumerate(clues, start=1):
                for _, name in clue.runs:
                    if name not in self.looks:
                        fault = f"the colour {name!r} is not declared" if name else "no colour"
                        raise FormatError(f"{axis} {number}: {fault}", line=clue.line)
                    if name not in crossed and name and len(in_rows | in_columns) > 1:
                        raise FormatError(
                            f"{axis} {number} has the colour {name!r}, but no {other} has",
                            line=clue.line,
                        )
        used = [name for name in self.looks if name in in_rows or name in in_columns]
        check_limit(len(used), limits.colors, "colours", self.rows[0].line)
        return dict(enumerate(used, start=1))


def names_in(clues: Iterable[WrittenClue]) -> dict[str, None]:
    return dict.fromkeys(name for clue in clues for _, name in clue.runs)


def written_clue(
    text: str, line: int, name: str, limits: Limits, run: re.Pattern[str] = _BARE_RUN
) -> WrittenClue:
    """Read the runs of the line `name`. `run` has a group for the length and one for the colour."""
    check_limit(len(text), 20 * limits.side + 100, "characters in a clue", line)
    runs = []
    for word in re.findall(r"[^\s,;]+", text):
        match = run.fullmatch(word)
        if match is None:
            raise unreadable(text, line, name)
        runs.append((int(match[1]), match[2]))
    is_empty = len(runs) == 1 and runs[0][0] == 0
    return WrittenClue(line, [] if is_empty else runs)


def unreadable(text: str, line: int, name: str) -> FormatError:
    return FormatError(f"{name}: cannot read the clue {text[:40]!r}", line=line)


@contextmanager
def blamed_on(line: int | None) -> Iterator[None]:
    try:
        yield
    except InvalidPuzzleError as error:
        raise FormatError(str(error), line=line) from None


def _picture(
    cells: Sequence[str | None], rectangle: Rectangle, numbers: Mapping[str, int]
) -> Picture[Pair]:
    width, count = rectangle.width, rectangle.cell_count
    if len(cells) != count:
        raise InvalidPuzzleError(f"the goal has {len(cells)} cells, but the grid has {count}")
    colors = []
    for index, name in enumerate(cells):
        if name is not None and name not in numbers:
            raise InvalidPuzzleError(
                f"the goal has {name or '1'!r} in row {index // width + 1}, "
                "a colour that no clue has"
            )
        colors.append(0 if name is None else numbers[name])
    return Picture.from_rows(colors[start : start + width] for start in range(0, count, width))
