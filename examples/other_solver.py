"""A property test of a solver that knows nothing of cluegrid. It needs the `hypothesis` extra."""

from collections.abc import Callable
from itertools import groupby, product

from cluegrid import Picture, Puzzle
from cluegrid.testing import check_solver

Cell = tuple[int, int]

# The other solver works on plain lists and tuples.
Clue = list[int]
Line = tuple[int, ...]  # 1 for a filled cell, and 0 for an empty one
ColumnTest = Callable[[Line, Clue], bool]


def run_lengths(line: Line) -> Clue:
    return [len(list(run)) for is_filled, run in groupby(line) if is_filled]


def has_the_runs(column: Line, clue: Clue) -> bool:
    """Test a column properly."""
    return run_lengths(column) == clue


def has_the_total(column: Line, clue: Clue) -> bool:
    """Test a column by a faulty shortcut, which only counts the filled cells."""
    return sum(column) == sum(clue)


def their_solver(
    row_clues: list[Clue], column_clues: list[Clue], column_fits: ColumnTest
) -> list[Line] | None:
    """Try every combination of rows that fit their clues, until all the columns fit too."""
    all_rows = list(product((0, 1), repeat=len(column_clues)))
    candidates = []
    for clue in row_clues:
        candidates.append([row for row in all_rows if run_lengths(row) == clue])
    for rows in product(*candidates):
        columns = zip(*rows, strict=True)
        pairs = zip(columns, column_clues, strict=True)
        if all(column_fits(column, clue) for column, clue in pairs):
            return list(rows)
    return None


def check(column_fits: ColumnTest) -> None:
    """Raise an `AssertionError` if the solver gets any puzzle wrong with this test of a column."""

    def adapter(puzzle: Puzzle[Cell]) -> Picture[Cell] | None:
        clues: dict[str, list[Clue]] = {"row": [], "column": []}
        for line, clue in zip(puzzle.topology.lines(), puzzle.clues, strict=True):
            clues[line.axis].append([run.length for run in clue])
        rows = their_solver(clues["row"], clues["column"], column_fits)
        return None if rows is None else Picture.from_rows(rows)

    check_solver(adapter, max_examples=200)


def main() -> None:
    check(has_the_runs)
    print("Comparing each column's runs is right.")
    try:
        check(has_the_total)
    except AssertionError as error:
        print(f"Comparing only each column's total is wrong: {error}")


if __name__ == "__main__":
    main()
