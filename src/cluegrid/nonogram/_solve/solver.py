"""Solving and proving: line logic first, and then a search of what it left open."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from typing import Literal, TypeAlias, get_args

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.verdict import Ambiguous, Undecided, Unique, Unsolvable, Verdict
from cluegrid.nonogram._solve import portfolio
from cluegrid.nonogram._solve.enumeration import enumerate_colorings
from cluegrid.nonogram._solve.incremental import IncrementalSolver
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid

Engine: TypeAlias = Literal["auto", "enumeration", "sat"]
_ENGINES = get_args(Engine)


def check(
    puzzle: Puzzle[C], *, timeout: float | None = None, engine: Engine = "auto", threads: int = 1
) -> Verdict[C]:
    """Prove that a puzzle has one solution, several, or none.

    >>> verdict = check(Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]]))
    >>> isinstance(verdict, Ambiguous), sorted(verdict.differences)
    (True, [(0, 0), (0, 1), (1, 0), (1, 1)])

    Args:
        puzzle: The puzzle. Its givens count, and its goal does not.
        timeout: The seconds after which the verdict is `Undecided`. None never gives up.
        engine: What searches where line logic sticks. `"auto"` probes and then takes SAT, or
            enumerates a remainder too vast for a gigabyte of memory. The others force one.
        threads: How many SAT searches race each other, up to one for each CPU.

    Raises:
        ValueError: `timeout` is negative, `engine` is unknown, or `threads` is less than 1.
    """
    found: list[Picture[C]] = []
    try:
        with closing(_search(puzzle, Deadline(timeout), engine, threads)) as pictures:
            for picture in pictures:
                if found:
                    return Ambiguous(found[0], picture)
                found.append(picture)
    except BudgetExceededError:
        return Undecided(*found)
    return Unique(*found) if found else Unsolvable()


def solve(
    puzzle: Puzzle[C], *, timeout: float | None = None, engine: Engine = "auto", threads: int = 1
) -> Picture[C] | None:
    """Return any one solution, or None if there is none. The options are those of `check`.

    >>> solve(Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]])).to_rows()
    [[1, 1], [0, 1]]

    Raises:
        BudgetExceededError: `timeout` seconds have passed.
        ValueError: `check` refuses an option.
    """
    with closing(_search(puzzle, Deadline(timeout), engine, threads)) as pictures:
        return next(pictures, None)


def solutions(puzzle: Puzzle[C], *, timeout: float | None = None) -> Iterator[Picture[C]]:
    """Yield every solution once, lazily and always in the same order.

    This is plain enumeration. For a hard puzzle, use `solve` or `check`.

    >>> rooks = Puzzle.from_clues(rows=[[1]] * 3, columns=[[1]] * 3)
    >>> len(list(solutions(rooks)))
    6

    Raises:
        BudgetExceededError: The search has taken `timeout` seconds in all. The time that you spend
            between two solutions does not count.
    """
    deadline = Deadline(timeout)
    return deadline.pausing(_search(puzzle, deadline, "enumeration", threads=1))


def first_two(puzzle: Puzzle[C], deadline: Deadline) -> list[Picture[C]]:
    with closing(_search(puzzle, deadline, "auto", threads=1)) as pictures:
        return list(islice(pictures, 2))


def canonical_solution(puzzle: Puzzle[C], deadline: Deadline) -> Picture[C] | None:
    """Return a solution that does not depend on what the SAT solver happens to find.

    Each open cell in turn is empty if any solution still allows that, or else has the first colour
    that one allows.
    """
    found = first_two(puzzle, deadline)
    if len(found) < 2:
        return found[0] if found else None
    grid = Grid.propagated(puzzle, deadline)
    assert grid is not None, "the puzzle has solutions"
    solver, solution = IncrementalSolver(grid.frame), found[0]._colors
    chosen: list[tuple[int, int]] = []
    for cell in grid.open_cells(deadline):
        for dense in grid.colors_of(cell):
            color = grid.frame.colors[dense]
            if color == solution[cell]:
                break
            if other := solver.solution([*chosen, (cell, color)], deadline, solution):
                solution = other
                break
        chosen.append((cell, color))
        grid.fix(cell, dense)
        grid.propagate(deadline)
    return _verified(puzzle, solution, deadline)


def _search(
    puzzle: Puzzle[C], deadline: Deadline, engine: Engine, threads: int
) -> Generator[Picture[C], None, None]:
    expect(puzzle, Puzzle, "puzzle")
    if engine not in _ENGINES:
        raise ValueError(f"engine must be one of {_ENGINES}, not {engine!r}")
    if not isinstance(threads, int) or threads < 1:
        raise ValueError(f"threads must be a positive integer, not {threads!r}")
    grid = Grid.propagated(puzzle, deadline)
    if grid is None:
        return
    if not grid.surplus:
        yield _verified(puzzle, grid.coloring(deadline), deadline)
        return
    if engine == "enumeration":
        colorings = enumerate_colorings(grid, deadline)
    elif engine == "sat":
        colorings = portfolio.sat_colorings(grid, deadline, threads)
    else:
        colorings = portfolio.colorings(grid, deadline, threads)
    with closing(colorings):
        for coloring in colorings:
            yield _verified(puzzle, coloring, deadline)


def _verified(puzzle: Puzzle[C], coloring: Coloring, deadline: Deadline) -> Picture[C]:
    picture = Picture(puzzle._board, coloring, puzzle.palette)
    givens = deadline.watching(puzzle.givens.items()) if puzzle.givens else ()
    if not picture._solves(puzzle.clues, deadline) or any(picture[at] != own for at, own in givens):
        raise AssertionError(f"a fault in cluegrid: its solution breaks the clues of {puzzle!r}")
    return picture
