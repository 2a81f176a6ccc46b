"""What each strategy promises, what it reaches, and what it shrinks to."""

from random import Random

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, find, given, settings
from hypothesis import strategies as st

import cluegrid
from cluegrid import (
    Graph,
    Hexagon,
    Honeycomb,
    InvalidPuzzleError,
    LinedTopology,
    Masked,
    Minefield,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    Rules,
    Status,
    Torus,
    nonogram,
)
from cluegrid.minesweeper import Cover, View, probabilities
from cluegrid.nonogram import Ambiguous, Origin, Run, Technique, Unique, Unsolvable, check
from cluegrid.strategies import (
    minefields,
    nonograms,
    pictures,
    puzzles,
    topologies,
    views,
    worksheets,
)
from examples.triangles import Triangles
from tests.boards import Ring, Woven, weaves
from tests.minesweeper.oracles import hidden_in, layouts_of, reachable
from tests.nonogram.oracles import solutions_by_rules

ONE_CELL = Rectangle(width=1, height=1)
SQUARE = Rectangle(width=2, height=2)
LARGE = Rectangle(width=15, height=12)


def first(strategy, condition=lambda _: True, *, seed=0):
    effort = settings(phases=[Phase.generate], max_examples=2000)
    return find(strategy, condition, settings=effort, random=Random(seed))


@given(st.integers(1, 200), st.booleans(), st.data())
def test_topologies_keep_to_their_options(max_cells, lined, data):
    topology = data.draw(topologies(lined=lined, max_cells=max_cells))
    assert 1 <= len(topology.cells()) <= max_cells
    assert isinstance(topology, LinedTopology) or not lined


@pytest.mark.parametrize("games", [minefields, nonograms, worksheets])
@settings(max_examples=30)
@given(data=st.data())
def test_a_game_stands_as_asked_and_by_default_is_still_being_played(games, data):
    assert data.draw(games()).status is Status.PLAYING
    status = data.draw(st.sampled_from([Status.WON, Status.LOST][: 1 + (games is minefields)]))
    assert data.draw(games(status=status)).status is status


@pytest.mark.parametrize("games", [minefields, nonograms, worksheets])
def test_a_status_may_be_given_as_text(games):
    assert first(games(status="won")).status is Status.WON
    assert first(games(status="playing", fresh=True)).status is Status.PLAYING


@pytest.mark.parametrize(
    ("strategy", "name"),
    [
        (topologies, "max_cells"),
        (views, "max_hidden"),
        (pictures, "colors"),
        (puzzles, "colors"),
        (nonograms, "colors"),
        (worksheets, "colors"),
    ],
)
def test_a_number_may_be_numpys_but_no_float_or_bool(strategy, name):
    assert first(strategy(**{name: np.uint8(255)})) == first(strategy(**{name: 255}))
    for wrong in (2.0, True):
        with pytest.raises(InvalidPuzzleError, match=f"{name} must be an integer"):
            strategy(**{name: wrong})


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules(limit_flags=True, win_by_flags=True)])
def test_every_position_of_a_small_game_is_drawn(rules):
    board = Rectangle(width=2, height=1)
    missing = reachable(Minefield.from_mines(board, [(0, 0)], rules=rules))
    first(
        minefields(board, rules=rules, status=None),
        lambda field: missing.discard(field) or not missing,
    )


@given(minefields(Ring(5), rules=Rules.BEESWEEPER, fresh=True))
def test_a_fresh_minefield_has_the_board_and_rules_asked_for(field):
    assert field == Minefield.from_mines(field.topology, field.mine_cells(), rules=Rules.BEESWEEPER)
    assert list(field.view) == [0, 1, 2, 3, 4]


@given(views(max_hidden=8))
def test_a_view_has_a_layout_that_leaves_a_safe_cell(view):
    assert view.mines < len(hidden_in(view)) <= 8
    assert layouts_of(view)


@pytest.mark.parametrize(("verdict", "count"), [(Unique, 1), (Ambiguous, 2)])
@pytest.mark.parametrize(
    "topology", [None, weaves(), Triangles(5), LARGE], ids=["any", "weaves", "triangles", "large"]
)
@settings(max_examples=40)
@given(data=st.data())
def test_a_puzzle_has_the_verdict_asked_for(topology, verdict, count, data):
    puzzle = data.draw(
        puzzles(topology, verdict=verdict, colors=3, with_givens=topology is not LARGE)
    )
    assert max(puzzle.goal.values()) <= 3
    assert isinstance(check(puzzle), verdict)
    if not puzzle.givens:  # which the oracle does not read
        assert len(solutions_by_rules(puzzle)) == count


@given(puzzles())
def test_puzzles_are_black_and_white_with_no_givens_by_default(puzzle):
    assert {run.color for clue in puzzle.clues for run in clue} <= {1}
    assert not puzzle.givens


