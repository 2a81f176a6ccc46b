"""Many puzzles at once, on any executor. A seed gives the same puzzle in every process."""

from collections.abc import Iterable
from concurrent.futures import Executor, ProcessPoolExecutor

from cluegrid import Puzzle, Rectangle, formats, nonogram

Cell = tuple[int, int]


def make(seed: int) -> Puzzle[Cell]:
    return nonogram.generate(Rectangle(width=15, height=15), seed=seed)


def make_many(executor: Executor, seeds: Iterable[int]) -> list[Puzzle[Cell]]:
    """Make one puzzle for each seed. For a Dask cluster, pass `client.get_executor()`."""
    return list(executor.map(make, seeds))


def main() -> None:
    with ProcessPoolExecutor() as pool:
        puzzles = make_many(pool, seeds=range(24))
    formats.write(puzzles, "puzzles.non")
    print(f"Wrote {len(puzzles)} puzzles to puzzles.non")


if __name__ == "__main__":
    main()
