"""A board of triangles: minesweeper played on it, and a nonogram solved and drawn."""

import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from cluegrid import Status, minesweeper, nonogram, render
from cluegrid.testing import check_topology
from cluegrid.topology import Line

Cell = tuple[int, int]

ROW_HEIGHT = math.sqrt(3) / 2  # the height of a triangle whose sides are 1 long


@dataclass(frozen=True)
class Triangles:
    """A large triangle made of small ones, with `side` rows.

    A cell is (row, place), both from 0. The top row has one cell, and each row has two more than
    the row above. A cell points up if its place is even, and down if it is odd.
    """

    side: int

    def cells(self) -> list[Cell]:
        cells = []
        for row in range(self.side):
            for place in range(2 * row + 1):
                cells.append((row, place))
        return cells

    def neighbors(self, cell: Cell) -> list[Cell]:
        """Return the cells that share a corner with this cell. Minesweeper counts their mines."""
        corners = set(self.outline(cell))
        neighbors = []
        for other in self.cells():
            if other != cell and corners.intersection(self.outline(other)):
                neighbors.append(other)
        return neighbors

    def lines(self) -> list[Line[Cell]]:
        """Return the strips along each of the three sides. A nonogram has a clue for each."""
        strips: dict[tuple[str, int], list[Cell]] = defaultdict(list)
        for row, place in self.cells():
            strips["row", row].append((row, place))
            # The rising strips climb to the left, as the right side does, and count from that side.
            diagonal = row - (place + 1) // 2
            strips["rising", diagonal].append((row, place))
            # The falling strips are their mirror images.
            mirrored_place = 2 * row - place
            strips["falling", diagonal].append((row, mirrored_place))
        return [Line(axis, index, tuple(cells)) for (axis, index), cells in sorted(strips.items())]

    def outline(self, cell: Cell) -> list[tuple[float, float]]:
        """Return the corners of a cell as (x, y), for drawing. y grows downwards."""
        row, place = cell
        x = (place - row) / 2
        top = row * ROW_HEIGHT
        bottom = (row + 1) * ROW_HEIGHT
        if place % 2 == 0:
            return [(x, top), (x + 0.5, bottom), (x - 0.5, bottom)]
        return [(x, bottom), (x + 0.5, top), (x - 0.5, top)]


def main() -> None:
    board = Triangles(side=7)
    check_topology(board)

    start = (4, 4)
    field = minesweeper.no_guess(board, mines=8, start=start, seed=1)
    field = field.reveal(start)
    while field.status is Status.PLAYING:
        field = field.reveal(minesweeper.best_move(field.view))
    print(f"The minefield is {field.status.value}:\n{field}")
    Path("minefield.svg").write_text(render.svg(field), encoding="utf-8")

    puzzle = nonogram.generate(board, seed=1)
    Path("puzzle.svg").write_text(render.svg(puzzle), encoding="utf-8")
    print(f"The nonogram's solution:\n{nonogram.solve(puzzle)}")


if __name__ == "__main__":
    main()