@given(st.booleans(), st.data())
def test_a_nonogram_is_still_being_played(fresh, data):
    game = data.draw(nonograms(topologies(lined=True) | weaves(), colors=2, fresh=fresh))
    assert game.status is Status.PLAYING
    assert not fresh or game == Nonogram.start(game.puzzle, strict=game.strict)


def has_wrong_flag(field):
    return any(field.view[cell] is Cover.FLAG for cell in field.view.keys() - field.mine_cells())


def has_hidden_cell_beside_a_zero(field):
    zeros = (cell for cell, shown in field.view.items() if shown == 0)
    return any(
        field.view[other] is Cover.HIDDEN
        for cell in zeros
        for other in field.topology.neighbors(cell)
    )


REACHED = {
    **{
        kind.__name__: (topologies(), lambda board, kind=kind: type(board) is kind)
        for kind in (Rectangle, Hexagon, Honeycomb, Torus, Masked, Graph)
    },
    "a large board": (topologies(max_cells=400), lambda board: len(board.cells()) > 300),
    "other rules": (minefields(), lambda field: field.rules == Rules.BEESWEEPER),
    "a wrong flag": (minefields(), has_wrong_flag),
    "a high number": (minefields(), lambda field: 5 in field.view.values()),
    "many guesses": (views(), lambda view: len(set(probabilities(view).values())) > 4),
    "a dense picture": (pictures(LARGE), lambda picture: sum(picture.values()) > 100),
    "the last colour": (pictures(colors=9), lambda picture: 9 in picture.values()),
    "givens": (puzzles(verdict=Ambiguous, with_givens=True), lambda puzzle: len(puzzle.givens) > 1),
    "more than line logic": (
        puzzles(Rectangle(width=7, height=7), verdict=Unique),
        lambda puzzle: nonogram.grade(puzzle).technique is not Technique.LINE,
    ),
    "no solution on one axis": (puzzles(weaves()), lambda puzzle: check(puzzle) == Unsolvable()),
    "a strict game": (nonograms(), lambda game: game.strict),
    "every kind of mark": (
        nonograms(),
        lambda game: (
            {mark.origin for mark in game.view.values() if mark}
            >= {Origin.GIVEN, Origin.PLAYER, Origin.CORRECTED, Origin.UNCOVERED}
        ),
    ),
    "an unproven mark": (nonograms(), lambda game: "?" in str(game)),
    "a 0 beside a hidden cell": (minefields(rules=Rules.CLASSIC), has_hidden_cell_beside_a_zero),
    "two explosions": (minefields(status=Status.LOST), lambda field: str(field).count("*") > 1),
    "a win by flags": (
        minefields(status=Status.WON),
        lambda field: Cover.HIDDEN in field.view.values() and field.flags_left == 0,
    ),
    "a broken line": (worksheets(colors=2), lambda sheet: sheet.broken() and 2 in sheet.values()),
}


@pytest.mark.parametrize("name", REACHED)
def test_it_reaches(name):
    strategy, condition = REACHED[name]
    assert condition(first(strategy, condition))


@pytest.mark.parametrize(
    ("strategy", "smallest"),
    [
        (topologies(), ONE_CELL),
        (minefields(), Minefield.from_mines(ONE_CELL, [])),
        (views(), View.from_rows(["."], mines=0)),
        (pictures(colors=3), Picture.from_rows(["."])),
        (puzzles(), Puzzle(ONE_CELL, [[], []])),
        (puzzles(verdict=Ambiguous), Puzzle(SQUARE, [[1]] * 4)),
        (nonograms(), Nonogram.start(Puzzle(ONE_CELL, [[1], [1]]))),
    ],
    ids=lambda value: type(value).__name__,
)
def test_the_simplest_value_is_on_the_smallest_board(strategy, smallest):
    assert find(strategy, lambda _: True) == smallest


@pytest.mark.parametrize(
    ("strategy", "condition", "cells"),
    [
        (minefields, lambda field: 1 in field.view.values(), 3),
        (views, lambda view: view.mines > 0, 2),
        (pictures, lambda picture: len(set(picture.values())) > 1, 2),
        (puzzles, lambda puzzle: isinstance(check(puzzle), Ambiguous), 4),
        (nonograms, lambda game: game.mistakes > 0, 2),
    ],
)
def test_a_find_on_a_large_board_shrinks_to_the_smallest(strategy, condition, cells):
    def shrunk_size(seed):
        sizes = []

        def holds(value):
            # Nothing counts until a large board has, so the rest is the shrinker's work.
            size = len(getattr(value, "view", value).topology.cells())
            if found := (sizes or size >= 20) and condition(value):
                sizes.append(size)
            return found

        find(strategy(), holds, random=Random(seed))
        return sizes[-1]

    # Shrinking is a local search, which now and then stops a little short.
    assert cells in map(shrunk_size, range(5))


