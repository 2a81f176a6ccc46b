"""Free play: a puzzle with whatever the player has pencilled in."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self, TypeAlias

import attrs

from cluegrid._core.cells import C, D
from cluegrid._core.checks import expect
from cluegrid._core.persistent import PersistentArray
from cluegrid._core.status import Status
from cluegrid.errors import IllegalMoveError
from cluegrid.nonogram._model.clue import EMPTY, clue_of
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.nonogram._model.view import View, marks_of
from cluegrid.nonogram._play.game import Nonogram
from cluegrid.nonogram._play.move import Action, Move, move_to
from cluegrid.nonogram._solve.lines.line import Fit, fit_around
from cluegrid.topology import Line, LinedTopology
from cluegrid.topology._internal import BoardView

# A cell's code is 0 while it is unmarked, and otherwise its colour plus 1.
_UNMARKED = 0


@attrs.frozen(repr=False)
class Worksheet(BoardView[C, int | None]):
    """One moment of free play: a mapping from each cell to its colour, 0 for a cross, or None.

    Start with `Worksheet.start`. The player marks and erases at will, also after a win. Nothing is
    judged, and a worksheet knows no solution. A cell that is not on the board raises
    `UnknownCellError`.

    >>> sheet = Worksheet.start(Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]]))
    >>> sheet = sheet.mark([(0, 0), (0, 1), (1, 0)])
    >>> [(line.axis, line.index) for line in sheet.broken()]
    [('column', 0)]
    >>> sheet.erase([(1, 0)]).mark([(1, 1)]).status
    Status.WON

    Attributes:
        puzzle: The puzzle, without its goal.
    """

    puzzle: Puzzle[C]
    # How many cells of each line are filled. Only a line with the right count needs reading.
    _filled: PersistentArray = attrs.field(eq=False)
    # A bit for each line whose filled cells do not spell its clue.
    _unmet: int = attrs.field(eq=False)

    @staticmethod
    def start(puzzle: Puzzle[D]) -> "Worksheet[D]":
        """Return the worksheet that shows only the puzzle's givens. This solves nothing."""
        expect(puzzle, Puzzle, "puzzle")
        board, clues = puzzle._board, puzzle.clues
        blank = Worksheet(
            board,
            PersistentArray.of(bytes(board.size)),
            puzzle._without_goal(),
            filled=PersistentArray.of(bytes(len(clues))),
            unmet=sum(1 << line for line, clue in enumerate(clues) if clue),
        )
        givens = puzzle.givens.items()
        return blank._written({board.index(cell): color + 1 for cell, color in givens})

    @staticmethod
    def of(position: "Position[D]") -> "Worksheet[D]":
        """Return a worksheet with the marks of a puzzle, a game, its view or a worksheet."""
        match shown := shown_in(position):
            case Puzzle():
                return Worksheet.start(shown)
            case View():
                codes = {cell: color + 1 for cell, color in marks_of(shown)}
                return Worksheet.start(shown.puzzle)._written(codes)
        return shown

    @property
    def view(self) -> Self:
        """What the player sees: the worksheet itself, as it hides nothing."""
        return self

    @property
    def topology(self) -> LinedTopology[C]:
        """The board."""
        return self.puzzle.topology

    @property
    def status(self) -> Status:
        """`WON` while the filled cells meet every clue, and else `PLAYING`. No cross is needed."""
        return Status.PLAYING if self._unmet else Status.WON

    def play(self, move: Move[C]) -> Self:
        """Make a move: `fill`, `cross` or `erase`, as its action says.

        Raises:
            IllegalMoveError: The move is not among `legal_moves`.
        """
        expect(move, Move, "move")
        if self[move.cell] == move.color:
            raise IllegalMoveError(f"cannot {move.action} {move.cell!r}: that changes nothing")
        if move.cell in self.puzzle.givens:
            raise IllegalMoveError(f"cannot {move.action} {move.cell!r}: it is given")
        cells = [move.cell]
        return self.erase(cells) if move.color is None else self.mark(cells, move.color)

    def legal_moves(self) -> Iterator[Move[C]]:
        """Yield exactly the moves that `play` accepts: those that change a cell."""
        colors = [*range(len(self.puzzle.palette)), None]
        free = ((cell, own) for cell, own in self.items() if cell not in self.puzzle.givens)
        return (move_to(cell, color) for cell, own in free for color in colors if color != own)

    def fill(self, cell: C, color: int = 1) -> Self:
        """Give a cell a colour.

        Raises:
            IllegalMoveError: The cell is given or has that colour, or the palette has none such.
        """
        return self.play(Move(Action.FILL, cell, color))

    def cross(self, cell: C) -> Self:
        """Say that a cell is empty.

        Raises:
            IllegalMoveError: The cell is given or crossed.
        """
        return self.play(Move(Action.CROSS, cell))

    def apply(self, step: Step[C]) -> Self:
        """Do as a step says: mark the cells that it forces, or erase those that it corrects."""
        expect(step, Step, "step")
        if step.tactic is Tactic.CORRECTION:
            wrong = (cell for cell, colors in step.ruled_out.items() if self[cell] in colors)
            return self.erase(wrong)
        sheet = self
        for color in set(step.forced.values()):
            sheet = sheet.mark((cell for cell, own in step.forced.items() if own == color), color)
        return sheet

    def mark(self, cells: Iterable[C], color: int = 1) -> Self:
        """Give the cells a colour, or with 0 a cross, whatever they had. Givens stay as they are.

        Raises:
            IllegalMoveError: The palette has no such colour.
        """
        if color not in range(len(self.puzzle.palette)):
            raise IllegalMoveError(f"the puzzle has no colour {color!r}")
        return self._written(dict.fromkeys(self._free(cells), int(color) + 1))

    def erase(self, cells: Iterable[C]) -> Self:
        """Take the marks off these cells. Givens stay as they are."""
        return self._written(dict.fromkeys(self._free(cells), _UNMARKED))

    def finished(self, line: Line[C] | int) -> tuple[bool, ...]:
        """Say for each number of a line's clue whether it is grey.

        It is, when the line's marks leave the run just one place, and the run is filled in there.
        On a broken line, none is.

        Args:
            line: One of `topology.lines()`, or its place among them.

        Raises:
            InvalidPuzzleError: The board has no such line.
        """
        place = self._board.place_of(line)
        clue, known = self.puzzle.clues[place], self._known(place)
        found = self._fit(place, known)
        if found is None:
            return (False,) * len(clue)
        marked = sum(1 << position for position in known)
        return tuple(
            # With a single bit in `starts`, the difference is the cells of the run.
            starts.bit_count() == 1 and not ((starts << run.length) - starts) & ~marked
            for run, starts in zip(clue, found.starts, strict=True)
        )

    def broken(self) -> Sequence[Line[C]]:
        """Return the lines in which no placement of the clue agrees with the marks, in order."""
        places = range(len(self.puzzle.clues))
        return tuple(map(self._board.line, filter(self._is_broken, places)))

    def changes_since(self, earlier: "Worksheet[C]") -> Mapping[C, int | None]:
        """Return what each cell shows now that showed something else in `earlier`.

        Raises:
            InvalidPuzzleError: `earlier` is on another board.
        """
        expect(earlier, Worksheet, "earlier")
        return self._changes_since(earlier)

    @staticmethod
    def _decoded(code: int) -> int | None:
        return None if code == _UNMARKED else code - 1

    @staticmethod
    def _as_int(code: int) -> int:
        return code - 1

    def _free(self, cells: Iterable[C]) -> list[int]:
        """Return the indices of the cells that are not given."""
        indices, givens = map(self._board.index, cells), self.puzzle.givens
        return [index for index in indices if self._board.cell(index) not in givens]

    def _written(self, codes: Mapping[int, int]) -> Self:
        """Change some cells, and look again at the lines through them."""
        gains: Counter[int] = Counter()
        for cell, code in codes.items():
            gain = bool(self._decoded(code)) - bool(self._at(cell))
            for line in self._board.lines_through(cell):
                gains[line] += gain
        filled = {line: self._filled[line] + gain for line, gain in gains.items()}
        sheet = attrs.evolve(
            self, codes=self._codes.updated(codes), filled=self._filled.updated(filled)
        )
        unmet = self._unmet
        for line in filled:
            unmet = unmet & ~(1 << line) if sheet._meets(line) else unmet | 1 << line
        return sheet if unmet == self._unmet else attrs.evolve(sheet, unmet=unmet)

    def _meets(self, line: int) -> bool:
        clue = self.puzzle.clues[line]
        if self._filled[line] != sum(run.length for run in clue):
            return False
        return clue_of(self._at(cell) or EMPTY for cell in self._board.lines[line].cells) == clue

    def _is_broken(self, line: int) -> bool:
        return bool(self._unmet >> line & 1) and self._fit(line, self._known(line)) is None

    def _fit(self, line: int, known: Mapping[int, int]) -> Fit | None:
        return fit_around(self.puzzle.clues[line], len(self._board.lines[line].cells), known)

    def _known(self, line: int) -> dict[int, int]:
        """Return the colour at each marked position of a line."""
        colors = map(self._at, self._board.lines[line].cells)
        return {position: color for position, color in enumerate(colors) if color is not None}

    def __repr__(self) -> str:
        return f"<Worksheet of {self.puzzle!r}, {self.status.value}>"


Position: TypeAlias = Puzzle[C] | Nonogram[C] | View[C] | Worksheet[C]
"""A puzzle with the marks so far, in any of the forms that a game may hold it in."""


def shown_in(position: Position[C]) -> Puzzle[C] | View[C] | Worksheet[C]:
    """Return a position's clues and marks. Of a game that is its view, so no answer can leak."""
    if not isinstance(position, Puzzle | Nonogram | View | Worksheet):
        kind = type(position).__name__
        raise TypeError(f"position must be a Puzzle, Nonogram, View or Worksheet, not a {kind}")
    return position.view if isinstance(position, Nonogram) else position
