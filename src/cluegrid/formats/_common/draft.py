"""A puzzle in a file's own terms, and from that a `Puzzle`, with each fault traced to its line."""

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
from cluegrid.nonogram._internal import BLACK, WHITE, Reporter, picture_of, puzzle_of, run_of
from cluegrid.topology import Rectangle
from cluegrid.topology._internal import numbering_of

BARE = ""  # the colour of a number that names none
_BARE_RUN = re.compile("([0-9]{1,9})()")
_WORD = re.compile(r"[^\s,;]+")
_AFTER_A_COLOR = re.compile(r"(?<=[^0-9])(?=[0-9])")

WrittenRun: TypeAlias = tuple[int, str]  # its length, and the file's name for its colour
# Nearly every run is one of these, and a look-up is several times quicker than parsing.
_COMMON_RUNS = {str(length): (length, BARE) for length in range(1, 200)}


class WrittenClue(NamedTuple):
    """A clue as a file has it."""

    line: int
    runs: list[WrittenRun]


def runs_in(clues: Iterable[WrittenClue]) -> dict[WrittenRun, None]:
    """Return the different runs, in the order in which they first appear."""
    return dict.fromkeys(chain.from_iterable([clue.runs for clue in clues]))


def written_clues(
    lines: Iterable[TextLine], axis: str, limits: Limits, run: re.Pattern[str] = _BARE_RUN
) -> list[WrittenClue]:
    """Read a clue from each line. `run` has a group for the length and one for the colour."""
    clues: list[WrittenClue] = []
    longest = 20 * limits.side + 100
    for line, text in lines:
        check_limit(len(text), longest, "characters in a clue", line)
        try:
            runs = [_COMMON_RUNS[word] for word in text.replace(",", " ").split()]
        except KeyError:
            runs = _runs(text, line, f"{axis} {len(clues) + 1}", run)
        clues.append(WrittenClue(line, runs))
    return clues


def _runs(text: str, line: int, name: str, run: re.Pattern[str]) -> list[WrittenRun]:
    runs = []
    for word in _WORD.findall(text):
        # Runs may follow each other with no space, as in 1a2b, where a letter parts them.
        matches = [run.fullmatch(part) for part in _AFTER_A_COLOR.split(word)]
        for match in matches:
            if match is None or (match is not matches[-1] and not match[2].isalpha()):
                raise unreadable(text, line, name)
            runs.append((int(match[1]), match[2]))
    used = [place for place, (length, _) in enumerate(runs) if length]
    runs = runs[used[0] : used[-1] + 1] if used else []  # zeros at the ends are padding
    if len(runs) > len(used):
        raise FormatError(f"{name}: a 0 stands between two runs", line=line)
    return runs


def unreadable(text: str, line: int, name: str) -> FormatError:
    return FormatError(f"{name}: cannot read the clue {text[:40]!r}", line=line)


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

    @staticmethod
    def of_picture(line: int, grid: Sequence[Sequence[str | None]], limits: Limits) -> "Draft":
        """Work out the clues of a goal, given as rows of colours' names."""
        if len(set(map(len, grid))) != 1:
            raise FormatError("the rows of the goal differ in length", line=line)
        for side in (len(grid), len(grid[0])):
            check_side(side, limits, line)
        rows, columns = (
            [
                WrittenClue(
                    line, [(len([*run]), name) for name, run in groupby(cells) if name is not None]
                )
                for cells in lines
            ]
            for lines in (grid, zip(*grid, strict=True))
        )
        return Draft(rows, columns, goal=WrittenGoal(line, [name for row in grid for name in row]))

    def puzzle(self, limits: Limits) -> Puzzle[Pair]:
        """Number the colours, and hand the parts to the checks that every puzzle passes."""
        written = [*self.rows, *self.columns]
        lines = [clue.line for clue in written]
        for side in (self.rows, self.columns):
            check_side(len(side), limits, max(lines, default=None))
        board = numbering_of(Rectangle(width=len(self.columns), height=len(self.rows)))
        in_rows, in_columns = runs_in(self.rows), runs_in(self.columns)
        names = self._colors({name for _, name in in_rows}, {name for _, name in in_columns})
        check_limit(len(names), limits.colors, "colours", self.rows[0].line)
        numbers = {name: number for number, name in names.items()}
        runs = {
            (length, name): run_of(length, numbers[name]) for length, name in in_rows | in_columns
        }
        palette = [self.background, *([self.looks[name] for name in numbers] or [BLACK])]
        goal = None
        if self.goal is not None:
            goal = picture_of(board, self._goal_colors(self.goal, numbers), palette)
        return puzzle_of(
            board,
            tuple([tuple(map(runs.__getitem__, clue.runs)) for clue in written]),
            givens=self.givens,
            goal=goal,
            metadata=self.metadata,
            palette=palette,
            reporter=_LineReporter(names, lines, self.goal.line if self.goal else None),
        )

    def _goal_colors(self, goal: WrittenGoal, numbers: Mapping[str, int]) -> list[int]:
        width, count = len(self.columns), len(self.columns) * len(self.rows)
        if len(goal.cells) != count:
            raise FormatError(
                f"the goal has {len(goal.cells)} cells, but the grid has {count}", line=goal.line
            )
        colors = dict([(None, 0), *numbers.items()])
        try:
            return list(map(colors.__getitem__, goal.cells))
        except KeyError as error:
            (name,) = error.args
            raise FormatError(
                f"the goal has {name or '1'!r} in row {goal.cells.index(name) // width + 1}, "
                "a colour that no clue has",
                line=goal.line,
            ) from None

    def _colors(self, in_rows: set[str], in_columns: set[str]) -> dict[int, str]:
        """Number the colours that the clues use."""
        if in_rows != in_columns or not in_rows <= self.looks.keys():
            self._check_strays(in_rows, in_columns)
        used = [name for name in self.looks if name in in_rows or name in in_columns]
        return dict(enumerate(used, start=1))

    def _check_strays(self, in_rows: set[str], in_columns: set[str]) -> None:
        """Blame a stray colour, such as an O for a 0, on its very line."""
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


@attrs.frozen
class _LineReporter(Reporter):
    """Traces a mistake to its line in the file."""

    clue_lines: Sequence[int] = ()
    goal_line: int | None = None

    def on_clue(self, place: int, reason: str) -> FormatError:
        return FormatError(reason, line=self.clue_lines[place])

    def on_totals(self, reason: str) -> FormatError:
        return FormatError(reason, line=max(self.clue_lines))

    def on_goal(self, reason: str) -> FormatError:
        return FormatError(reason, line=self.goal_line)
