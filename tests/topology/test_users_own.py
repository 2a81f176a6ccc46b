import pytest

from cluegrid import InvalidPuzzleError, Minefield, Puzzle, Rectangle, Status, Torus, nonogram
from tests.boards import Ring, Woven, changed


def test_two_methods_make_a_minefield():
    field = Minefield.from_mines(Ring(6), [0]).reveal(3)
    assert [field.view[cell] for cell in range(1, 6)] == [1, 0, 0, 0, 1]
    assert field.status is Status.WON


def test_three_methods_make_a_puzzle():
    verdict = nonogram.check(Puzzle(Woven("abc", "cd"), [[2], []]))
    assert dict(verdict.solution) == {"a": 1, "b": 1, "c": 0, "d": 0}


def test_a_topology_is_asked_once_however_long_the_game():
    asked = []

    class Counted(Ring):
        def neighbors(self, cell):
            asked.append(cell)
            return super().neighbors(cell)

    Minefield.from_mines(Counted(5), [0]).reveal(1).flag(0).chord(1)
    assert asked == [0, 1, 2, 3, 4]


def test_a_subclass_of_a_shape_keeps_its_own_neighbors():
    class Orthogonal(Rectangle):
        def neighbors(self, cell):
            around = super().neighbors(cell)
            return [other for other in around if other[0] == cell[0] or other[1] == cell[1]]

    field = Minefield.from_mines(Orthogonal(width=2, height=2), [(0, 0)])
    assert field.reveal((1, 1)).view[1, 1] == 0


@pytest.mark.parametrize(
    ("topology", "cause"),
    [
        (Ring(0), "at least one cell"),
        (Ring(2), "0 touches 1 twice"),
        (changed(Ring(3), cells=lambda: [0, 1, 2, 1]), "lists the cell 1 twice"),
        (changed(Ring(3), neighbors=lambda cell: [cell + 1]), "3, which is not a cell"),
        (changed(Ring(3), neighbors=lambda cell: [(cell + 1) % 3]), "does not touch it back"),
    ],
)
def test_a_minefield_refuses_a_topology_that_breaks_a_law(topology, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        Minefield.random(topology, mines=0)


@pytest.mark.parametrize(
    ("topology", "cause"),
    [
        (Torus(width=3, height=3), "Torus has no lines"),
        (Woven("aba"), "thread 1 holds 'a' twice"),
        (changed(Woven("ab"), cells=lambda: "a"), "thread 1 holds 'b', which is not a cell"),
        (changed(Woven("ab"), cells=lambda: "abc"), "'c' is on no line"),
    ],
)
def test_a_puzzle_refuses_a_topology_that_breaks_a_law(topology, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        Puzzle(topology, [[]])


def test_a_size_is_not_a_topology():
    with pytest.raises(TypeError, match=r"needs cells\(\) and neighbors\(\)"):
        Minefield.random((9, 9), mines=10)
