"""A board of triangles: minesweeper played on it, and a nonogram solved and drawn."""

import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from cluegrid import Status, minesweeper, nonogram, render
from cluegrid.testing import check_topology
from cluegrid.topology import Line

Cell = tuple[int, int]


@dataclass(frozen=True)
class Triangles:
    """A triangle of triangles. A cell is (row, place), and points up if its place is even."""

    side: int

    def cells(self) -> list[Cell]:
        return [(row, place) for row in range(self.side) for place in range(2 * row + 1)]

    def neighbors(self, cell: Cell) -> list[Cell]:
        corners = set(self.outline(cell))
        return [
            other for other in self.cells() if other != cell and corners & set(self.outline(other))
        ]

    def lines(self) -> list[Line[Cell]]:
        strips: dict[tuple[str, int], list[Cell]] = defaultdict(list)
        for row, place in self.cells():
            slant = row - (place + 1) // 2
            strips["row", row].append((row, place))
            strips["rising", slant].append((row, place))
            strips["falling", slant].append((row, 2 * row - place))  # the mirror image
        return [Line(axis, index, tuple(cells)) for (axis, index), cells in sorted(strips.items())]

    def outline(self, cell: Cell) -> list[tuple[float, float]]:
        row, place = cell
        tip, base = (row + 1, row) if place % 2 else (row, row + 1)
        x, height = (place - row) / 2, math.sqrt(3) / 2
        return [(x, tip * height), (x + 0.5, base * height), (x - 0.5, base * height)]


def main() -> None:
    board = Triangles(side=7)
    check_topology(board)

    field = minesweeper.no_guess(board, mines=8, start=(4, 4), seed=1).reveal((4, 4))
    while field.status is Status.PLAYING:
        field = field.reveal(minesweeper.best_move(field.view))
    print(f"The minefield is {field.status.value}:\n{field}")
    Path("minefield.svg").write_text(render.svg(field), encoding="utf-8")

    puzzle = nonogram.generate(board, seed=1)
    Path("puzzle.svg").write_text(render.svg(puzzle), encoding="utf-8")
    print(f"The nonogram's solution:\n{nonogram.solve(puzzle)}")


if __name__ == "__main__":
    main()
