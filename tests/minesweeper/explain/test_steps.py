from itertools import combinations, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cluegrid import (
    BudgetExceededError,
    Graph,
    Hexagon,
    IllegalMoveError,
    InvalidPuzzleError,
    Minefield,
    Rectangle,
    Rules,
    Status,
)
from cluegrid.minesweeper import Cover, Tactic, View, hint, no_guess, probabilities, review, steps
from cluegrid.strategies import minefields, views
from tests.boards import cramped
from tests.minesweeper.oracles import chances, explains, hidden_in

# Proofs from three numbers or from the mine count are too rare to leave to chance.
RARE = [
    View.from_rows([".1..1", ".1.2."], mines=2),
    View.from_rows([".2.1", "1..."], mines=2),
    View.from_rows(["..1", ".2.", "1.1"], mines=2),
    View.from_rows([".21.", ".2.."], mines=2),
    View.from_rows(["2.2", "...", "..2"], mines=3),
    View.from_rows(["1....", "1.2.."], mines=4),
    View.from_rows(["....", "1221"], mines=2),
    View.from_rows(["...", "232", "1F1"], mines=3),
]
POSITIONS = views(cramped(), max_hidden=9) | st.sampled_from(RARE)


def decided_by(view, numbers, known, *, total=False):
    """What some numbers and known cells decide, and with `total`, the mine count."""
    around = {cell for number in numbers for cell in view.topology.neighbors(number)}
    cells = [cell for cell in hidden_in(view) if (total or cell in around) and cell not in known]
    mines = {cell for cell in known if known[cell]}
    every = (
        mines | {cell for cell, is_mine in zip(cells, choice, strict=True) if is_mine}
        for choice in product((False, True), repeat=len(cells))
    )
    layouts = [
        each
        for each in every
        if explains(view, each, numbers) and (not total or len(each) == view.mines)
    ]
    return {
        cell: cell in layouts[0] for cell in cells if len({cell in each for each in layouts}) == 1
    }


def check_chain(view, step, known):
    """Each link follows from the supposition and from what it cites, and then a number breaks."""
    assert step.supposed == {step.cell: not step.is_mine}
    supposed = known | dict(step.supposed)
    for link in step.chain:
        evidence = {cell: supposed[cell] for cell in link.evidence}
        assert link.forced.items() <= decided_by(view, link.because, evidence).items()
        assert {*link.because, step.breaks} <= set(step.because)
        supposed |= link.forced
    around = [
        cell for cell in view.topology.neighbors(step.breaks) if isinstance(view[cell], Cover)
    ]
    fewest = [supposed.get(cell) for cell in around].count(True)
    most = [supposed.get(cell, True) for cell in around].count(True)
    assert not fewest <= view[step.breaks] <= most
    assert ("too many" in step.reason) == (fewest > view[step.breaks])


def check_long_pattern(view, step, known):
    """Its numbers reduce to those of its name, and it decides all their cells."""
    needs, cells = [], set()
    for number in step.because:
        around = view.topology.neighbors(number)
        needs.append(view[number] - [known.get(cell) for cell in around].count(True))
        cells |= set(around).intersection(hidden_in(view)) - known.keys()
    assert sorted(needs) == sorted(map(int, step.pattern.split("-")))
    assert step.forced.keys() == cells


def check_step(view, step, known):
    """It follows from what it cites, it needs each number, and nothing was easier."""
    total = step.tactic is Tactic.MINE_COUNT
    evidence = {cell: known[cell] for cell in step.evidence}
    assert step.forced.items() <= decided_by(view, step.because, evidence, total=total).items()
    assert step.forced.keys().isdisjoint(known)
    assert list(step.forced.values()) == sorted(step.forced.values())
    assert step.explanation.startswith(f"{step.reason} So ")
    numbers = [cell for cell, shown in view.items() if isinstance(shown, int)]
    if step.breaks is not None:
        check_chain(view, step, known)
    if step.pattern in ("1-2-1", "1-2-2-1"):
        check_long_pattern(view, step, known)
        assert not any(decided_by(view, [number], known) for number in numbers)
        return
    for fewer in combinations(step.because, len(step.because) - 1) if step.because else ():
        assert step.cell not in decided_by(view, fewer, known, total=total)
    for size in [len(numbers)] if total else range(1, min(len(step.because), 4)):
        assert not any(decided_by(view, few, known) for few in combinations(numbers, size))
    if not total:
        tactics = [(Tactic.SATISFIED, Tactic.FULL), (Tactic.SUBSET, Tactic.OVERLAP), [Tactic.GROUP]]
        assert step.tactic in tactics[min(len(step.because), 3) - 1]


@settings(max_examples=300)
@given(POSITIONS)
def test_the_steps_find_exactly_the_certain_cells_and_the_easiest_first(view):
    known = {cell: True for cell, shown in view.items() if shown is Cover.MINE}
    certain = {cell: bool(chance) for cell, chance in chances(view).items() if chance in (0, 1)}
    exploded = dict(known)
    for step in steps(view):
        check_step(view, step, known)
        known |= step.forced
    assert known == certain | exploded


