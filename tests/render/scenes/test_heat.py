from fractions import Fraction
from xml.etree import ElementTree

import pytest

from cluegrid import InvalidPuzzleError, Minefield, Nonogram, Rectangle, UnknownCellError, render
from cluegrid.minesweeper import View, probabilities

VIEW = View.from_rows(["1F1..1F."], mines=3)


def test_only_certainty_is_0_or_100_percent():
    chances = [Fraction(n, 1000) for n in (0, 4, 6, 994, 996, 1000)]
    assert list(map(render.percent, chances)) == ["0%", "<1%", "1%", "99%", ">99%", "100%"]


def test_a_doubtful_flag_shows_its_odds_and_a_proved_one_does_not():
    expected = ["1", "F", "1", "0%", "50%", "1", "F50%", "100%"]
    assert render.probabilities_text(VIEW, probabilities(VIEW)).split() == expected


def test_odds_and_a_pick_must_belong_to_the_view():
    with pytest.raises(InvalidPuzzleError, match="is revealed"):
        render.probabilities_text(VIEW, {(0, 0): Fraction(1, 2)})
    with pytest.raises(UnknownCellError):
        render.probabilities_svg(VIEW, {}, pick=(9, 9))


@pytest.mark.parametrize("draw", [render.probabilities_text, render.probabilities_svg])
def test_a_minefield_is_drawn_as_its_view_and_gives_no_mine_away(draw):
    left = Minefield.from_rows(["*..."]).reveal((0, 1))
    right = Minefield.from_rows(["..*."]).reveal((0, 1))
    odds = probabilities(left.view)
    assert draw(left, odds) == draw(right, odds) == draw(left.view, odds)


@pytest.mark.parametrize("draw", [render.probabilities_text, render.probabilities_svg])
def test_a_view_of_the_other_game_is_named_with_its_game(draw):
    view = Nonogram.random(Rectangle(width=2, height=2), seed=1).view
    with pytest.raises(TypeError, match=r"or a minesweeper\.View, not a nonogram\.View"):
        draw(view, {})


def test_the_heat_map_darkens_with_the_risk_and_frames_the_pick():
    odds = {(0, column): Fraction(column + 1, 12) for column in range(12)}
    view = View.from_rows(["." * 12], mines=1)
    plain, framed = (
        ElementTree.fromstring(render.probabilities_svg(view, odds, pick=p)) for p in (None, (0, 0))
    )
    light = [sum(bytes.fromhex(cell.get("fill")[1:])) for cell in plain.findall("{*}polygon")]
    assert light == sorted(set(light), reverse=True)
    assert [text.text for text in plain.findall("{*}text")][:2] == ["8%", "17%"]
    assert (len(plain.findall("{*}path")), len(framed.findall("{*}path"))) == (0, 4)
