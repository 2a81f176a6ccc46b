"""A property test of a solver that knows nothing of cluegrid. It needs the `hypothesis` extra."""

from collections.abc import Callable
from itertools import groupby, product

from cluegrid import Picture, Puzzle
from cluegrid.testing import check_solver

Clues = list[list[int]]
Grid = list[tuple[int, ...]]


def runs(cells: tuple[int, ...]) -> list[int]:
    return [len(list(run)) for filled, run in groupby(cells) if filled]


def their_solver(
    rows: Clues, columns: Clues, fits: Callable[[tuple[int, ...], list[int]], bool]
) -> Grid | None:
    """Try each way to lay the rows, until every column fits its clue."""
    every = list(product((0, 1), repeat=len(columns)))
    for grid in product(*([way for way in every if runs(way) == clue] for clue in rows)):
        if all(map(fits, zip(*grid, strict=True), columns)):
            return list(grid)
    return None


def check(fits: Callable[[tuple[int, ...], list[int]], bool]) -> None:
    def adapter(puzzle: Puzzle[tuple[int, int]]) -> Picture[tuple[int, int]] | None:
        clues: dict[str, Clues] = {"row": [], "column": []}
        for line, clue in zip(puzzle.topology.lines(), puzzle.clues, strict=True):
            clues[line.axis].append([run.length for run in clue])
        grid = their_solver(clues["row"], clues["column"], fits)
        return None if grid is None else Picture.from_rows(grid)

    check_solver(adapter, max_examples=200)


def main() -> None:
    check(lambda column, clue: runs(column) == clue)
    print("Comparing each column's runs is right.")
    try:
        check(lambda column, clue: sum(column) == sum(clue))
    except AssertionError as error:
        print(f"Comparing its total is not: {error}")


if __name__ == "__main__":
    main()
