import pytest

from cluegrid import InvalidPuzzleError, Minefield, Rectangle, UnknownCellError
from cluegrid.minesweeper import Cover, View

BOARD = Rectangle(width=3, height=2)


def test_a_written_view_equals_the_played_one():
    played = Minefield.from_mines(BOARD, [(0, 1), (0, 2)]).reveal((1, 1)).flag((0, 2)).view
    assert played == View.from_rows(["..F", ".2."], mines=2)
    assert played == View.from_numbers(BOARD, {(1, 1): 2, (0, 2): Cover.FLAG}, mines=2)
    assert played != View.from_rows(["..F", ".2."], mines=3)
    assert (played.topology, len(played), (5, 5) in played) == (BOARD, 6, False)


def test_a_view_reads_its_own_text():
    view = View.from_rows(["1*F", "08."], mines=2)
    assert View.from_rows(str(view).splitlines(), mines=2) == view


@pytest.mark.parametrize(
    ("rows", "mines", "cause"),
    [
        (["1..", "1."], 1, "row 2 has 2 cells, but row 1 has 3"),
        (["1.", ".x"], 1, "row 2 holds 'x'"),
        ([], 0, "at least one row"),
        ("1..", 1, "not one string"),
        (["1."], 3, "3 mines do not fit on 2 cells"),
        (["1."], -1, "mines must be"),
    ],
)
def test_malformed_rows_are_refused_with_the_cause(rows, mines, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        View.from_rows(rows, mines=mines)


def test_malformed_numbers_are_refused():
    with pytest.raises(InvalidPuzzleError, match=r"the number on \(0, 0\)"):
        View.from_numbers(BOARD, {(0, 0): -1}, mines=1)
    with pytest.raises(UnknownCellError):
        View.from_numbers(BOARD, {(2, 0): 1}, mines=1)
