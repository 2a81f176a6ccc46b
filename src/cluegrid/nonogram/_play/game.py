"""A nonogram in play, as an immutable snapshot."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Generic, Self

import attrs

from cluegrid._core.cells import C, D
from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, draw_below, rng_from
from cluegrid._core.status import Status
from cluegrid.errors import BudgetExceededError, IllegalMoveError, InvalidPuzzleError
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.consistency import check_givens, check_goal
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.verdict import Ambiguous, Undecided, Unique
from cluegrid.nonogram._model.view import Mark, Origin, View
from cluegrid.nonogram._play.judge import Judge, MoveBudget
from cluegrid.nonogram._play.move import Move, as_ink, move_to
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.solver import check, solve
from cluegrid.topology import LinedTopology
from cluegrid.topology._internal import Drawn, numbering_of

_CHARGED = (Origin.CORRECTED, Origin.UNCOVERED)
# Line logic gets this long however short the `timeout`, so that scores do not depend on that.
_LEAST_SECONDS = 0.3


@attrs.frozen(repr=False)
class Nonogram(Drawn, Generic[C]):
    """One moment of a game. A move returns the next snapshot and leaves this one as it is.

    Start with `Nonogram.start` or `Nonogram.random`. A mark is right if any solution agrees with
    it and with all that is shown. A wrong one costs a mistake, and the cell shows its true state.

    If line logic solves the puzzle, or the game is strict, every mark is judged at once. Otherwise
    that may need a search, so every move takes a `timeout` in seconds. When that runs out, the
    mark is `Origin.UNPROVEN` and costs nothing. Every move raises `UnknownCellError` for a cell
    that is not on the board, and `IllegalMoveError` once the game is won.

    >>> game = Nonogram.start(Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]]))
    >>> game.fill((0, 0)).fill((1, 1)).status, game.fill((0, 1)).fill((1, 0)).status
    (Status.WON, Status.WON)
    >>> game.fill((0, 0)).fill((1, 0)).view[1, 0]
    Mark(color=0, origin=Origin.CORRECTED)

    Attributes:
        puzzle: The puzzle, with its goal if it has one.
        view: What the player sees.
        mistakes: The wrong marks and the uncovered cells so far.
    """

    puzzle: Puzzle[C]
    view: View[C]
    # The one solution that a strict game accepts.
    _goal: Coloring | None
    # Some solution that agrees with the view. Which one it is never shows, unless time runs out.
    _solution: Coloring = attrs.field(eq=False)
    _judge: Judge = attrs.field(eq=False)
    # The filled cells that the clues still ask for, summed over all lines.
    _missing: int
    # Whether `_solution` is the only one to accept, so that no mark needs a search.
    _is_sole: bool = attrs.field(eq=False)
    mistakes: int = 0

    @classmethod
    def start(
        cls: "type[Nonogram[Any]]",
        puzzle: Puzzle[D],
        *,
        strict: bool = False,
        timeout: float | None = None,
    ) -> "Nonogram[D]":
        """Start a game. A puzzle without a goal is solved first, for at most `timeout` seconds.

        A `strict` game accepts the goal alone, or with no goal, the only solution. Any other game
        tries line logic now, for at least 0.3 s. If that is not enough, its marks need searches.

        Raises:
            InvalidPuzzleError: There is no solution; or the game is strict, with no goal to
                choose among several.
            BudgetExceededError: Time ran out first.
        """
        expect(puzzle, Puzzle, "puzzle")
        deadline = Deadline(None if timeout is None else max(timeout, _LEAST_SECONDS))
        solution = puzzle.goal or _solved(puzzle, strict, timeout)
        return cls._untouched(puzzle, solution._colors, strict, deadline)

    @classmethod
    def _restored(
        cls, puzzle: Puzzle[C], solution: Picture[C], origins: Mapping[int, Origin], *, strict: bool
    ) -> Self:
        """Put a game straight into a saved state, in which the marks agree with `solution`."""
        check_goal(solution, puzzle._board, puzzle.clues)
        check_givens(solution, puzzle.givens)
        given = {cell for cell, origin in origins.items() if origin is Origin.GIVEN}
        if given != set(map(puzzle._board.index, puzzle.givens)):
            raise InvalidPuzzleError("the marks do not match the given cells")
        if strict and puzzle.goal is not None and solution != puzzle.goal:
            raise InvalidPuzzleError("the solution of a strict game is not its goal")
        game = cls._untouched(puzzle, solution._colors, strict, Deadline())
        return game._marked({cell: origins[cell] for cell in origins.keys() - given})

    def _marked(self, origins: Mapping[int, Origin]) -> Self:
        """Show the solution in more cells, as a save says that moves did."""
        game = self
        for cell, origin in origins.items():
            if origin is Origin.GIVEN or self.view._at(cell) is not None:
                raise InvalidPuzzleError("a mark is made twice, or is given during the game")
            if origin is Origin.UNPROVEN and self.strict:
                raise InvalidPuzzleError("a strict game has no unproven marks")
            game = game._showing(cell, origin, self._solution)
        return game

    @classmethod
    def _untouched(
        cls, puzzle: Puzzle[C], solution: Coloring, strict: bool, deadline: Deadline
    ) -> Self:
        judge, board = Judge(puzzle), puzzle._board
        asked = sum(run.length for clue in puzzle.clues for run in clue)
        filled = (board.index(cell) for cell, color in puzzle.givens.items() if color != EMPTY)
        given = sum(len(board.lines_through(cell)) for cell in filled)
        goal = solution if strict else None
        is_sole = strict or _line_logic_solves(judge, deadline)
        return cls(puzzle, View._untouched(puzzle), goal, solution, judge, asked - given, is_sole)

    @classmethod
    def random(
        cls: "type[Nonogram[Any]]",
        topology: LinedTopology[D],
        *,
        seed: Seed = None,
        strict: bool = False,
    ) -> "Nonogram[D]":
        """Start a game on a picture in which each cell is filled with chance 1/2.

        Raises:
            InvalidPuzzleError: The topology has no lines or breaks a law.
        """
        rng, board = rng_from(seed), numbering_of(topology)
        filled = (board.cell(index) for index in range(board.size) if rng.random() < 0.5)
        return cls.start(Puzzle.from_picture(Picture.from_cells(topology, filled)), strict=strict)

    @property
    def topology(self) -> LinedTopology[C]:
        """The board."""
        return self.puzzle.topology

    @property
    def strict(self) -> bool:
        """Whether marks are judged against one solution alone."""
        return self._goal is not None

    @property
    def status(self) -> Status:
        """`WON` once every filled cell is shown, and `PLAYING` until then."""
        return Status.PLAYING if self._missing else Status.WON

    def changes_since(self, earlier: "Nonogram[C]") -> Mapping[C, Mark | None]:
        """Return what each cell shows now that showed something else in `earlier`.

        Raises:
            InvalidPuzzleError: `earlier` is on another board.
        """
        expect(earlier, Nonogram, "earlier")
        return self.view._changes_since(earlier.view)

    def play(self, move: Move[C], *, timeout: float | None = None) -> Self:
        """Make a move: `fill` or `cross`, as its action says.

        Raises:
            IllegalMoveError: The move is not among `legal_moves`.
        """
        expect(move, Move, "move")
        if move.color is None:
            raise IllegalMoveError("every mark is judged, so none is erased; use a Worksheet")
        return self.mark([self._unmarked(move.cell)], move.color, timeout=timeout)

    def legal_moves(self) -> Iterator[Move[C]]:
        """Yield exactly the moves that `play` accepts, right or wrong. A won game has none."""
        colors = range(len(self.puzzle.palette) if self._missing else 0)
        unmarked = (cell for cell, mark in self.view.items() if mark is None)
        return (move_to(cell, color) for cell in unmarked for color in colors)

    def fill(self, cell: C, color: int = 1, *, timeout: float | None = None) -> Self:
        """Say that a cell has a colour.

        Raises:
            IllegalMoveError: The cell is marked, or the palette has no such colour.
        """
        return self.mark([self._unmarked(cell)], as_ink(color), timeout=timeout)

    def cross(self, cell: C, *, timeout: float | None = None) -> Self:
        """Say that a cell is empty.

        Raises:
            IllegalMoveError: The cell is marked.
        """
        return self.mark([self._unmarked(cell)], EMPTY, timeout=timeout)

    def mark(self, cells: Iterable[C], color: int = 1, *, timeout: float | None = None) -> Self:
        """Mark a streak in order, with colour 0 for empty, and all within one `timeout`.

        It skips the cells that are marked, and stops when the game is won.

        Raises:
            IllegalMoveError: The palette has no such colour.
        """
        indices = [self.view._board.index(cell) for cell in cells]
        game, budget = self, MoveBudget.of(timeout, marks=len(indices))
        self._check_playing()
        if color not in range(len(self.puzzle.palette)):
            raise IllegalMoveError(f"the puzzle has no colour {color!r}")
        for index in indices:
            if game._missing and game.view._at(index) is None:
                game = game._judged(index, int(color), budget)
        return game

    def uncover(self, *, seed: Seed = None, timeout: float | None = None) -> Self:
        """Show a random unmarked cell, at the cost of a mistake.

        The last filled cell is kept for the player while any other cell is unmarked.
        """
        self._check_playing()
        rng, budget = rng_from(seed), MoveBudget.of(timeout)
        unmarked = [index for index, color in enumerate(self.view._as_ints()) if color < EMPTY]
        while True:
            cell = unmarked.pop(draw_below(len(unmarked), rng))
            game = self._showing(cell, Origin.UNCOVERED, self._lowest(cell, budget))
            if game._missing or not unmarked:
                return game

    def _check_playing(self) -> None:
        if not self._missing:
            raise IllegalMoveError("the game is already won")

    def _unmarked(self, cell: C) -> C:
        if self.view[cell] is not None:
            raise IllegalMoveError(f"{cell!r} is already marked")
        return cell

    def _judged(self, cell: int, color: int, budget: MoveBudget) -> Self:
        try:
            solution = self._allowing(cell, color, budget)
        except BudgetExceededError:
            return self._showing(cell, Origin.UNPROVEN, self._solution)
        if solution is None:
            return self._showing(cell, Origin.CORRECTED, self._lowest(cell, budget, but=color))
        return self._showing(cell, Origin.PLAYER, solution)

    def _allowing(self, cell: int, color: int, budget: MoveBudget) -> Coloring | None:
        if self._solution[cell] == color:
            return self._solution
        if self._is_sole:
            return None
        return self._judge.solution(self.view, cell, color, self._solution, budget)

    def _lowest(self, cell: int, budget: MoveBudget, but: int | None = None) -> Coloring:
        """Return an open solution with the lowest colour in `cell` that there is time to find."""
        with suppress(BudgetExceededError):
            for color in range(len(self.puzzle.palette)):
                if color != but and (solution := self._allowing(cell, color, budget)):
                    return solution
        return self._solution

    def _showing(self, cell: int, origin: Origin, solution: Coloring) -> Self:
        color = solution[cell]
        lines_served = len(self.view._board.lines_through(cell)) if color != EMPTY else 0
        return attrs.evolve(
            self,
            view=self.view._marked(cell, Mark(color, origin)),
            solution=solution,
            missing=self._missing - lines_served,
            mistakes=self.mistakes + (origin in _CHARGED),
        )

    def __repr__(self) -> str:
        return f"<Nonogram on {self.topology!r}, mistakes={self.mistakes}, {self.status.value}>"


def _line_logic_solves(judge: Judge, deadline: Deadline) -> bool:
    try:
        grid = Grid.blank(judge.frame(deadline), deadline)
        return grid.propagate(deadline) and not grid.surplus
    except BudgetExceededError:
        return False


def _solved(puzzle: Puzzle[C], strict: bool, timeout: float | None) -> Picture[C]:
    if strict:
        match check(puzzle, timeout=timeout):
            case Unique(solution):
                return solution
            case Ambiguous():
                raise InvalidPuzzleError("a strict game needs a goal, or only one solution")
            case Undecided():
                raise BudgetExceededError(f"found no proof of one solution within {timeout:g} s")
    else:
        try:
            if found := solve(puzzle, timeout=timeout):
                return found
        except BudgetExceededError:
            raise BudgetExceededError(f"found no solution within {timeout:g} s") from None
    raise InvalidPuzzleError("the puzzle has no solution")
