from dataclasses import dataclass
from typing import NamedTuple

import pytest

from cluegrid import FormatError, Graph, Masked, Minefield, Nonogram, Puzzle, Rectangle, formats
from examples.triangles import Triangles
from tests.boards import Ring, Woven, changed


class Seat(NamedTuple):
    row: int
    letter: str


class Wider(Rectangle):
    def neighbors(self, cell):
        return [other for other in self.cells() if other != cell]


def path(*cells):
    return Graph(
        {cell: [c for c in cells if abs(cells.index(c) - at) == 1] for at, cell in enumerate(cells)}
    )


@pytest.mark.parametrize(
    "board",
    [
        Triangles(3),
        Masked(Triangles(3), [(0, 0), (1, 0), (2, 2)]),
        Wider(width=3, height=1),
        path(b"a", b"b", object()),
    ],
    ids=range(4),
)
def test_a_board_of_ones_own_is_handed_back_in(board, tmp_path):
    game, file = Minefield.random(board, mines=1, seed=1).flag(board.cells()[0]), tmp_path / "save"
    formats.save(game, file)
    assert formats.load(file, Minefield, topology=board) == game
    with pytest.raises(FormatError, match=f"'{type(board).__name__}' of .* as topology="):
        formats.load(file, Minefield)


def test_another_instance_of_the_board_will_do():
    text = formats.dumps(Minefield.from_mines(Ring(5), [2]).reveal(1))
    assert formats.loads(text, Minefield, topology=Ring(5)).view[1] == 1
    game = Nonogram.random(Triangles(3), seed=1).uncover(seed=1)
    assert formats.loads(formats.dumps(game), Nonogram, topology=Triangles(3)) == game


@pytest.mark.parametrize(
    ("value", "other"),
    [
        (Minefield.from_mines(Ring(5), [2]), Ring(6)),
        (Minefield.from_mines(Ring(5), [2]), changed(Ring(5), neighbors=lambda cell: [])),
        (Minefield.from_mines(Ring(5), [2]), changed(Ring(5), cells=lambda: [1, 2, 3, 4, 0])),
        (Minefield.from_mines(path(1, 2, 3), [2]), path(1, 3, 2)),
        (Minefield.from_mines(Rectangle(width=3, height=1), []), Wider(width=3, height=1)),
        (Puzzle(Woven([0, 1, 2]), [[1]]), Woven([2, 1, 0])),
        (Puzzle(Woven([0, 1, 2]), [[1]]), Ring(3)),
    ],
    ids=["size", "neighbours", "order", "graph", "subclass", "lines", "no lines"],
)
def test_a_board_that_differs_is_refused(value, other):
    with pytest.raises(FormatError, match="differs from the board that was saved"):
        formats.loads(formats.dumps(value), type(value), topology=other)


def test_named_tuples_come_back_as_equal_tuples_or_with_the_board_as_themselves():
    board = path(Seat(1, "A"), Seat(1, "B"))
    game = Minefield.from_mines(board, [Seat(1, "B")])
    assert formats.loads(formats.dumps(game), Minefield) == game
    (mine,) = formats.loads(formats.dumps(game), Minefield, topology=board).mine_cells()
    assert mine.letter == "B"


@dataclass(eq=False)
class Cave:
    visits: int = 0
    twin: object = None


def test_a_cell_that_goes_by_identity_may_change():
    one, other = Cave(), Cave()
    one.twin, other.twin = other, one
    game = Minefield.from_mines(path(one, other), [other])
    text = formats.dumps(game)
    one.visits += 1
    assert formats.loads(text, Minefield, topology=game.topology) == game
