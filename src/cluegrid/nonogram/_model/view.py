"""What a nonogram player sees: a mark in some of the cells.

A view stores an integer *code* for each cell. Code 0 is no mark. The codes from 1 count through
the origins of colour 0, then through the origins of colour 1, and so on.
"""

from collections.abc import Iterable
from enum import StrEnum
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


class Origin(StrEnum):
    """How a cell came to be shown. A member equals its value as text.

    >>> Origin.PLAYER == "player"
    True

    Attributes:
        GIVEN: The puzzle shows the cell from the start.
        PLAYER: The player marked the cell correctly.
        CORRECTED: The player marked the cell wrongly, which cost a mistake. The cell shows a
            correct colour instead.
        UNCOVERED: `Nonogram.uncover` gave the cell away, which cost a mistake.
        UNPROVEN: The time ran out before the player's mark was judged. The cell shows another
            colour, which is known to fit, and no mistake was counted.
    """

    GIVEN = "given"
    PLAYER = "player"
    CORRECTED = "corrected"
    UNCOVERED = "uncovered"
    UNPROVEN = "unproven"

    __repr__ = member_repr


@attrs.frozen
class Mark:
    """What a marked cell of a `Nonogram` shows. Some solution agrees with all of a game's marks.

    Attributes:
        color: The cell's colour, or 0 for empty.
        origin: How the cell came to be shown.
    """

    color: int
    origin: Origin


_NO_MARK = 0
_ORIGINS = tuple(Origin)


def _encode(mark: Mark) -> int:
    return 1 + mark.color * len(_ORIGINS) + _ORIGINS.index(mark.origin)


@cache
def _decode(code: int) -> Mark | None:
    if code == _NO_MARK:
        return None
    color, origin_number = divmod(code - 1, len(_ORIGINS))
    return Mark(color, _ORIGINS[origin_number])


@attrs.frozen(repr=False)
class View(BoardView[C, Mark | None]):
    """What the player of a `Nonogram` sees: a mapping from each cell to its `Mark`, or to None.

    Get a view from `Nonogram.view`. A view holds no solution, so it is safe to give to a player.
    Looking up a cell that is not on the board raises `UnknownCellError`.

    >>> from cluegrid import Nonogram, Picture
    >>> view = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#.#"]))).fill((0, 0)).view
    >>> view[0, 0], view[0, 1]
    (Mark(color=1, origin=Origin.PLAYER), None)

    Attributes:
        puzzle: The puzzle, without its goal.
    """

    puzzle: Puzzle[C]

    @classmethod
    def _opening(cls, puzzle: Puzzle[C]) -> Self:
        """Return the view that shows only a puzzle's givens."""
        board = puzzle._board
        given_codes = {
            board.index(cell): _encode(Mark(color, Origin.GIVEN))
            for cell, color in puzzle.givens.items()
        }
        blank = PersistentArray.of(bytes(board.size))
        return cls(board, blank.updated(given_codes), puzzle._without_goal())

    @property
    def topology(self) -> LinedTopology[C]:
        """The board."""
        return self.puzzle.topology

    def finished(self, line: Line[C] | int) -> tuple[bool, ...]:
        """Return whether each run of a line's clue is complete, so that a game can grey it out.

        A run is complete when every cell is marked from one end of the line up to the run, through
        the run, and including the cell after the run.

        >>> from cluegrid import Nonogram, Picture
        >>> game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#.##"])))
        >>> game.fill((0, 0)).cross((0, 1)).view.finished(0)
        (True, False)

        Args:
            line: One of `topology.lines()`, or its position in that list.

        Returns:
            A bool for each run, in the order of the clue.

        Raises:
            InvalidPuzzleError: The board has no such line.
        """
        place = self._board.place_of(line)
        marks = [self._at(cell) for cell in self._board.lines[place].cells]
        run_count = len(self.puzzle.clues[place])
        first_unfinished = _count_complete_runs(marks)
        last_unfinished = run_count - 1 - _count_complete_runs(reversed(marks))
        return tuple(run < first_unfinished or run > last_unfinished for run in range(run_count))

    @staticmethod
    def _decoded(code: int) -> Mark | None:
        return _decode(code)

    @staticmethod
    def _as_int(code: int) -> int:
        return (code - 1) // len(_ORIGINS)  # the colour, or -1 for no mark

    def _with_mark(self, cell: int, mark: Mark) -> Self:
        return self._updated({cell: _encode(mark)})

    def _known_colors(self, line: int) -> dict[int, int]:
        """Return the colours of a line's marked cells, keyed by position in the line."""
        marks = map(self._at, self._board.lines[line].cells)
        return {position: mark.color for position, mark in enumerate(marks) if mark is not None}

    def __repr__(self) -> str:
        return f"<View of {self.puzzle!r}>"


def marks_of(shown: BoardView[Any, Any]) -> list[tuple[int, int]]:
    """Return the index and the colour of each marked cell of a view or a worksheet."""
    # In both classes an unmarked cell has code 0, so the codes select the marked cells.
    return list(compress(enumerate(shown._as_ints()), shown._codes))


def _count_complete_runs(marks: Iterable[Mark | None]) -> int:
    """Count the runs that visibly end before the first unmarked cell."""
    colors: list[int] = []
    for mark in marks:
        if mark is None:
            if colors and colors[-1] != EMPTY:  # the last run may go on into the unmarked cell
                return len(clue_of(colors)) - 1
            break
        colors.append(mark.color)
    return len(clue_of(colors))
