"""What a nonogram player sees."""

from collections.abc import Sequence
from enum import Enum
from functools import cache
from itertools import compress
from typing import Any, Self

import attrs

from cluegrid._core.cells import C
from cluegrid._core.persistent import PersistentArray
from cluegrid._core.words import member_repr
from cluegrid.nonogram._model.clue import EMPTY, clue_of
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.topology import Line, LinedTopology
from cluegrid.topology._internal import BoardView


class Origin(Enum):
    """How a cell came to be shown.

    Attributes:
        GIVEN: The puzzle shows it from the start.
        PLAYER: The player marked it, rightly.
        CORRECTED: The player marked it wrongly, which cost a mistake.
        UNCOVERED: `Nonogram.uncover` showed it, which cost a mistake.
        UNPROVEN: The player marked it otherwise, and time ran out before that was judged.
    """

    GIVEN = "given"
    PLAYER = "player"
    CORRECTED = "corrected"
    UNCOVERED = "uncovered"
    UNPROVEN = "unproven"

    __repr__ = member_repr


@attrs.frozen
class Mark:
    """What a cell shows. Some solution always agrees with all the marks.

    Attributes:
        color: Its colour, or 0 for empty.
        origin: How it came to be shown.
    """

    color: int
    origin: Origin


# A view stores 0 for no mark, and otherwise counts through the origins of each colour in turn.
_ORIGINS = tuple(Origin)


def _code(mark: Mark) -> int:
    return 1 + mark.color * len(_ORIGINS) + _ORIGINS.index(mark.origin)


@cache
def _mark(code: int) -> Mark | None:
    color, origin = divmod(code - 1, len(_ORIGINS))
    return Mark(color, _ORIGINS[origin]) if code else None


@attrs.frozen(repr=False)
class View(BoardView[C, Mark | None]):
    """A mapping from each cell to its `Mark`, or None. It knows nothing of any solution.

    Take one from `Nonogram.view`. A cell that is not on the board raises `UnknownCellError`.

    Attributes:
        puzzle: The puzzle, without its goal.
    """

    puzzle: Puzzle[C]

    @classmethod
    def _untouched(cls, puzzle: Puzzle[C]) -> Self:
        board = puzzle._board
        givens = {
            board.index(cell): _code(Mark(color, Origin.GIVEN))
            for cell, color in puzzle.givens.items()
        }
        codes = PersistentArray.of(bytes(board.size)).updated(givens)
        return cls(board, codes, puzzle._without_goal())

    @property
    def topology(self) -> LinedTopology[C]:
        """The board."""
        return self.puzzle.topology

    def finished(self, line: Line[C] | int) -> tuple[bool, ...]:
        """Say for each number of a line's clue whether it is grey.

        It is, when from one end of the line all cells up to the run, the run itself and the cell
        after it are marked.

        >>> from cluegrid import Nonogram, Picture
        >>> game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#.##"])))
        >>> game.fill((0, 0)).cross((0, 1)).view.finished(0)
        (True, False)

        Args:
            line: One of `topology.lines()`, or its place among them.

        Raises:
            InvalidPuzzleError: The board has no such line.
        """
        place = self._board.place_of(line)
        marks = [self._at(cell) for cell in self._board.lines[place].cells]
        runs = len(self.puzzle.clues[place])
        from_start, from_end = _closed_runs(marks), _closed_runs(marks[::-1])
        return tuple(run < from_start or run >= runs - from_end for run in range(runs))

    @staticmethod
    def _decoded(code: int) -> Mark | None:
        return _mark(code)

    @staticmethod
    def _as_int(code: int) -> int:
        return (code - 1) // len(_ORIGINS)  # the colour, or -1 for no mark

    def _marked(self, cell: int, mark: Mark) -> Self:
        return self._updated({cell: _code(mark)})

    def _known(self, line: int) -> dict[int, int]:
        """Return the colour at each marked position of a line."""
        marks = map(self._at, self._board.lines[line].cells)
        return {position: mark.color for position, mark in enumerate(marks) if mark is not None}

    def __repr__(self) -> str:
        return f"<View of {self.puzzle!r}>"


def marks_of(shown: BoardView[Any, Any]) -> list[tuple[int, int]]:
    """Return the index and the colour of each marked cell of a view or a worksheet."""
    return list(compress(enumerate(shown._as_ints()), shown._codes))  # 0 is no mark, in both


def _closed_runs(marks: Sequence[Mark | None]) -> int:
    """Count the runs that end, visibly, before the first unmarked cell."""
    colors: list[int] = []
    for mark in marks:
        if mark is None:
            return len(clue_of(colors)) - (bool(colors) and colors[-1] != EMPTY)
        colors.append(mark.color)
    return len(clue_of(colors))
