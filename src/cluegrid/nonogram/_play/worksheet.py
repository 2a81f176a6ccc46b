"""Free play: a puzzle with whatever the player has pencilled in.

A worksheet stores an integer *code* for each cell: 0 while the cell is unmarked, and otherwise its
colour plus 1. A line is *met* when its filled cells make exactly the runs of its clue.
"""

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
from cluegrid.nonogram._play.move import Action, Move, as_palette_color, move_to
from cluegrid.nonogram._solve.lines.line import Fit, fit_around
from cluegrid.topology import Line, LinedTopology
from cluegrid.topology._internal import BoardView

_UNMARKED = 0
_CROSSED = 1  # every higher code is a filled cell


def _encode(color: int) -> int:
    return color + 1


@attrs.frozen(repr=False)
class Worksheet(BoardView[C, int | None]):
    """One immutable snapshot of free play, in which no mark is judged.

    A worksheet maps each cell to its colour, to 0 for a cross, or to None if it is unmarked. Begin
    with `Worksheet.start`. The player marks and erases at will, even after a win, and each move
    returns a new worksheet. A worksheet holds no solution. Looking up a cell that is not on the
    board raises `UnknownCellError`.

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
    # The number of filled cells in each line. A line with the wrong count is unmet without a look.
    _filled_counts: PersistentArray = attrs.field(eq=False)
    # A bit set of the places of the lines that are not met.
    _unmet_lines: int = attrs.field(eq=False)

    @staticmethod
    def start(puzzle: Puzzle[D]) -> "Worksheet[D]":
        """Start free play on a puzzle. No solver runs, so the puzzle may even be unsolvable.

        >>> sheet = Worksheet.start(Puzzle.from_clues(rows=[[1]], columns=[[1], []]))
        >>> dict(sheet)
        {(0, 0): None, (0, 1): None}

        Args:
            puzzle: The puzzle to play.

        Returns:
            A worksheet that shows only the puzzle's givens.
        """
        expect(puzzle, Puzzle, "puzzle")
        board = puzzle._board
        blank = Worksheet(
            board=board,
            codes=PersistentArray.of(bytes(board.size)),
            puzzle=puzzle._without_goal(),
            filled_counts=PersistentArray.of(bytes(len(puzzle.clues))),
            unmet_lines=sum(1 << line for line, clue in enumerate(puzzle.clues) if clue),
        )
        given_codes = {board.index(cell): _encode(color) for cell, color in puzzle.givens.items()}
        return blank._with_codes(given_codes)

    @staticmethod
    def of(position: "Position[D]") -> "Worksheet[D]":
        """Return a worksheet that has the same marks as any position.

        >>> game = Nonogram.start(Puzzle.from_clues(rows=[[1]], columns=[[1], []]))
        >>> dict(Worksheet.of(game.cross((0, 1))))
        {(0, 0): None, (0, 1): 0}

        Args:
            position: A puzzle, a game, a game's view or a worksheet. A puzzle's only marks are its
                givens.

        Returns:
            A worksheet with the position's puzzle and marks.
        """
        shown = shown_in(position)
        if isinstance(shown, Puzzle):
            return Worksheet.start(shown)
        if isinstance(shown, View):
            codes = {cell: _encode(color) for cell, color in marks_of(shown)}
            return Worksheet.start(shown.puzzle)._with_codes(codes)
        return shown

    @property
    def view(self) -> Self:
        """What the player sees. This is the worksheet itself, because a worksheet hides nothing."""
        return self

    @property
    def topology(self) -> LinedTopology[C]:
        """The board."""
        return self.puzzle.topology

    @property
    def status(self) -> Status:
        """`WON` while the filled cells meet every clue, and else `PLAYING`. No cross is needed."""
        return Status.PLAYING if self._unmet_lines else Status.WON

    def play(self, move: Move[C]) -> Self:
        """Make a move that is given as a value: a fill, a cross or an erasure.

        >>> sheet = Worksheet.start(Puzzle.from_clues(rows=[[1]], columns=[[1], []]))
        >>> sheet.play(Move("fill", (0, 0))).status
        Status.WON

        Args:
            move: The move to make.

        Returns:
            A new worksheet in which the move's cell has changed.

        Raises:
            IllegalMoveError: The move would change nothing, its cell is a given, or the palette
                lacks its colour.
            UnknownCellError: The move's cell is not on the board.
        """
        expect(move, Move, "move")
        index = self._board.index(move.cell)
        if self._at(index) == move.color:
            raise IllegalMoveError(f"cannot {move.action} {move.cell!r}: that changes nothing")
        if self._is_given(index):
            raise IllegalMoveError(f"cannot {move.action} {move.cell!r}: it is given")
        if move.color is None:
            return self._with_codes({index: _UNMARKED})
        color = as_palette_color(move.color, self.puzzle.palette)
        return self._with_codes({index: _encode(color)})

    def legal_moves(self) -> Iterator[Move[C]]:
        """Yield every move that `play` accepts.

        Yields:
            Each cross, fill and erasure that changes a cell, in board order. A given has no moves.
        """
        colors = [*range(len(self.puzzle.palette)), None]
        for cell, current in self.items():
            if cell in self.puzzle.givens:
                continue
            for color in colors:
                if color != current:
                    yield move_to(cell, color)

    def fill(self, cell: C, color: int = 1) -> Self:
        """Fill a cell with a colour, in place of any other mark.

        >>> sheet = Worksheet.start(Puzzle.from_clues(rows=[[1]], columns=[[1], []]))
        >>> sheet.fill((0, 1))[0, 1]
        1

        Args:
            cell: The cell to fill.
            color: The colour, counted from 1.

        Returns:
            A new worksheet in which the cell has the colour.

        Raises:
            IllegalMoveError: The cell is a given or already has that colour, or `color` is 0 or is
                not a colour of the palette.
            UnknownCellError: `cell` is not on the board.
        """
        return self.play(Move(Action.FILL, cell, color))

    def cross(self, cell: C) -> Self:
        """Mark a cell as empty, in place of any other mark.

        Args:
            cell: The cell to cross out.

        Returns:
            A new worksheet in which the cell is 0.

        Raises:
            IllegalMoveError: The cell is a given or is already crossed.
            UnknownCellError: `cell` is not on the board.
        """
        return self.play(Move(Action.CROSS, cell))

    def apply(self, step: Step[C]) -> Self:
        """Follow a step: mark the cells that it decides, or erase the marks that it corrects.

        >>> from cluegrid.nonogram import hint
        >>> sheet = Worksheet.start(Puzzle.from_clues(rows=[[2]], columns=[[1], [1]]))
        >>> sheet.apply(hint(sheet)).status
        Status.WON

        Args:
            step: A step from `hint` or `steps`, for this worksheet's puzzle.

        Returns:
            A new worksheet with the step's changes. Givens stay as they are.

        Raises:
            IllegalMoveError: The step uses a colour that the palette lacks.
            UnknownCellError: The step names a cell that is not on the board.
        """
        expect(step, Step, "step")
        if step.tactic is Tactic.CORRECTION:
            wrong = [cell for cell, colors in step.ruled_out.items() if self[cell] in colors]
            return self.erase(wrong)
        sheet = self
        for color in set(step.forced.values()):
            cells = [cell for cell, forced in step.forced.items() if forced == color]
            sheet = sheet.mark(cells, color)
        return sheet

    def mark(self, cells: Iterable[C], color: int = 1) -> Self:
        """Mark several cells with one colour, in place of any other marks.

        >>> sheet = Worksheet.start(Puzzle.from_clues(rows=[[1]], columns=[[1], []]))
        >>> dict(sheet.mark([(0, 0), (0, 1)], color=0))
        {(0, 0): 0, (0, 1): 0}

        Args:
            cells: The cells to mark. Any givens among them are skipped.
            color: The colour to fill the cells with, or 0 to cross them out.

        Returns:
            A new worksheet in which the cells have the colour.

        Raises:
            IllegalMoveError: `color` is not a colour of the palette.
            UnknownCellError: A cell is not on the board.
        """
        color = as_palette_color(color, self.puzzle.palette)
        return self._overwrite(cells, _encode(color))

    def erase(self, cells: Iterable[C]) -> Self:
        """Take the marks off several cells.

        >>> sheet = Worksheet.start(Puzzle.from_clues(rows=[[1]], columns=[[1], []]))
        >>> sheet.fill((0, 1)).erase([(0, 1)]) == sheet
        True

        Args:
            cells: The cells to erase. Any givens among them are skipped.

        Returns:
            A new worksheet in which the cells are unmarked.

        Raises:
            UnknownCellError: A cell is not on the board.
        """
        return self._overwrite(cells, _UNMARKED)

    def finished(self, line: Line[C] | int) -> tuple[bool, ...]:
        """Return whether each run of a line's clue is complete, so that a game can grey it out.

        A run is complete when the line's marks leave the run just one position, and the run is
        filled in there. In a line whose marks contradict its clue, no run is complete.

        >>> sheet = Worksheet.start(Puzzle.from_clues(rows=[[1, 1]], columns=[[1], [], [1]]))
        >>> sheet.fill((0, 0)).finished(0)
        (True, False)

        Args:
            line: One of `topology.lines()`, or its position in that list.

        Returns:
            A bool for each run, in the order of the clue.

        Raises:
            InvalidPuzzleError: The board has no such line.
        """
        place = self._board.place_of(line)
        clue = self.puzzle.clues[place]
        known = self._known_colors(place)
        fit = self._fit(place, known)
        if fit is None:
            return (False,) * len(clue)
        marked = sum(1 << position for position in known)
        return tuple(
            _is_run_complete(run.length, starts, marked)
            for run, starts in zip(clue, fit.starts, strict=True)
        )

    def broken(self) -> Sequence[Line[C]]:
        """Return the lines whose marks contradict their clues.

        Returns:
            Each line in which no placement of the clue agrees with the marks, in the order of
            `topology.lines()`.
        """
        places = range(len(self.puzzle.clues))
        return tuple(self._board.line(place) for place in places if self._is_broken(place))

    def changes_since(self, earlier: "Worksheet[C]") -> Mapping[C, int | None]:
        """Return the cells that differ from another worksheet, so that a game can redraw those.

        Args:
            earlier: The worksheet to compare with.

        Returns:
            A mapping from each changed cell to what it shows in this worksheet: its colour, 0 for a
            cross, or None for no mark.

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
        return code - 1  # the colour, or -1 for no mark

    def _is_given(self, index: int) -> bool:
        return self._board.cell(index) in self.puzzle.givens

    def _overwrite(self, cells: Iterable[C], code: int) -> Self:
        """Return the worksheet in which a caller's cells, except for the givens, hold `code`.

        A code is a colour plus 1, or 0 for no mark.
        """
        indices = self._board.indices(cells, "cells")
        return self._with_codes({index: code for index in indices if not self._is_given(index)})

    def _with_codes(self, codes: Mapping[int, int]) -> Self:
        """Return the worksheet with some cells changed, and their lines checked against the clues.

        `codes` maps a cell's index to its new colour plus 1, or to 0 for no mark.
        """
        filled_counts = self._filled_counts_after(codes)
        sheet = attrs.evolve(
            self,
            codes=self._codes.updated(codes),
            filled_counts=self._filled_counts.updated(filled_counts),
        )
        unmet_lines = self._unmet_lines
        for line in filled_counts:
            if sheet._is_met(line):
                unmet_lines &= ~(1 << line)
            else:
                unmet_lines |= 1 << line
        if unmet_lines == self._unmet_lines:
            return sheet
        return attrs.evolve(sheet, unmet_lines=unmet_lines)

    def _filled_counts_after(self, codes: Mapping[int, int]) -> dict[int, int]:
        """Return, by line, how many cells are filled after a change, for the lines that it touches.

        `codes` maps a cell's index to its new colour plus 1, or to 0 for no mark.
        """
        gains: Counter[int] = Counter()
        for cell, code in codes.items():
            gain = 1 if code > _CROSSED else 0
            if self._codes[cell] > _CROSSED:
                gain -= 1
            for line in self._board.lines_through(cell):
                gains[line] += gain
        return {line: self._filled_counts[line] + gain for line, gain in gains.items()}

    def _is_met(self, line: int) -> bool:
        clue = self.puzzle.clues[line]
        if self._filled_counts[line] != sum(run.length for run in clue):
            return False
        # An unmarked cell counts as empty.
        colors = (self._at(cell) or EMPTY for cell in self._board.lines[line].cells)
        return clue_of(colors) == clue

    def _is_broken(self, line: int) -> bool:
        is_met = not self._unmet_lines & (1 << line)
        if is_met:
            return False
        return self._fit(line, self._known_colors(line)) is None

    def _fit(self, line: int, known: Mapping[int, int]) -> Fit | None:
        """Return the run starts and the cell colours that a line's clue allows, given `known`.

        `known` maps positions in the line to colours. The result is None if no placement agrees.
        """
        length = len(self._board.lines[line].cells)
        return fit_around(self.puzzle.clues[line], length, known)

    def _known_colors(self, line: int) -> dict[int, int]:
        """Return the colours of a line's marked cells, keyed by position in the line."""
        colors = map(self._at, self._board.lines[line].cells)
        return {position: color for position, color in enumerate(colors) if color is not None}

    def __repr__(self) -> str:
        return f"<Worksheet of {self.puzzle!r}, {self.status.value}>"


def _is_run_complete(length: int, starts: int, marked: int) -> bool:
    """Return whether a run has one possible start, and all the cells from there are marked.

    `starts` and `marked` are bit sets of positions in the run's line.
    """
    if starts.bit_count() != 1:
        return False
    covered = (starts << length) - starts  # `length` bits, from the start upwards
    return covered & marked == covered


Position: TypeAlias = Puzzle[C] | Nonogram[C] | View[C] | Worksheet[C]
"""A puzzle with the marks made so far: a bare puzzle, a game, a game's view or a worksheet."""


def shown_in(position: Position[C]) -> Puzzle[C] | View[C] | Worksheet[C]:
    """Return the `View` of a `Nonogram`, and a `Puzzle`, a `View` or a `Worksheet` unchanged.

    A game thus gives only what its player sees. Any other value raises `TypeError`.
    """
    expect(position, (Puzzle, Nonogram, View, Worksheet), "position")
    if isinstance(position, Nonogram):
        return position.view
    return position
