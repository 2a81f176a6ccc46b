from fractions import Fraction
from random import Random
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import (
    Hexagon,
    IllegalMoveError,
    InvalidPuzzleError,
    Minefield,
    Rectangle,
    Rules,
    Status,
)
from cluegrid.minesweeper import Cover, Move, Replay, analyze, probabilities
from cluegrid.minesweeper._review import analysis
from cluegrid.strategies import minefields
from tests.boards import cramped
from tests.minesweeper.oracles import chances, layouts_of


@given(minefields(cramped(), fresh=True).filter(lambda field: len(field.view) <= 12), st.data())
def test_each_move_that_opens_cells_is_judged_as_all_the_layouts_would(start, data):
    field, moves, expected = start, [], []
    while field.status is Status.PLAYING and len(moves) < 10:
        move, view = data.draw(st.sampled_from(list(field.legal_moves()))), field.view
        around = {"reveal": [move.cell], "chord": field.topology.neighbors(move.cell)}
        if cells := {at for at in around.get(move.action, ()) if view[at] is Cover.HIDDEN}:
            layouts, least = layouts_of(view), min(chances(view).values())
            risk = Fraction(sum(not cells.isdisjoint(each) for each in layouts), len(layouts))
            kind = "safe" if not risk else "forced_guess" if least else "needless_guess"
            kind = "blunder" if risk == 1 else kind
            expected.append((move, kind if field.revealed else "opening", risk, least, len(moves)))
        field = field.play(move)
        moves.append(move)
    replay = Replay(start, moves)
    found = analyze(replay).judgements
    assert [(at.move, at.kind, at.risk, at.least_risk, at.index) for at in found] == expected
    assert replay.final == field


@pytest.mark.parametrize("board", [Rectangle(width=12, height=10), Hexagon(6)])
@pytest.mark.parametrize("cascade", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_a_long_game_is_judged_by_the_odds_and_seldom_needs_them_all(
    board, cascade, seed, monkeypatch
):
    rng = Random(seed)
    field = Minefield.random(board, mines=22, seed=seed, rules=Rules(cascade=cascade))
    fields, moves, expected = [], [], []
    while field.status is Status.PLAYING:
        odds = probabilities(field)
        cells = sorted(odds.keys() - field.mine_cells())
        cell = rng.choice([cell for cell in cells if not odds[cell]] or cells)
        if rng.random() < 0.05:
            cell = rng.choice(cells)
        fields.append(field)
        moves.append(Move("reveal", cell))
        expected.append((odds[cell], min(odds.values())))
        field = field.reveal(cell)
    monkeypatch.setattr(analysis, "Odds", Mock(wraps=analysis.Odds))
    found = analyze(Replay(fields[5], moves[5:])).judgements  # from the middle of the game
    assert [(each.risk, each.least_risk) for each in found] == expected[5:]
    # Apart from the guesses, only a few moves near the end need the mine total.
    assert analysis.Odds.call_count <= sum(each.risk > 0 for each in found) + 3


def test_a_chord_risks_all_its_cells_at_once():
    moves = [Move("reveal", (0, 0)), Move("flag", (0, 1)), Move("chord", (0, 0))]
    last = analyze(Replay(Minefield.from_rows([".*", ".."]), moves)).judgements[-1]
    assert (last.kind, last.risk, last.least_risk) == (
        "forced_guess",
        Fraction(2, 3),
        Fraction(1, 3),
    )


def test_survival_multiplies_the_guesses_but_not_the_opening_or_a_blunder():
    start = Minefield.from_rows(["*...", "..*."])
    moves = [Move("reveal", cell) for cell in [(1, 0), (0, 1), (0, 0)]]
    assert analyze(Replay(start, moves)).survival == Fraction(2, 3) * Fraction(1, 2)
    moves = [Move("reveal", (0, 0)), Move("reveal", (0, 1))]
    blundered = analyze(Replay(Minefield.from_rows([".*.*"]), moves))
    assert (blundered.judgements[-1].kind, blundered.survival) == ("blunder", 1)


def test_efficiency_and_speed_count_the_3bv_that_is_done():
    start = Minefield.from_rows([".*...."])
    moves = [Move("reveal", (0, 5)), Move("flag", (0, 1)), Move("reveal", (0, 0))]
    found = analyze(Replay(start, moves, [0, 1.5, 4]))
    assert (found.efficiency, found.three_bv_per_second) == (2 / 3, 0.5)
    assert analyze(Replay(start, moves)).three_bv_per_second is None
    assert (analyze(Replay(start, [])).judgements, analyze(Replay(start, [])).efficiency) == ((), 0)


def test_efficiency_counts_only_the_first_flag_on_a_mine_and_no_reveal_of_one():
    start = Minefield.from_rows([".*...."])
    moves = [Move("reveal", (0, 5))]
    for cell in [(0, 0), (0, 1), (0, 1)]:
        moves += [Move("flag", cell), Move("unflag", cell)]
    assert analyze(Replay(start, moves)).efficiency == 1 / 2
    assert analyze(Replay(start, [*moves, Move("reveal", (0, 1))])).efficiency == 1 / 2


def test_a_replay_that_cannot_have_been_played_is_refused():
    start, click = Minefield.from_rows([".*.."]), Move("reveal", (0, 0))
    with pytest.raises(IllegalMoveError, match=r"move 2: .*already revealed"):
        Replay(start, [click, click])
    for times in [1, 2], [-1], [float("nan")]:
        with pytest.raises(InvalidPuzzleError, match="times"):
            Replay(start, [click], times)
