import pytest

from cluegrid import Minefield, minesweeper, render
from cluegrid.minesweeper import Review, Tactic


def undecided_line(cells):
    return render.text(Review(frozenset(cells), None, 5, 0)).splitlines()[1]


def test_a_fair_board_gets_its_level_its_effort_and_its_hardest_tactic():
    review = minesweeper.review(Minefield.from_rows(["*.*", "...", "..."]).reveal((2, 1)))
    assert render.text(review).splitlines() == [
        "The board can be cleared without guessing.",
        f"Its level is 2 of 5, for an effort of {review.effort}.",
        "In its hardest step, one number's hidden cells all touch another number too.",
    ]
    assert render.text(review, brief=True) == "The board can be cleared without guessing."


def test_a_board_that_needs_a_guess_names_the_undecided_cells():
    review = Review(frozenset({(1, 0), (0, 1)}), Tactic.GROUP, 5, 17)
    lines = [
        "The board cannot be cleared without guessing.",
        "The numbers do not decide 2 safe cells: (0, 1) and (1, 0).",
        "Its level is 5 of 5, for an effort of 17.",
        "In its hardest step before a guess, three numbers or more must be read together.",
    ]
    assert render.text(review).splitlines() == lines
    assert render.text(review, brief=True).splitlines() == lines[:2]


def test_a_solve_without_steps_has_no_hardest_step():
    review = minesweeper.review(Minefield.from_rows(["*..", "..."]).reveal((0, 2)))
    assert render.text(review).splitlines()[1:] == [
        "The numbers do not decide 1 safe cell: (1, 0).",
        "Its level is 5 of 5, for an effort of 0.",
    ]


def test_each_tactic_has_words_of_its_own():
    texts = {render.text(Review(frozenset(), tactic, 1, 1)) for tactic in Tactic}
    assert len(texts) == len(Tactic)


def test_many_cells_are_sorted_and_cut_short():
    assert undecided_line(range(8)).endswith("8 safe cells: 0, 1, 2, 3, 4, 5, 6 and 7.")
    assert undecided_line(range(100)).endswith("cells: 0, 1, 2, 3, 4, 5, 6, 7 and 92 more.")


def test_cells_that_cannot_be_compared_still_have_one_order():
    assert undecided_line([None, 1, "b", "a"]).endswith("4 safe cells: 'a', 'b', 1 and None.")


def test_svg_refuses_it_and_gives_the_way_out():
    with pytest.raises(TypeError, match=r"holds no board .* render\.text"):
        render.svg(Review(frozenset(), None, 1, 0))
