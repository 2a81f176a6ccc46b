"""From what a file says to a puzzle, with each fault traced to its line."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import attrs

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.nonogram import Puzzle, Run
from cluegrid.nonogram._internal import BLACK, WHITE, Blame, picture_of, puzzle_of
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
        """Number the colours, and hand the parts to the checks that every puzzle passes."""
        written = [*self.rows, *self.columns]
        lines = [clue.line for clue in written]
        for side in (self.rows, self.columns):
            check_side(len(side), limits, max(lines, default=None))
        board = numbering_of(Rectangle(width=len(self.columns), height=len(self.rows)))
        names = self._colors(limits)
        numbers = {name: number for number, name in names.items()}
        palette = [self.background, *([self.looks[name] for name in numbers] or [BLACK])]
        goal = None
        if self.goal is not None:
            goal = picture_of(board, self._goal_colors(self.goal, numbers), palette)
        return puzzle_of(
            board,
            tuple(tuple(Run(n, numbers[name]) for n, name in clue.runs) for clue in written),
            givens=self.givens,
            goal=goal,
            metadata=self.metadata,
            palette=palette,
            blame=_LineBlame(names, lines, self.goal.line if self.goal else None),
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
    if all(length for length, _ in runs):
        return WrittenClue(line, runs)
    if len(runs) > 1:
        raise FormatError(f"{name}: a run must be an integer of at least 1, not 0", line=line)
    return WrittenClue(line, [])


def unreadable(text: str, line: int, name: str) -> FormatError:
    return FormatError(f"{name}: cannot read the clue {text[:40]!r}", line=line)


@attrs.frozen
class _LineBlame(Blame):
    """Traces a mistake to its line in the file."""

    clue_lines: Sequence[int] = ()
    goal_line: int | None = None

    def on_clue(self, place: int, reason: str) -> FormatError:
        return FormatError(reason, line=self.clue_lines[place])

    def on_totals(self, reason: str) -> FormatError:
        return FormatError(reason, line=max(self.clue_lines))

    def on_goal(self, reason: str) -> FormatError:
        return FormatError(reason, line=self.goal_line)
