"""A nonogram in play, as an immutable snapshot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, Self

import attrs

from cluegrid._core.cells import C, D
from cluegrid._core.checks import expect
from cluegrid._core.deadline import NEVER, Deadline
from cluegrid._core.random import Seed, draw_below, rng_from
from cluegrid._core.status import Status
from cluegrid.errors import BudgetExceededError, IllegalMoveError, InvalidPuzzleError
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.consistency import check_givens, check_goal
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Step
from cluegrid.nonogram._model.verdict import Ambiguous, Undecided, Unique
from cluegrid.nonogram._model.view import Mark, Origin, View
from cluegrid.nonogram._play.judge import Judge, MoveBudget
from cluegrid.nonogram._play.move import Move, as_fill_color, as_palette_color, move_to
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.solver import check, solve
from cluegrid.topology import LinedTopology
from cluegrid.topology._internal import Drawn, numbering_of

_MISTAKE_ORIGINS = (Origin.CORRECTED, Origin.UNCOVERED)
# At the start, line logic gets this long however short the timeout is. Otherwise the number of
# mistakes in an easy puzzle could depend on the timeout.
_LEAST_LINE_LOGIC_SECONDS = 0.3


@attrs.frozen(repr=False)
class Nonogram(Drawn, Generic[C]):
    """One immutable snapshot of a nonogram game. Each move returns the next snapshot.

    Begin a game with `Nonogram.start` or `Nonogram.random`. A mark is right if some solution agrees
    with the mark and with all the cells that are shown. A wrong mark costs a mistake, and the cell
    shows a correct colour instead.

    If line logic solves the puzzle, or the game is strict, every mark is judged at once. Otherwise
    judging a mark may need a search, so every move takes a `timeout` in seconds. When the time runs
    out, the cell shows a colour that is known to fit, as `Origin.UNPROVEN`, and costs no mistake.

    >>> game = Nonogram.start(Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]]))
    >>> game.fill((0, 0)).fill((1, 1)).status, game.fill((0, 1)).fill((1, 0)).status
    (Status.WON, Status.WON)
    >>> game.fill((0, 0)).fill((1, 0)).view[1, 0]
    Mark(color=0, origin=Origin.CORRECTED)

    Attributes:
        puzzle: The puzzle, with its goal if it has one.
        view: What the player sees.
        mistakes: The number of wrong marks and uncovered cells so far.
    """

    puzzle: Puzzle[C]
    view: View[C]
    # The one solution that a strict game accepts. It is None in any other game.
    _strict_goal: Coloring | None
    # Some solution that agrees with the view. The choice affects the game only if time runs out.
    _solution: Coloring = attrs.field(eq=False)
    _judge: Judge = attrs.field(eq=False)
    # The number of filled cells that the clues still ask for. A cell counts once for each line.
    _left_to_fill: int
    # Whether `_solution` is the only acceptable solution, so that no mark needs a search.
    _has_one_solution: bool = attrs.field(eq=False)
    mistakes: int = 0

    @classmethod
    def start(
        cls: "type[Nonogram[Any]]",
        puzzle: Puzzle[D],
        *,
        strict: bool = False,
        timeout: float | None = None,
    ) -> "Nonogram[D]":
        """Start a game of a puzzle. A puzzle that has no goal is solved first.

        >>> game = Nonogram.start(Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]]))
        >>> game.status, game.mistakes
        (Status.PLAYING, 0)

        Args:
            puzzle: The puzzle to play.
            strict: Whether to accept only one solution: the goal, or if there is no goal, the
                puzzle's only solution. By default, any solution wins.
            timeout: The most seconds to spend on solving. None means no limit. A game that is not
                strict also tries line logic in the time that is left, and for at least 0.3 s.
                If line logic does not finish, the game still starts, but judging its marks may
                need searches.

        Returns:
            The first snapshot, which shows only the puzzle's givens.

        Raises:
            InvalidPuzzleError: The puzzle has no solution. Or the game is strict, and the puzzle
                has several solutions and no goal.
            BudgetExceededError: The time ran out before a solution was found, or in a strict game,
                before it was proved to be the only one.
            ValueError: `timeout` is negative.
        """
        expect(puzzle, Puzzle, "puzzle")
        deadline = Deadline(timeout)
        if puzzle.goal is not None:
            solution = puzzle.goal
        elif strict:
            solution = _only_solution(puzzle, timeout)
        else:
            solution = _any_solution(puzzle, timeout)
        if deadline.seconds_left() < _LEAST_LINE_LOGIC_SECONDS:
            deadline = Deadline(_LEAST_LINE_LOGIC_SECONDS)
        return cls._opening(puzzle, solution._colors, strict, deadline)

    @classmethod
    def random(
        cls: "type[Nonogram[Any]]",
        topology: LinedTopology[D],
        *,
        seed: Seed = None,
        strict: bool = False,
    ) -> "Nonogram[D]":
        """Start a game on a random picture, in which each cell is filled with chance 1/2.

        The puzzle may have several solutions. For a puzzle with exactly one, use `generate`.

        >>> from cluegrid import Rectangle
        >>> Nonogram.random(Rectangle(width=5, height=5), seed=1)
        <Nonogram on Rectangle(width=5, height=5), mistakes=0, playing>

        Args:
            topology: The board, which must have lines.
            seed: An integer, which always gives the same picture, or a `random.Random` to draw
                from. None gives a new picture each time.
            strict: Whether to accept only the random picture. By default, any solution wins.

        Returns:
            The first snapshot, in which no cell is marked.

        Raises:
            InvalidPuzzleError: The topology has no lines or breaks the rules of `LinedTopology`.
        """
        rng = rng_from(seed)
        board = numbering_of(topology)
        filled = (board.cell(index) for index in range(board.size) if rng.random() < 0.5)
        picture = Picture.from_cells(topology, filled)
        return cls.start(Puzzle.from_picture(picture), strict=strict)

    @property
    def topology(self) -> LinedTopology[C]:
        """The board."""
        return self.puzzle.topology

    @property
    def strict(self) -> bool:
        """Whether marks are judged against just one solution."""
        return self._strict_goal is not None

    @property
    def status(self) -> Status:
        """`WON` once every filled cell is shown, and `PLAYING` until then."""
        return Status.PLAYING if self._left_to_fill else Status.WON

    def changes_since(self, earlier: "Nonogram[C]") -> Mapping[C, Mark | None]:
        """Return the cells that differ from another snapshot, so that a game can redraw just those.

        >>> game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#.#"])))
        >>> game.fill((0, 0)).changes_since(game)
        {(0, 0): Mark(color=1, origin=Origin.PLAYER)}

        Args:
            earlier: The snapshot to compare with.

        Returns:
            A mapping from each changed cell to its mark in this snapshot, or to None if the cell is
            unmarked here.

        Raises:
            InvalidPuzzleError: `earlier` is on another board.
        """
        expect(earlier, Nonogram, "earlier")
        return self.view._changes_since(earlier.view)

    def play(self, move: Move[C], *, timeout: float | None = None) -> Self:
        """Make a move that is given as a value: a fill or a cross.

        >>> game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#."])))
        >>> game.play(Move("fill", (0, 0))).status
        Status.WON

        Args:
            move: The move to make.
            timeout: The most seconds to spend on judging the mark. None means no limit.

        Returns:
            The next snapshot. If the mark was wrong, the cell is corrected and a mistake is added.

        Raises:
            IllegalMoveError: The move is an erasure, its cell is already marked, the palette lacks
                its colour, or the game is already won.
            UnknownCellError: The move's cell is not on the board.
            ValueError: `timeout` is negative.
        """
        expect(move, Move, "move")
        if move.color is None:
            raise IllegalMoveError("every mark is judged, so none is erased; use a Worksheet")
        index = self._index_of_unmarked(move.cell)
        return self._mark_streak([index], move.color, timeout)

    def legal_moves(self) -> Iterator[Move[C]]:
        """Yield every move that `play` accepts, whether the move is right or wrong.

        Yields:
            For each unmarked cell in board order, a cross and then a fill in each colour. A game
            that is won has no moves.
        """
        if self.status is Status.WON:
            return
        colors = range(len(self.puzzle.palette))
        for cell, mark in self.view.items():
            if mark is None:
                for color in colors:
                    yield move_to(cell, color)

    def fill(self, cell: C, color: int = 1, *, timeout: float | None = None) -> Self:
        """Mark a cell as filled with a colour.

        >>> game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#.#"])))
        >>> game.fill((0, 0)).mistakes, game.fill((0, 1)).mistakes
        (0, 1)

        Args:
            cell: An unmarked cell.
            color: The colour, counted from 1.
            timeout: The most seconds to spend on judging the mark. None means no limit.

        Returns:
            The next snapshot. If the mark was wrong, the cell is corrected and a mistake is added.

        Raises:
            IllegalMoveError: The cell is already marked, `color` is 0 or is not a colour of the
                palette, or the game is already won.
            UnknownCellError: `cell` is not on the board.
            ValueError: `timeout` is negative.
        """
        index = self._index_of_unmarked(cell)
        return self._mark_streak([index], as_fill_color(color), timeout)

    def cross(self, cell: C, *, timeout: float | None = None) -> Self:
        """Mark a cell as empty.

        >>> game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#.#"])))
        >>> game.cross((0, 1)).view[0, 1]
        Mark(color=0, origin=Origin.PLAYER)

        Args:
            cell: An unmarked cell.
            timeout: The most seconds to spend on judging the mark. None means no limit.

        Returns:
            The next snapshot. If the mark was wrong, the cell is corrected and a mistake is added.

        Raises:
            IllegalMoveError: The cell is already marked, or the game is already won.
            UnknownCellError: `cell` is not on the board.
            ValueError: `timeout` is negative.
        """
        index = self._index_of_unmarked(cell)
        return self._mark_streak([index], EMPTY, timeout)

    def mark(self, cells: Iterable[C], color: int = 1, *, timeout: float | None = None) -> Self:
        """Mark several cells with one colour, as a drag of the mouse does.

        The cells are judged in order. Cells that are already marked are skipped, and so are the
        cells that remain once the game is won.

        >>> game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["##."])))
        >>> game.mark([(0, 0), (0, 1)]).status
        Status.WON

        Args:
            cells: The cells to mark.
            color: The colour to fill the cells with, or 0 to mark them as empty.
            timeout: The most seconds to spend on judging all the marks. None means no limit.

        Returns:
            The next snapshot. Each wrong mark is corrected and adds a mistake.

        Raises:
            IllegalMoveError: `color` is not a colour of the palette, or the game is already won.
            UnknownCellError: A cell is not on the board.
            ValueError: `timeout` is negative.
        """
        indices = self.view._board.indices(cells, "cells")
        return self._mark_streak(indices, color, timeout)

    def apply(self, step: Step[C], *, timeout: float | None = None) -> Self:
        """Follow a step: mark the cells that it decides.

        The marks are judged like any others. Cells that are already marked are skipped, and a game
        that is won stays as it is.

        >>> from cluegrid.nonogram import hint
        >>> game = Nonogram.start(Puzzle.from_clues(rows=[[2]], columns=[[1], [1]]))
        >>> game.apply(hint(game)).status
        Status.WON

        Args:
            step: A step from `hint` or `steps`, for this game's puzzle.
            timeout: The most seconds to spend on judging all the marks. None means no limit.

        Returns:
            The next snapshot. A step that was found for this game, or for an earlier snapshot of
            it, costs no mistake.

        Raises:
            IllegalMoveError: The step uses a colour that the palette lacks.
            UnknownCellError: The step decides a cell that is not on the board.
            ValueError: `timeout` is negative.
        """
        expect(step, Step, "step")
        marks = [
            (self.view._board.index(cell), as_palette_color(color, self.puzzle.palette))
            for cell, color in step.forced.items()
        ]
        # The crosses go first, since a fill may win the game, which then takes no more marks.
        marks.sort(key=lambda mark: mark[1] != EMPTY)
        return self._judge_marks(marks, MoveBudget.of(timeout, marks=len(marks)))

    def uncover(self, *, seed: Seed = None, timeout: float | None = None) -> Self:
        """Give away a random unmarked cell, at the cost of a mistake.

        The last filled cell is left for the player as long as any other cell is unmarked. Where the
        solutions differ on the cell, it shows their lowest colour.

        >>> game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#."])))
        >>> game.uncover(seed=1).view[0, 1]
        Mark(color=0, origin=Origin.UNCOVERED)

        Args:
            seed: An integer, which always picks the same cell, or a `random.Random` to draw from.
                None picks anew each time.
            timeout: The most seconds to spend on finding the lowest colour. After that, the cell
                shows any colour that fits. None means no limit.

        Returns:
            The next snapshot, with one more cell shown and one more mistake.

        Raises:
            IllegalMoveError: The game is already won.
            ValueError: `timeout` is negative.
        """
        self._check_playing()
        rng = rng_from(seed)
        budget = MoveBudget.of(timeout)
        unmarked = [index for index, color in enumerate(self.view._as_ints()) if color == -1]
        while True:
            cell = unmarked.pop(draw_below(len(unmarked), rng))
            solution = self._solution_with_lowest_color(cell, budget)
            game = self._show(cell, Origin.UNCOVERED, solution)
            if game.status is Status.PLAYING or not unmarked:
                return game

    @classmethod
    def _opening(
        cls, puzzle: Puzzle[C], solution: Coloring, strict: bool, deadline: Deadline
    ) -> Self:
        """Return the first snapshot of a game. If `strict`, it accepts only `solution`.

        `deadline` limits the attempt to show by line logic that there is no other solution.
        """
        judge = Judge(puzzle)
        return cls(
            puzzle=puzzle,
            view=View._opening(puzzle),
            strict_goal=solution if strict else None,
            solution=solution,
            judge=judge,
            left_to_fill=_count_left_to_fill(puzzle),
            has_one_solution=strict or _line_logic_solves(judge, deadline),
        )

    @classmethod
    def _restored(
        cls, puzzle: Puzzle[C], solution: Picture[C], origins: Mapping[int, Origin], *, strict: bool
    ) -> Self:
        """Return a saved game, in which each cell of `origins` shows its colour in `solution`.

        `origins` is keyed by cell index, and includes the givens. Raise `InvalidPuzzleError` if the
        solution or the marks do not suit the puzzle, or a strict game.
        """
        check_goal(solution, puzzle._board, puzzle.clues)
        check_givens(solution, puzzle.givens)
        saved_givens = {cell for cell, origin in origins.items() if origin is Origin.GIVEN}
        if saved_givens != {puzzle._board.index(cell) for cell in puzzle.givens}:
            raise InvalidPuzzleError("the marks do not match the given cells")
        if strict and puzzle.goal is not None and solution != puzzle.goal:
            raise InvalidPuzzleError("the solution of a strict game is not its goal")
        game = cls._opening(puzzle, solution._colors, strict, NEVER)
        played = {cell: origin for cell, origin in origins.items() if cell not in saved_givens}
        return game._with_saved_marks(played)

    def _with_saved_marks(self, origins: Mapping[int, Origin]) -> Self:
        """Return the snapshot in which the cells of `origins` show the solution too.

        `origins` is keyed by cell index. Raise `InvalidPuzzleError` for a cell that is already
        marked, a `GIVEN` origin, or an `UNPROVEN` one in a strict game.
        """
        game = self
        for cell, origin in origins.items():
            if origin is Origin.GIVEN or self.view._at(cell) is not None:
                raise InvalidPuzzleError("a mark is made twice, or is given during the game")
            if origin is Origin.UNPROVEN and self.strict:
                raise InvalidPuzzleError("a strict game has no unproven marks")
            game = game._show(cell, origin, self._solution)
        return game

    def _check_playing(self) -> None:
        if not self._left_to_fill:
            raise IllegalMoveError("the game is already won")

    def _index_of_unmarked(self, cell: C) -> int:
        """Return the index of a cell, or raise `IllegalMoveError` if the cell is marked."""
        index = self.view._board.index(cell)
        if self.view._at(index) is not None:
            raise IllegalMoveError(f"{cell!r} is already marked")
        return index

    def _mark_streak(self, cells: Sequence[int], color: int, timeout: float | None) -> Self:
        """Do what `mark` does, for cells that are given by index."""
        budget = MoveBudget.of(timeout, marks=len(cells))
        self._check_playing()
        color = as_palette_color(color, self.puzzle.palette)
        return self._judge_marks([(cell, color) for cell in cells], budget)

    def _judge_marks(self, marks: Iterable[tuple[int, int]], budget: MoveBudget) -> Self:
        """Make marks, each an index and a colour, until the game is won. Skip marked cells."""
        game = self
        for cell, color in marks:
            if game._left_to_fill and game.view._at(cell) is None:
                game = game._judge_mark(cell, color, budget)
        return game

    def _judge_mark(self, cell: int, color: int, budget: MoveBudget) -> Self:
        """Return the snapshot after marking `cell` with `color`, if a solution allows that.

        Otherwise the cell shows a colour that fits. That costs a mistake, unless the time ran out
        before the mark was judged.
        """
        try:
            solution = self._solution_with(cell, color, budget)
        except BudgetExceededError:
            return self._show(cell, Origin.UNPROVEN, self._solution)
        if solution is not None:
            return self._show(cell, Origin.PLAYER, solution)
        solution = self._solution_with_lowest_color(cell, budget, wrong_color=color)
        return self._show(cell, Origin.CORRECTED, solution)

    def _solution_with(self, cell: int, color: int, budget: MoveBudget) -> Coloring | None:
        """Return a solution with the marks so far and `color` in `cell`, or None if there is none.

        A strict game has only its one solution. Raise `BudgetExceededError` if the time runs out.
        """
        if self._solution[cell] == color:
            return self._solution
        if self._has_one_solution:
            return None
        return self._judge.solution(self.view, cell, color, self._solution, budget)

    def _solution_with_lowest_color(
        self, cell: int, budget: MoveBudget, wrong_color: int | None = None
    ) -> Coloring:
        """Return a solution that agrees with the marks and has the lowest colour in `cell`.

        If the time runs out, return the snapshot's present solution. `wrong_color` is a colour that
        is already known not to fit, and so needs no search.
        """
        with suppress(BudgetExceededError):
            for color in range(len(self.puzzle.palette)):
                if color == wrong_color:
                    continue
                solution = self._solution_with(cell, color, budget)
                if solution is not None:
                    return solution
        return self._solution

    def _show(self, cell: int, origin: Origin, solution: Coloring) -> Self:
        """Return the snapshot that carries `solution`, and shows that solution in one more cell.

        A corrected or uncovered cell adds a mistake.
        """
        color = solution[cell]
        left_to_fill = self._left_to_fill
        if color != EMPTY:
            left_to_fill -= len(self.view._board.lines_through(cell))
        mistakes = self.mistakes
        if origin in _MISTAKE_ORIGINS:
            mistakes += 1
        view = self.view._with_mark(cell, Mark(color, origin))
        return attrs.evolve(
            self, view=view, solution=solution, left_to_fill=left_to_fill, mistakes=mistakes
        )

    def __repr__(self) -> str:
        return f"<Nonogram on {self.topology!r}, mistakes={self.mistakes}, {self.status.value}>"


def _count_left_to_fill(puzzle: Puzzle[Any]) -> int:
    """Count the filled cells that the clues ask for beyond the givens, once for each line."""
    board = puzzle._board
    count = sum(run.length for clue in puzzle.clues for run in clue)
    for cell, color in puzzle.givens.items():
        if color != EMPTY:
            count -= len(board.lines_through(board.index(cell)))
    return count


def _line_logic_solves(judge: Judge, deadline: Deadline) -> bool:
    """Return whether line logic decides every cell of the judge's puzzle before the deadline."""
    try:
        grid = Grid.blank(judge.frame(deadline), deadline)
        return grid.propagate(deadline) and not grid.surplus
    except BudgetExceededError:
        return False


def _any_solution(puzzle: Puzzle[C], timeout: float | None) -> Picture[C]:
    try:
        solution = solve(puzzle, timeout=timeout)
    except BudgetExceededError:
        raise BudgetExceededError(f"found no solution within {timeout:g} s") from None
    if solution is None:
        raise InvalidPuzzleError("the puzzle has no solution")
    return solution


def _only_solution(puzzle: Puzzle[C], timeout: float | None) -> Picture[C]:
    match check(puzzle, timeout=timeout):
        case Unique(solution):
            return solution
        case Ambiguous():
            raise InvalidPuzzleError("a strict game needs a goal, or only one solution")
        case Undecided():
            raise BudgetExceededError(f"found no proof of one solution within {timeout:g} s")
        case _:
            raise InvalidPuzzleError("the puzzle has no solution")
