"""Solving and proving: line logic first, and then a search of the cells that it left open."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from typing import Literal, TypeAlias, get_args

from cluegrid._core.cells import C
from cluegrid._core.checks import expect, whole_number
from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle, as_puzzle
from cluegrid.nonogram._model.verdict import Ambiguous, Undecided, Unique, Unsolvable, Verdict
from cluegrid.nonogram._solve import portfolio
from cluegrid.nonogram._solve.enumeration import enumerate_colorings
from cluegrid.nonogram._solve.incremental import IncrementalSolver
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid

Engine: TypeAlias = Literal["auto", "enumeration", "sat"]
_ENGINES = get_args(Engine)


def check(
    puzzle: Puzzle[C] | Picture[C],
    *,
    timeout: float | None = None,
    engine: Engine = "auto",
    threads: int = 1,
) -> Verdict[C]:
    """Prove that a puzzle has exactly one solution, several solutions, or none.

    >>> verdict = check(Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]]))
    >>> isinstance(verdict, Ambiguous), sorted(verdict.differences)
    (True, [(0, 0), (0, 1), (1, 0), (1, 1)])
    >>> isinstance(check(Picture.from_rows(["##", ".#"])), Unique)
    True

    Args:
        puzzle: The puzzle, or a picture, which stands for the puzzle that has its clues. A solution
            must agree with the puzzle's givens. The puzzle's goal is ignored.
        timeout: The seconds after which to give up with `Undecided`. None means no limit.
        engine: The search for the cells that line logic leaves open. `"auto"` tries colours in
            cells first and then uses a SAT solver, or backtracks where the SAT solver would need
            about a gigabyte of memory. `"enumeration"` only backtracks, and `"sat"` only uses the
            SAT solver. Where clingo is not installed, a slower search that tries colours in cells
            stands in for the SAT solver.
        threads: How many SAT searches race each other. At most one runs for each CPU.

    Returns:
        `Unique` with the only solution, `Ambiguous` with two different solutions, or `Unsolvable`.
        If the time runs out first, the verdict is `Undecided`, with a solution if one was found.

    Raises:
        ValueError: `timeout` is negative, `engine` is unknown, or `threads` is not an integer of at
            least 1.
    """
    first_solution = None
    try:
        with closing(_search(puzzle, Deadline(timeout), engine, threads)) as pictures:
            for picture in pictures:
                if first_solution is not None:
                    return Ambiguous(first_solution, picture)
                first_solution = picture
    except BudgetExceededError:
        return Undecided(first_solution)
    return Unsolvable() if first_solution is None else Unique(first_solution)


def solve(
    puzzle: Puzzle[C] | Picture[C],
    *,
    timeout: float | None = None,
    engine: Engine = "auto",
    threads: int = 1,
) -> Picture[C] | None:
    """Find one solution of a puzzle, without proving that it is the only one.

    >>> solve(Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]])).to_rows()
    [[1, 1], [0, 1]]

    Args:
        puzzle: The puzzle, or a picture, which stands for the puzzle that has its clues. A solution
            must agree with the puzzle's givens. The puzzle's goal is ignored.
        timeout: The seconds after which to give up. None means no limit.
        engine: The search for the cells that line logic leaves open. `"auto"` tries colours in
            cells first and then uses a SAT solver, or backtracks where the SAT solver would need
            about a gigabyte of memory. `"enumeration"` only backtracks, and `"sat"` only uses the
            SAT solver. Where clingo is not installed, a slower search that tries colours in cells
            stands in for the SAT solver.
        threads: How many SAT searches race each other. At most one runs for each CPU.

    Returns:
        A solution, or None if the puzzle has none. Of several solutions any may be returned, so the
        result may differ from the puzzle's goal, or from the picture that was passed.

    Raises:
        BudgetExceededError: The time ran out.
        ValueError: `timeout` is negative, `engine` is unknown, or `threads` is not an integer of at
            least 1.
    """
    with closing(_search(puzzle, Deadline(timeout), engine, threads)) as pictures:
        return next(pictures, None)


def solutions(
    puzzle: Puzzle[C] | Picture[C], *, timeout: float | None = None
) -> Iterator[Picture[C]]:
    """Yield every solution of a puzzle.

    Each solution is computed when you ask for it, by plain backtracking. That suits small or easy
    puzzles. For a hard puzzle, use `solve` or `check`.

    >>> rooks = Puzzle.from_clues(rows=[[1]] * 3, columns=[[1]] * 3)
    >>> len(list(solutions(rooks)))
    6

    Args:
        puzzle: The puzzle, or a picture, which stands for the puzzle that has its clues. A solution
            must agree with the puzzle's givens. The puzzle's goal is ignored.
        timeout: The seconds that the search may take for all the solutions together. The time that
            you spend between two solutions does not count. None means no limit.

    Yields:
        Each solution once, and always in the same order.

    Raises:
        BudgetExceededError: The time ran out while you were waiting for the next solution.
        ValueError: `timeout` is negative.
    """
    expect(puzzle, (Puzzle, Picture), "puzzle")  # The search would only check it when it starts.
    deadline = Deadline(timeout)
    return deadline.pausing(_search(puzzle, deadline, "enumeration", threads=1))


def first_two(puzzle: Puzzle[C], deadline: Deadline) -> list[Picture[C]]:
    """Return two solutions of a puzzle, or fewer if the puzzle has fewer."""
    with closing(_search(puzzle, deadline, "auto", threads=1)) as pictures:
        return list(islice(pictures, 2))


def canonical_solution(puzzle: Puzzle[C], deadline: Deadline) -> Picture[C] | None:
    """Return the puzzle's lowest solution, or None if it has no solution.

    Each cell in turn gets the lowest colour that a solution still allows, and empty is lowest. So
    the result does not depend on what the SAT solver happens to find.
    """
    found = first_two(puzzle, deadline)
    if not found:
        return None
    if len(found) == 1:
        return found[0]

    grid = Grid.propagated(puzzle, deadline)
    assert grid is not None, "the puzzle has solutions"
    solver = IncrementalSolver(grid.frame)
    choices: list[tuple[int, int]] = []
    solution = found[0]._colors  # This solution always agrees with the choices so far.
    for cell in grid.open_cells(deadline):
        for dense_color in grid.colors_of(cell):
            color = grid.frame.colors[dense_color]
            if color == solution[cell]:
                break
            lower_solution = solver.solution([*choices, (cell, color)], deadline, near=solution)
            if lower_solution is not None:
                solution = lower_solution
                break
        choices.append((cell, solution[cell]))
        grid.fix(cell, grid.frame.dense[solution[cell]])
        grid.propagate(deadline)
    return _verified_picture(puzzle, solution, deadline)


def _search(
    puzzle: Puzzle[C] | Picture[C], deadline: Deadline, engine: Engine, threads: int
) -> Generator[Picture[C], None, None]:
    """Yield every solution once, by the search that `engine` names.

    The first `next` raises `ValueError` for an unknown `engine`, or for `threads` below 1.
    """
    # The options come first, so that a deadline that passes in `as_puzzle` hides no bad option.
    if engine not in _ENGINES:
        raise ValueError(f"engine must be one of {_ENGINES}, not {engine!r}")
    threads = whole_number(threads, "threads", least=1, error=ValueError)
    puzzle = as_puzzle(puzzle, "puzzle", deadline)

    grid = Grid.propagated(puzzle, deadline)
    if grid is None:
        return
    if not grid.surplus:
        yield _verified_picture(puzzle, grid.coloring(deadline), deadline)
        return

    if engine == "enumeration":
        colorings = enumerate_colorings(grid, deadline)
    elif engine == "sat":
        colorings = portfolio.last_resort_colorings(grid, deadline, threads)
    else:
        colorings = portfolio.colorings(grid, deadline, threads)
    with closing(colorings):
        for coloring in colorings:
            yield _verified_picture(puzzle, coloring, deadline)


def _verified_picture(puzzle: Puzzle[C], coloring: Coloring, deadline: Deadline) -> Picture[C]:
    """Return a solution as a picture, after checking it with code that no search uses.

    Raise `AssertionError` if it breaks a clue or a given.
    """
    picture = Picture(puzzle._board, coloring, puzzle.palette)
    is_solution = picture._solves(puzzle.clues, deadline)
    if is_solution and puzzle.givens:
        givens = deadline.watching(puzzle.givens.items())
        is_solution = all(picture[cell] == color for cell, color in givens)
    if not is_solution:
        raise AssertionError(f"a fault in cluegrid: its solution breaks the clues of {puzzle!r}")
    return picture
