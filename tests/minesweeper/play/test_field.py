import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import (
    Graph,
    Hexagon,
    IllegalMoveError,
    InvalidPuzzleError,
    Minefield,
    Rectangle,
    Rules,
    Status,
    UnknownCellError,
)
from cluegrid.minesweeper import Action, Cover, Move
from cluegrid.strategies import topologies

SMALL = Rectangle(width=4, height=3)
FIELD = Minefield.from_mines(SMALL, [(0, 0), (2, 3)])


@given(topologies(), st.integers(), st.data())
def test_a_random_layout_has_its_mines_and_spares_the_safe_cells(topology, seed, data):
    cells = list(topology.cells())
    safe = data.draw(st.lists(st.sampled_from(cells)))
    mines = data.draw(st.integers(0, len(cells) - max(len(set(safe)), 1)))
    field = Minefield.random(topology, mines=mines, seed=seed, safe=safe)
    assert len(field.mine_cells()) == len(field.mine_cells() - set(safe)) == mines
    assert field == Minefield.random(topology, mines=mines, seed=Random(seed), safe=safe[::-1])


def test_every_layout_is_equally_likely():
    strip, rng = Rectangle(width=6, height=1), Random(1)
    counts = Counter(
        Minefield.random(strip, mines=3, safe=[(0, 2)], seed=rng).mine_cells() for _ in range(5000)
    )
    assert len(counts) == 10
    chi_squared = sum((count - 500) ** 2 / 500 for count in counts.values())
    assert chi_squared < 27.9  # the 0.1% level for 9 degrees of freedom


def test_seeded_layouts_never_change():
    assert Minefield.random(SMALL, mines=3, seed=7).mine_cells() == {(0, 1), (0, 3), (1, 3)}
    assert Minefield.random(Hexagon(2), mines=3, seed=7, safe=[(0, 0)]).mine_cells() == {
        (-2, 1),
        (1, -1),
        (2, -2),
    }


def test_unseeded_layouts_differ():
    expert = Rectangle(width=30, height=16)
    assert Minefield.random(expert, mines=99) != Minefield.random(expert, mines=99)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Minefield.random(SMALL, mines=12), "too many mines: 12 on 12 cells"),
        (lambda: Minefield.random(SMALL, mines=11, safe=[(0, 0), (0, 1)]), "2 must stay free"),
        (lambda: Minefield.random(SMALL, mines=-1), "mines must be"),
        (lambda: Minefield.random(SMALL, mines=0.2), "mines must be an integer"),
        (lambda: Minefield.from_mines(SMALL, SMALL.cells()), "too many mines"),
        (lambda: FIELD.reshuffled(safe=SMALL.cells()), "too many mines"),
        (lambda: FIELD.changes_since(Minefield.random(Hexagon(1), mines=1)), "different boards"),
    ],
)
def test_an_impossible_request_is_refused_with_the_cause(make, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        make()


@pytest.mark.parametrize("cell", [(3, 0), (0, 4), (-1, 0), (0, -1), "A1"])
@pytest.mark.parametrize(
    "use",
    [
        FIELD.reveal,
        FIELD.flag,
        FIELD.unflag,
        FIELD.chord,
        FIELD.view.__getitem__,
        lambda cell: FIELD.reshuffled(safe=[cell]),
        lambda cell: Minefield.from_mines(SMALL, [cell]),
    ],
)
def test_a_cell_off_the_board_is_unknown(use, cell):
    with pytest.raises(UnknownCellError):
        use(cell)


@pytest.mark.parametrize("move", ["reveal", "flag", "unflag", "chord"])
def test_there_is_no_move_after_the_end(move):
    with pytest.raises(IllegalMoveError, match="already lost"):
        getattr(FIELD.reveal((0, 0)), move)((1, 1))


def test_a_chord_opens_the_rest_and_loses_on_a_wrong_flag():
    field = FIELD.reveal((0, 1))
    assert str(field.flag((0, 0)).chord((0, 1))) == "F100\n1111\n...."
    assert field.flag((1, 1)).chord((0, 1)).status is Status.LOST


def test_flagging_everything_does_not_win():
    field = Minefield.from_mines(SMALL, [(0, 0)], rules=Rules(win_by_flags=True))
    field = field.flag((1, 1)).flag((0, 0))
    assert (field.status, field.flags_left) == (Status.PLAYING, -1)
    assert field.unflag((1, 1)).status is Status.WON


def test_a_count_can_be_too_large_for_a_byte():
    star = Graph({0: range(1, 302), **{leaf: [0] for leaf in range(1, 302)}})
    assert Minefield.from_mines(star, range(2, 302)).reveal(0).view[0] == 300


def test_a_long_cascade_needs_no_recursion():
    field = Minefield.from_mines(Rectangle(width=50_000, height=1), [(0, 0)]).reveal((0, 49_999))
    assert (field.status, field.view[0, 1]) == (Status.WON, 1)


def test_a_snapshot_is_an_immutable_value():
    field = FIELD.reveal((0, 1)).flag((0, 0))
    copy = pickle.loads(pickle.dumps(field))
    assert copy == field == FIELD.flag((0, 0)).reveal((0, 1))
    assert hash(copy) == hash(field)
    assert copy.chord((0, 1)) == field.chord((0, 1))
    with pytest.raises(AttributeError):
        field.rules = Rules.BEESWEEPER


def test_nothing_but_mine_cells_tells_two_layouts_apart():
    other = Minefield.from_mines(SMALL, [(1, 1), (2, 0)])
    assert pickle.dumps(FIELD.view) == pickle.dumps(other.view)
    assert (repr(FIELD), str(FIELD)) == (repr(other), str(other))
    assert set(FIELD.view.values()) == {Cover.HIDDEN}
    assert other != FIELD


def test_a_move_is_a_value_and_a_wrong_one_is_named():
    field = Minefield.from_mines(Rectangle(width=2, height=1), [(0, 0)])
    assert {Move("flag", (0, 0))} < set(field.legal_moves())
    assert Move("flag", (0, 0)).action is Action.FLAG
    with pytest.raises(IllegalMoveError, match="reveal, flag, unflag, chord, not 'reshuffled'"):
        Move("reshuffled", (0, 0))
    with pytest.raises(TypeError, match=r"must be a minesweeper\.Move"):
        field.play((0, 0))