@settings(max_examples=300)
@given(POSITIONS, st.booleans())
@example(View.from_rows(["1F1..", "....."], mines=3), True)
def test_a_hint_comes_whenever_a_move_is_certain_and_trusts_only_right_flags(view, flags):
    odds, found = chances(view), hint(view, flags=flags)
    known = {cell: True for cell in odds if odds[cell] == 1 and view[cell] is Cover.FLAG}
    moves = [cell for cell in odds.keys() - known.keys() if odds[cell] in (0, int(flags))]
    is_over = Cover.MINE in view.values() or view.mines == len(odds)
    assert (found is None) == (is_over or not moves)
    if found and flags:
        check_step(view, found, known)
        assert not found.premises
    elif found:
        for step in (*found.premises, found):
            evidence, total = {at: known[at] for at in step.evidence}, step.tactic == "mine_count"
            assert (
                step.forced.items() <= decided_by(view, step.because, evidence, total=total).items()
            )
            assert step.is_mine == (step is not found)
            known |= step.forced


@given(minefields(cramped()))
def test_from_a_game_the_steps_open_cells_until_it_is_won_or_needs_a_guess(field):
    if field.status is not Status.PLAYING or field.rules.win_by_flags or not field.revealed:
        return
    for cell in [cell for cell, shown in field.view.items() if shown is Cover.FLAG]:
        field = field.unflag(cell)
    found, taken = review(field), list(steps(field))
    for step in taken:
        odds = probabilities(field.view)
        assert all(odds[cell] == is_mine for cell, is_mine in step.forced.items())
        for cell in (cell for cell, is_mine in step.forced.items() if not is_mine):
            field = field.reveal(cell) if field.view[cell] is Cover.HIDDEN else field
    assert found.stalled == set(hidden_in(field.view)) - field.mine_cells()
    assert all(probabilities(field.view).values())
    tactics = [step.tactic for step in taken if step.because]
    assert not tactics or found.hardest == max(tactics, key=list(Tactic).index)
    assert (found.level == 5) == (bool(found.stalled) or Tactic.MINE_COUNT in tactics)


def test_no_mine_is_left_is_an_easy_step():
    field = Minefield.from_rows([".*.."]).reveal((0, 0))
    assert [step.tactic for step in steps(field)] == [Tactic.FULL, Tactic.MINE_COUNT]
    found = review(field)
    assert (found.level, found.hardest, found.effort) == (1, Tactic.FULL, 2)


def test_an_unopened_board_has_no_level():
    with pytest.raises(InvalidPuzzleError, match="reveal its start"):
        review(Minefield.from_rows(["*..."]))


@given(minefields(cramped()).filter(lambda field: not field.rules.limit_flags))
def test_following_the_hints_never_loses_and_leaves_nothing_certain(field):
    for _ in range(len(field.view)):
        if field.status is Status.PLAYING and (step := hint(field)):
            field = field.apply(step)
    assert field.status is Status.WON or (field.status is Status.PLAYING and hint(field) is None)


def test_following_a_step_takes_off_a_wrong_flag_and_needs_a_game_that_is_not_lost():
    field = Minefield.from_rows(["...*"], rules=Rules.BEESWEEPER).reveal((0, 0)).flag((0, 1))
    step = hint(field)
    assert str(field.apply(step)) == "00.."
    with pytest.raises(IllegalMoveError, match="already lost"):
        field.reveal((0, 3)).apply(step)


@pytest.mark.parametrize("board", [Rectangle(width=9, height=9), Hexagon(radius=4)])
def test_the_groups_of_real_games_are_told_as_chains(board):
    told = 0
    for seed in range(4):
        field = no_guess(board, mines=16, start=(0, 0), level=4, seed=seed).reveal((0, 0))
        for step in steps(field):
            if step.breaks is not None:
                flags = [cell for cell, shown in field.view.items() if shown is Cover.FLAG]
                check_chain(field.view, step, dict.fromkeys(flags, True))
                told += 1
            field = field.apply(step)
    assert told >= 4


@pytest.mark.parametrize(
    ("rows", "mines", "pattern"),
    [
        (["....", "11.."], 2, "1-1"),
        (["...", "121"], 2, "1-2-1"),
        (["....", "1221"], 2, "1-2-2-1"),
        ([".......", "..121..", "..101..", "......."], 6, None),
        (["....", "123."], 4, "1-2"),
        (["...", "121", "..."], 2, None),
    ],
)
def test_a_pattern_is_named_in_any_direction(rows, mines, pattern):
    for _ in range(4):
        rows = ["".join(row) for row in zip(*rows[::-1], strict=True)]
        for turned in rows, rows[::-1]:
            assert next(steps(View.from_rows(turned, mines=mines))).pattern == pattern


