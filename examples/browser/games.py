"""Both games, for a web page that knows none of their rules.

The page sends a request, such as a click at a point. `Table.answer` carries it out, and replies
with all that the page shows: the board as SVG, and a message. Nothing here is special to a
browser, so the module also runs, and is tested, in an ordinary Python.

A *note* is a click with the right button, or with "Flag or cross" ticked.
"""

import json
from random import Random
from typing import Any

from cluegrid import Minefield, Rectangle, Status, minesweeper, nonogram, render
from cluegrid.minesweeper import Cover

Cell = tuple[int, int]

# For each level: a minefield's width, height and mines, and the side of a nonogram.
MINEFIELDS = {1: (9, 9, 10), 2: (16, 16, 40), 3: (16, 16, 50), 4: (30, 16, 99)}
NONOGRAMS = {1: 5, 2: 10, 3: 15, 4: 15}

CROSSED = 0
FILLED = 1


class MinesweeperGame:
    """A minefield that needs no guess, with its first cell already open."""

    def __init__(self, level: int, rng: Random) -> None:
        width, height, mines = MINEFIELDS[level]
        board = Rectangle(width=width, height=height)
        start = (height // 2, width // 2)
        field = minesweeper.no_guess(board, mines=mines, start=start, level=level, seed=rng)
        self.position: Minefield[Cell] = field.reveal(start)
        self.layout = render.Layout(field)

    def click(self, cell: Cell, is_note: bool) -> None:
        """Reveal a cell, or open the cells around a number. A note sets or takes off a flag."""
        shown = self.position.view[cell]
        if isinstance(shown, int):
            action = "chord"
        elif not is_note:
            action = "reveal"
        elif shown is Cover.FLAG:
            action = "unflag"
        else:
            action = "flag"
        move = minesweeper.Move(action, cell)
        if move in self.position.legal_moves():
            self.position = self.position.play(move)

    def hint(self) -> minesweeper.Step[Cell] | None:
        return minesweeper.hint(self.position, name=row_and_column)

    def prompt(self) -> str:
        return f"Open every safe cell. Flags left: {self.position.flags_left}."


class NonogramGame:
    """A puzzle that has one solution. No mark is judged, but a hint points out wrong ones."""

    def __init__(self, level: int, rng: Random) -> None:
        side = NONOGRAMS[level]
        puzzle = nonogram.generate(Rectangle(width=side, height=side), level=level, seed=rng)
        self.position = nonogram.Worksheet.start(puzzle)
        self.layout = render.Layout(puzzle)

    def click(self, cell: Cell, is_note: bool) -> None:
        """Fill a cell, or for a note cross it out. The same click again erases the mark."""
        color = CROSSED if is_note else FILLED
        if self.position[cell] == color:
            self.position = self.position.erase([cell])
        else:
            self.position = self.position.mark([cell], color)

    def hint(self) -> nonogram.Step[Cell] | None:
        return nonogram.hint(self.position)

    def prompt(self) -> str:
        return "Fill the runs that each clue lists, in order, with gaps between them."


GAMES = {"minesweeper": MinesweeperGame, "nonogram": NonogramGame}
ENDINGS = {Status.WON: "You won!", Status.LOST: "That was a mine."}


class Table:
    """The game in play, and the hint that is drawn on it. One seed gives one series of games."""

    def __init__(self, seed: str | None = None) -> None:
        self.rng = Random(seed)
        self.game: Any = None  # of either class in GAMES
        self.step: Any = None  # the hint on show, which is a step of that game

    def answer(self, request: str) -> str:
        """Carry out a request, and return what the page is to show. Both are JSON."""
        match json.loads(request):
            case {"do": "new", "game": name, "level": level}:
                self.game = GAMES[name](level, self.rng)
                self.step = None
            case {"do": "click", "point": [x, y], "isNote": is_note}:
                self.click((x, y), is_note)
            case {"do": "hint"}:
                self.hint()
            case _:
                raise ValueError(f"there is no such request: {request}")
        return json.dumps(self.screen())

    def click(self, point: tuple[float, float], is_note: bool) -> None:
        cell = self.game.layout.cell_at(point)
        if cell is not None and self.game.position.status is Status.PLAYING:
            self.game.click(cell, is_note)
            self.step = None

    def hint(self) -> None:
        """Show a hint. If one is already shown, make its move."""
        if self.step is None:
            self.step = self.game.hint()
        else:
            self.game.position = self.game.position.apply(self.step)
            self.step = None

    def screen(self) -> dict[str, object]:
        position = self.game.position
        if self.step is None:
            overlay = []
            message = ENDINGS.get(position.status) or self.game.prompt()
        else:
            overlay = list(render.step_shapes(self.game.layout, self.step))
            message = self.step.explanation
        return {
            "svg": render.svg(position, overlay=overlay),
            "width": self.game.layout.width,
            "height": self.game.layout.height,
            "message": message,
            "status": position.status.value,
            "hasHint": self.step is not None,
        }


def row_and_column(cell: Cell) -> str:
    """Name a cell as players do, counting from 1: `r2c5` is in row 2 and column 5."""
    row, column = cell
    return f"r{row + 1}c{column + 1}"
