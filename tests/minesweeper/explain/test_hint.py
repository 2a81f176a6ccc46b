from itertools import combinations, product

import pytest
from hypothesis import example, given, settings

from cluegrid import Graph, InvalidPuzzleError, Rectangle, Status
from cluegrid.minesweeper import Cover, View, hint, no_guess
from cluegrid.strategies import views
from tests.boards import cramped
from tests.minesweeper.oracles import chances, explains, hidden_in


def decided_by(view, numbers, flags):
    """What some numbers and known mines decide, whatever the mine total."""
    around = {cell for number in numbers for cell in view.topology.neighbors(number)}
    cells = [cell for cell in hidden_in(view) if cell in around - flags]
    every = (
        flags | {cell for cell, is_mine in zip(cells, choice, strict=True) if is_mine}
        for choice in product((False, True), repeat=len(cells))
    )
    layouts = [mines for mines in every if explains(view, mines, numbers)]
    return {
        cell: cell in layouts[0] for cell in cells if len({cell in each for each in layouts}) == 1
    }


@settings(max_examples=500)
@given(views(cramped(), max_hidden=9))
# Proofs from three numbers or from the mine total are too rare to leave to chance.
@example(View.from_rows([".1..1", ".1.2."], mines=2))
@example(View.from_rows([".2.1", "1..."], mines=2))
@example(View.from_rows(["..1", ".2.", "1.1"], mines=2))
@example(View.from_rows([".21.", ".2.."], mines=2))
@example(View.from_rows(["2.2", "...", "..2"], mines=3))
@example(View.from_rows(["1....", "1.2.."], mines=4))
def test_a_hint_comes_whenever_a_move_is_certain_and_is_the_simplest(view):
    odds, found = chances(view), hint(view)
    flags = {cell for cell, chance in odds.items() if chance == 1 and view[cell] is Cover.FLAG}
    certain = {
        cell: chance for cell, chance in odds.items() if chance in (0, 1) and cell not in flags
    }
    if found is None:
        assert not certain
        return
    assert certain[found.cell] == found.is_mine
    numbers = [cell for cell, shown in view.items() if isinstance(shown, int)]
    used = [cell for cell in found.because if cell in numbers]
    assert set(found.because) - set(used) <= flags
    if not decided_by(view, numbers, flags):
        assert " left" in found.explanation
        return
    assert decided_by(view, used, set(found.because) & flags)[found.cell] == found.is_mine
    for size in range(1, min(len(used), 3)):
        assert not any(decided_by(view, few, flags) for few in combinations(numbers, size))


@pytest.mark.parametrize(
    ("rows", "mines", "explanation"),
    [
        (["0.."], 1, "The 0 at (0, 0) touches no mine, so (0, 1) is safe."),
        (["0F."], 1, "The 0 at (0, 0) touches no mine, so (0, 1) is safe, and its flag is wrong."),
        (
            ["1..."],
            2,
            "The 1 at (0, 0) needs 1 mine and has only 1 cell left, so (0, 1) is a mine.",
        ),
        (
            ["1F2..."],
            3,
            "The 2 at (0, 2) needs 1 more mine and has only 1 cell left, so (0, 3) is a mine.",
        ),
        (
            ["11..", "...."],
            2,
            "The 1 at (0, 0) must have 1 mine in the cells that it shares with the 1 at (0, 1), "
            "which needs no more than that, so (0, 2) is safe.",
        ),
        (
            ["13..", "...."],
            4,
            "The 3 at (0, 1) needs 3 mines, can get at most 1 from the cells that it shares with "
            "the 1 at (0, 0), and has only 2 other cells, so (0, 2) is a mine.",
        ),
        (
            [".1..."],
            1,
            "The numbers need the 1 mine left, and none remains for a cell that touches no number, "
            "so (0, 3) is safe.",
        ),
        (
            [".1..."],
            3,
            "The 3 mines left can only fit if every cell that touches no number holds one, "
            "so (0, 3) is a mine.",
        ),
        (
            [".1.1..."],
            1,
            "If (0, 0) were a mine, the numbers could not be satisfied with exactly the 1 mine "
            "left, so (0, 0) is safe.",
        ),
        (["1F.."], 1, "No mine is left, so (0, 2) is safe."),
    ],
)
def test_the_sentence_says_why(rows, mines, explanation):
    assert hint(View.from_rows(rows, mines=mines)).explanation == explanation


def test_a_group_is_pared_to_the_numbers_that_matter():
    adjacency = {"A": "wx", "B": "yz", "C": "wxyzt", "D": "zu"}
    for number, cells in list(adjacency.items()):
        for cell in cells:
            adjacency[cell] = adjacency.get(cell, "") + number
    view = View.from_numbers(Graph(adjacency), {"A": 1, "B": 1, "C": 2, "D": 1}, mines=2)
    found = hint(view, name=str.upper)
    assert (found.cell, found.is_mine, found.because) == ("t", False, ("A", "B", "C"))
    assert found.explanation == (
        "If T were a mine, there would be no way to satisfy the 1 at A, the 1 at B and the 2 at C "
        "at once, so T is safe."
    )


def test_no_hint_without_a_certain_move_or_after_the_end():
    for row, mines in [(".1.1...", 2), ("F1.", 1), ("1.", 1), ("*1..", 1)]:
        assert hint(View.from_rows([row], mines=mines)) is None


def test_an_impossible_position_gets_no_hint():
    with pytest.raises(InvalidPuzzleError):
        hint(View.from_rows(["0..1.1..."], mines=7))


@pytest.mark.parametrize("seed", range(3))
def test_hints_alone_win_a_no_guess_game(seed):
    field = no_guess(Rectangle(width=12, height=9), mines=28, start=(4, 4), seed=seed).reveal(
        (4, 4)
    )
    while found := hint(field.view):
        field = field.flag(found.cell) if found.is_mine else field.reveal(found.cell)
    assert field.status is Status.WON


def test_a_game_passes_its_own_words_in():
    view = View.from_rows(["F1.", "11.", "..."], mines=1)
    words = {"mine": "octopus", "mines": "octopuses", "a mine": "an octopus", "flagged": "ringed"}
    assert hint(view, name=lambda cell: "mine shaft", words=words).explanation == (
        "The 1 at mine shaft already touches its ringed octopus, so mine shaft is safe."
    )
    assert hint(View.from_rows([".2..."], mines=3), words=words).explanation.endswith(
        "needs 2 octopuses and has only 2 cells left, so (0, 0) is an octopus."
    )
    with pytest.raises(ValueError, match="not \\['bomb'\\]"):
        hint(view, words={"bomb": "bee"})