@pytest.mark.parametrize(
    "strategy",
    [
        minefields(Rectangle(width=30, height=16)),
        views(Hexagon(12), max_hidden=12),
        pictures(Rectangle(width=50, height=50), colors=8),
        puzzles(verdict=Unique),
        puzzles(verdict=Ambiguous),
        puzzles(Hexagon(8), verdict=Ambiguous),
        nonograms(LARGE),
    ],
    ids=["minefields", "views", "pictures", "unique", "ambiguous", "hexagons", "nonograms"],
)
def test_little_is_filtered_and_nothing_is_too_large(strategy):
    drawn = set()

    # Only the clock is excused, which on a busy machine says nothing of the strategy.
    @settings(suppress_health_check=[HealthCheck.too_slow], max_examples=30)
    @given(strategy)
    def draw(value):
        drawn.add(value)

    draw()
    assert len(drawn) > 5


@pytest.mark.parametrize("verdict", [None, Unique, Ambiguous])
def test_what_is_drawn_does_not_depend_on_the_solutions_found(verdict, monkeypatch):
    def check_backward(puzzle):
        found = check(puzzle, engine="sat")
        return Ambiguous(found.second, found.first) if isinstance(found, Ambiguous) else found

    def sample():
        drawn = []
        first(puzzles(verdict=verdict), lambda puzzle: drawn.append(puzzle) or len(drawn) >= 60)
        return [(puzzle, puzzle.goal) for puzzle in drawn]

    usual = sample()
    monkeypatch.setattr("cluegrid.strategies._puzzles.check", check_backward)
    assert sample() == usual


@pytest.mark.parametrize(
    "strategy",
    [
        minefields(st.from_type(Masked) | topologies(), status=None),
        views(),
        pictures(colors=2),
        puzzles(colors=2, with_givens=True),
        puzzles(verdict=Ambiguous, with_givens=True),
        nonograms(colors=2, status=None),
        worksheets(colors=2, status=None),
    ],
    ids=["minefields", "views", "pictures", "puzzles", "ambiguous", "nonograms", "worksheets"],
)
@settings(max_examples=50)
@given(data=st.data())
def test_a_value_is_noted_as_code_that_rebuilds_it(strategy, data):
    notes = []
    with pytest.MonkeyPatch.context() as patch:
        for module in ("_minesweeper", "_puzzles", "_nonogram_games"):
            patch.setattr(f"cluegrid.strategies.{module}.note", notes.append)
        value = data.draw(strategy)
    assert (
        eval(
            *notes,
            {
                **vars(cluegrid),
                "View": View,
                "Cover": Cover,
                "Run": Run,
                "Worksheet": nonogram.Worksheet,
            },
        )
        == value
    )


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: topologies(max_cells=0), InvalidPuzzleError, "max_cells must be an integer"),
        (lambda: topologies(lined="yes"), TypeError, "lined must be a bool"),
        (lambda: minefields((9, 9)), TypeError, r"needs cells\(\) and neighbors\(\)"),
        (lambda: minefields(topologies), TypeError, r"needs cells\(\) and neighbors\(\)"),
        (lambda: minefields(Rectangle), TypeError, "not the class Rectangle"),
        (lambda: minefields(Ring(2)), InvalidPuzzleError, "0 touches 1 twice"),
        (lambda: minefields(rules="classic"), TypeError, "rules must be a minesweeper.Rules"),
        (lambda: nonograms(fresh=None), TypeError, "fresh must be a bool"),
        (lambda: nonograms(status=Status.LOST), ValueError, "never lost"),
        (lambda: nonograms(status="lost"), ValueError, "never lost"),
        (lambda: minefields(status="over"), ValueError, "must be playing, won, lost or None"),
        (lambda: minefields(status=1), TypeError, "status must be a Status or a str"),
        (lambda: minefields(fresh=True, status="won"), ValueError, "still being played"),
        (lambda: worksheets(fresh=True, status=Status.WON), ValueError, "still being played"),
        (lambda: views(max_hidden=0), InvalidPuzzleError, "max_hidden must be an integer"),
        (lambda: pictures(Honeycomb(3)), InvalidPuzzleError, "Honeycomb has no lines"),
        (lambda: first(pictures(st.from_type(Torus))), InvalidPuzzleError, "Torus has no lines"),
        (lambda: pictures(colors=0), InvalidPuzzleError, "colors must be an integer"),
        (lambda: pictures(colors=10**6), InvalidPuzzleError, "colours count from 1 to 65535"),
        (lambda: puzzles(verdict="unique"), ValueError, "verdict must be nonogram.Unique"),
        (lambda: puzzles(with_givens={}), TypeError, "givens must be a bool"),
        (lambda: puzzles(Woven("ab", "a"), verdict=Ambiguous), InvalidPuzzleError, "no ambiguous"),
    ],
)
def test_a_bad_argument_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