def test_a_pattern_is_seen_once_the_known_mines_are_taken_off():
    view = View.from_rows(["...", "232", "1F1"], mines=3)
    assert (hint(view).tactic, hint(view).pattern) == (Tactic.SUBSET, "1-2-1")
    assert hint(view).explanation == (
        "The 2 at (1, 0), the 3 at (1, 1) and the 2 at (1, 2) form a 1-2-1 pattern. Less their "
        "known mines, the 2 at (1, 0) counts as 1, the 3 counts as 2 and the 2 at (1, 2) counts as "
        "1. The middle number needs 2 mines in 3 cells. Each outer number touches 2 of those "
        "cells, and allows only 1 mine there. So (0, 1) is safe, and (0, 0) and (0, 2) are mines."
    )


@pytest.mark.parametrize(
    ("rows", "mines", "explanation"),
    [
        (["0.."], 1, "The 0 at (0, 0) touches no mine. So (0, 1) is safe."),
        (
            ["0F."],
            1,
            "The 0 at (0, 0) touches no mine. So (0, 1) is safe. The flag on (0, 1) is wrong.",
        ),
        (["1..."], 2, "The 1 at (0, 0) has only 1 cell that can be a mine. So (0, 1) is a mine."),
        (
            ["1F2..."],
            3,
            "The 2 at (0, 2) has only 2 cells that can be mines. So (0, 3) is a mine.",
        ),
        (
            ["11..", "...."],
            2,
            "This is a 1-1 pattern. The 1 at (0, 0) needs exactly 1 mine among (1, 0) and (1, 1). "
            "The 1 at (0, 1) touches those cells too, and needs no other mine. "
            "So (0, 2) and (1, 2) are safe.",
        ),
        (
            ["13..", "...."],
            4,
            "The 1 at (0, 0) needs exactly 1 mine among (1, 0) and (1, 1). The 3 at (0, 1) touches "
            "those cells too, but needs 2 more, and has only 2 other cells. "
            "So (0, 2) and (1, 2) are mines.",
        ),
        (
            ["....", ".14.", "...."],
            4,
            "The 4 at (1, 2) needs 4 mines, but the 1 at (1, 1) allows only 1 in the 4 cells that "
            "they share. The 4 has only 3 other cells, so it does need 1 mine in the shared cells. "
            "That satisfies the 1. So (0, 0), (1, 0) and (2, 0) are safe, and (0, 3), (1, 3) and "
            "(2, 3) are mines.",
        ),
        (
            [".1..."],
            1,
            "Only 1 mine is left, and the 1 at (0, 1) needs it. So (0, 3) and (0, 4) are safe.",
        ),
        (
            [".1..."],
            3,
            "3 mines are left, and at most 1 can lie around the 1 at (0, 1). There are only 2 "
            "other cells. So (0, 3) and (0, 4) are mines.",
        ),
        (
            [".1.1."],
            1,
            "Only 1 mine is left, and the 1 at (0, 3) needs it. So (0, 0) is safe.",
        ),
        (["1F.."], 1, "No mine is left. So (0, 2) and (0, 3) are safe."),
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
        "Suppose that T is a mine. Then the 1 at A and the 2 at C together make Y and Z safe. "
        "But then the 1 at B has no cell left for a mine. So T is safe."
    )


def test_no_hint_without_a_certain_move_or_after_the_end():
    for row, mines in [(".1.1...", 2), ("F1.", 1), ("1.", 1), ("*1..", 1)]:
        assert hint(View.from_rows([row], mines=mines)) is None


def test_an_impossible_position_gets_no_hint():
    with pytest.raises(InvalidPuzzleError):
        hint(View.from_rows(["0..1.1..."], mines=7))


@pytest.mark.parametrize("board", [Rectangle(width=12, height=9), Hexagon(radius=5)])
def test_a_player_who_never_flags_opens_a_cell_with_every_hint(board):
    field, premises = no_guess(board, mines=22, start=(0, 0), seed=1, level=2).reveal((0, 0)), 0
    while found := hint(field, flags=False):
        field, premises = field.reveal(found.cell), premises + len(found.premises)
    assert (field.status, premises > 0) == (Status.WON, True)


def test_the_time_runs_out():
    view = View.from_rows(["1.."], mines=1)
    for ask in hint, lambda view, timeout: list(steps(view, timeout=timeout)):
        with pytest.raises(BudgetExceededError, match="within 0 s"):
            ask(view, timeout=0)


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
    words = {"mine": "octopus", "mines": "octopuses", "a mine": "an octopus"}
    assert hint(view, name=lambda cell: "mine shaft", words=words).explanation == (
        "The 1 at mine shaft already touches its octopus. So mine shaft and mine shaft are safe."
    )
    assert hint(View.from_rows([".2..."], mines=3), words=words).explanation.endswith(
        "2 cells that can be octopuses. So (0, 0) and (0, 2) are octopuses."
    )
    with pytest.raises(ValueError, match="not \\['bomb'\\]"):
        hint(view, words={"bomb": "bee"})
