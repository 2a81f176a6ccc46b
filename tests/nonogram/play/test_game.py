import os
import pickle
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import compress, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import (
    BudgetExceededError,
    Hexagon,
    IllegalMoveError,
    InvalidPuzzleError,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    Status,
    UnknownCellError,
    formats,
)
from cluegrid.nonogram import Mark, Origin, solutions
from cluegrid.nonogram._solve.incremental import IncrementalSolver
from cluegrid.nonogram._solve.sat import clingo as _clingo
from cluegrid.nonogram._solve.sat import encoding as _encoding
from tests import boards
from tests.nonogram.oracles import brute_force, random_puzzle


def game_of(*rows, strict=False, **options):
    return Nonogram.start(Puzzle.from_picture(Picture.from_rows(rows), **options), strict=strict)


DIAGONALS = game_of("#.", ".#")
STEP = game_of("##.", ".#.")


@pytest.mark.parametrize("colors", [1, 2])
@pytest.mark.parametrize(
    "topologies",
    [
        st.builds(Rectangle, width=st.integers(2, 4), height=st.integers(2, 4)),
        st.builds(Hexagon, st.integers(1, 2)),
        boards.weaves(6),
    ],
    ids=["rectangles", "hexagons", "weaves"],
)
@settings(max_examples=150)
@given(data=st.data())
def test_a_mark_is_a_mistake_exactly_when_no_solution_allows_it(topologies, colors, data):
    topology, rng = data.draw(topologies), Random(data.draw(st.integers()))
    cells = list(topology.cells())
    for _ in range(8):  # an ambiguous puzzle, if one turns up soon
        paint = {cell: rng.randint(1, colors) for cell in cells if rng.random() < 0.4}
        goal = Picture.from_cells(topology, paint, palette=["#ffffff", "#000000", "#ff0000"])
        givens = {cell: goal[cell] for cell in cells if rng.random() < 0.05}
        puzzle = Puzzle.from_picture(goal, givens=givens)
        if len(every := brute_force(puzzle, colors)) > 1:
            break
    snapshots = [(Nonogram.start(puzzle), [dict(zip(cells, one, strict=True)) for one in every])]
    for _ in range(25):
        game, left = rng.choice([snapshots[-1], rng.choice(snapshots)])
        shown = {cell: mark.color if mark else 0 for cell, mark in game.view.items()}
        assert (game.status is Status.WON) == (shown in left)
        if game.status is Status.WON:
            continue
        if rng.random() < 0.2:
            later, said = game.uncover(seed=rng), None
        else:
            said = rng.randint(0, colors)
            later = game.mark([rng.choice([c for c in cells if not game.view[c]])], color=said)
        ((cell, mark),) = later.changes_since(game).items()
        allowed = {solution[cell] for solution in left}
        wrong = Origin.UNCOVERED if said is None else Origin.CORRECTED
        assert mark == (Mark(said, Origin.PLAYER) if said in allowed else Mark(min(allowed), wrong))
        assert later.mistakes == game.mistakes + (said not in allowed)
        snapshots.append((later, [solution for solution in left if solution[cell] == mark.color]))


def test_each_cell_is_filled_with_chance_a_half_and_independently():
    rng, board = Random(1), Rectangle(width=3, height=1)
    counts = Counter(Nonogram.random(board, seed=rng).puzzle.goal for _ in range(1600))
    assert len(counts) == 8
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 24.3  # the 0.1% level


def test_a_seed_repeats_a_puzzle_and_no_seed_does_not():
    small, large = Rectangle(width=5, height=2), Rectangle(width=12, height=12)
    assert str(Nonogram.random(small, seed=1).puzzle.goal) == "#..##\n#..##"
    assert Nonogram.random(large, seed=5) == Nonogram.random(large, seed=Random(5))
    assert Nonogram.random(large) != Nonogram.random(large)


def test_either_diagonal_wins_and_a_mix_does_not():
    for streak in ([(0, 0), (1, 1)], [(0, 1), (1, 0)]):
        game = DIAGONALS.mark(streak)
        assert (game.status, game.mistakes) == (Status.WON, 0)
    mixed = DIAGONALS.fill((0, 1)).fill((1, 1))
    assert (mixed.status, mixed.mistakes) == (Status.PLAYING, 1)


def test_a_strict_game_accepts_the_goal_alone():
    game = game_of("#.", ".#", strict=True)
    assert game.fill((0, 1)).view[0, 1] == Mark(0, Origin.CORRECTED)
    assert game.cross((0, 0)).view[0, 0] == Mark(1, Origin.CORRECTED)
    assert (game.strict, DIAGONALS.strict) == (True, False)
    assert DIAGONALS != game != game_of(".#", "#.", strict=True)


def test_the_carried_solution_never_shows():
    other = game_of(".#", "#.")
    assert (other, hash(other)) == (DIAGONALS, hash(DIAGONALS))
    assert all(other.uncover(seed=seed) == DIAGONALS.uncover(seed=seed) for seed in range(8))
    assert (pickle.dumps(other.view), str(other), repr(other), other._repr_svg_()) == (
        pickle.dumps(DIAGONALS.view),
        str(DIAGONALS),
        repr(DIAGONALS),
        DIAGONALS._repr_svg_(),
    )
    assert (other.view.puzzle.goal, other.view.puzzle) == (None, other.puzzle)


def test_the_last_filled_cell_ends_the_game_however_it_is_shown():
    almost = STEP.mark([(0, 0), (0, 1)])
    assert almost.status is Status.PLAYING
    assert almost.fill((1, 1)).status is almost.cross((1, 1)).status is Status.WON


def test_a_puzzle_with_nothing_to_find_is_over_at_the_start():
    assert game_of("..").status is game_of("#.", givens={(0, 0): 1}).status is Status.WON


@pytest.mark.parametrize("seed", range(10))
def test_hints_keep_the_last_filled_cell_until_nothing_else_is_left(seed):
    game, rng = STEP, Random(seed)
    for mistakes in range(6):
        assert (game.status, game.mistakes) == (Status.PLAYING, mistakes)
        game = game.uncover(seed=rng)
    assert game.status is Status.WON


def test_a_hint_may_fall_on_any_cell():
    cells = {cell for seed in range(40) for cell in STEP.uncover(seed=seed).changes_since(STEP)}
    assert cells == set(STEP.view)


def test_a_streak_skips_marks_charges_each_wrong_cell_and_stops_at_the_end():
    game = game_of("#..#.#..").cross((0, 4))
    done = game.mark([(0, column) for column in range(8)])
    assert done.view[0, 4] == Mark(0, Origin.PLAYER)
    assert (done.status, done.mistakes, done.view[0, 6]) == (Status.WON, 2, None)


def test_a_streak_is_marked_in_order():
    assert DIAGONALS.mark([(0, 1), (0, 0)]).view[0, 1] == Mark(1, Origin.PLAYER)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda: STEP.fill((0, 0)).fill((0, 0)), "already marked"),
        (lambda: game_of("#.#", givens={(0, 0): 1}).cross((0, 0)), "already marked"),
        (lambda: STEP.fill((0, 0), 2), "no colour 2"),
        (lambda: STEP.fill((0, 0), 0), "use cross"),
        (lambda: STEP.mark([(0, 0)], color=-1), "color must be an integer of at least 0, not -1"),
        (lambda: game_of(".").cross((0, 0)), "already won"),
        (lambda: game_of(".").uncover(), "already won"),
    ],
)
def test_a_forbidden_move_raises(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        move()


def test_a_cell_off_the_board_is_unknown():
    with pytest.raises(UnknownCellError):
        STEP.mark([(0, 0), (0, -1)])


def test_starting_without_a_goal():
    clues = {"rows": [[1], [1]], "columns": [[1], [1]]}
    assert Nonogram.start(Puzzle.from_clues(**clues)) == DIAGONALS
    propagated = Nonogram.start(Puzzle.from_clues(**clues, givens={(0, 0): 0}), strict=True)
    assert propagated.view[0, 0] == Mark(0, Origin.GIVEN)
    with pytest.raises(InvalidPuzzleError, match="a strict game needs a goal"):
        Nonogram.start(Puzzle.from_clues(**clues), strict=True)


@pytest.mark.parametrize("strict", [False, True])
def test_a_game_needs_a_solution_in_time(strict):
    puzzle = Puzzle.from_clues(rows=[[2], []], columns=[[1], [], [1]])
    with pytest.raises(InvalidPuzzleError, match="no solution"):
        Nonogram.start(puzzle, strict=strict)
    with pytest.raises(BudgetExceededError, match=r"found no .* within 0 s"):
        Nonogram.start(puzzle, strict=strict, timeout=0)


def test_a_mark_that_is_not_judged_in_time_shows_an_open_solution_and_costs_nothing():
    start = game_of("#..", ".#.")
    game = start.mark([(0, 0), (0, 2), (1, 0)], timeout=0)
    assert game.changes_since(start) == {
        (0, 0): Mark(1, Origin.PLAYER),
        (0, 2): Mark(0, Origin.UNPROVEN),
        (1, 0): Mark(0, Origin.UNPROVEN),
    }
    assert game.mistakes == 0


@pytest.mark.parametrize("rows", [("##.", ".#."), ("#2.", "122"), ("#.", ".#")])
def test_where_line_logic_solves_the_puzzle_the_score_does_not_depend_on_the_clock(rows):
    puzzle = Puzzle.from_picture(Picture.from_rows(rows), givens={(0, 0): 1})
    start, bare = (
        Nonogram.start(puzzle, timeout=0),
        Puzzle(puzzle.topology, puzzle.clues, givens=puzzle.givens),
    )
    loaded = formats.loads(formats.dumps(start), Nonogram)
    for game in (start, Nonogram.start(bare), loaded, pickle.loads(pickle.dumps(start))):
        for color in range(len(puzzle.palette)):
            for cell in list(game.view)[1:]:
                hurried = game.mark([cell], color=color, timeout=0)
                assert hurried == game.mark([cell], color=color)
                assert hurried.mistakes == (color != puzzle.goal[cell])


@pytest.mark.usefixtures("ticking_clock")
def test_a_start_with_no_time_for_line_logic_leaves_the_marks_to_searches():
    game = Nonogram.start(STEP.puzzle, timeout=0)
    assert [game.fill((0, 2), timeout=limit).mistakes for limit in (0, None)] == [0, 1]


@pytest.mark.usefixtures("ticking_clock")
def test_a_streak_has_one_deadline():
    game = game_of("." * 9 + "#.", "." * 10 + "#").mark(
        [(0, column) for column in range(9)], timeout=4
    )
    assert 0 < game.mistakes < 4
    assert game.view[0, 8].origin is Origin.UNPROVEN


@pytest.mark.usefixtures("ticking_clock")
def test_a_hopeless_search_leaves_time_for_the_rest_of_a_streak():
    game = game_of(*("." * at + "#" + "." * (29 - at) for at in range(30))).fill((0, 0))
    later = game.mark([(5, 9), (0, 9)], timeout=40)
    assert [later.view[row, 9].origin for row in (5, 0)] == [Origin.UNPROVEN, Origin.CORRECTED]


@pytest.mark.usefixtures("ticking_clock")
@pytest.mark.usefixtures("no_probing")
def test_the_judge_builds_on_across_calls_that_run_out(monkeypatch):
    monkeypatch.setattr(_encoding, "_CLAUSES_PER_BATCH", 10)
    game = game_of(*("." * at + "#" + "." * (7 - at) for at in range(8)))
    origins = [game.fill((0, 5), timeout=8).view[0, 5].origin for _ in range(60)]
    assert origins[:3] == [Origin.UNPROVEN] * 3
    assert set(origins) == {Origin.UNPROVEN, Origin.PLAYER}


@pytest.mark.usefixtures("no_probing")
def test_an_interrupted_judge_does_not_trust_half_a_formula(monkeypatch):
    game = game_of("#..", ".#.", "..#").fill((0, 0))
    add = _clingo.SatSolver.add

    def interrupted(solver, clauses, **options):
        if len(clauses) > 1:
            raise KeyboardInterrupt
        add(solver, clauses, **options)

    with monkeypatch.context() as patch:
        patch.setattr(_clingo.SatSolver, "add", interrupted)
        with pytest.raises(KeyboardInterrupt):
            game.fill((1, 2))
    done = game.mark([(1, 2), (2, 1)])
    assert (done.status, done.mistakes) == (Status.WON, 0)


def test_threads_may_share_a_game():
    puzzle = random_puzzle(7, seed=3, density=0.3)
    game, every = Nonogram.start(puzzle), list(solutions(puzzle))
    with ThreadPoolExecutor(4) as pool:
        mistakes = [later.mistakes for later in pool.map(game.fill, game.view)]
    assert len(every) > 1
    assert mistakes == [not any(solution[cell] for solution in every) for cell in game.view]


def test_a_game_pickles_after_a_search():
    game = game_of("#..", ".#.", "..#").fill((0, 1))
    copy = pickle.loads(pickle.dumps(game))
    assert copy == game
    assert copy.fill((1, 2)) == game.fill((1, 2))


@pytest.mark.parametrize("row", ["#.##..#", ".12.2.1", "......."])
def test_a_number_is_grey_when_all_is_marked_from_an_end_to_just_past_it(row):
    start = game_of(row, "#" * 7)
    goal, line = start.puzzle.goal, start.puzzle.topology.lines()[0]
    runs = [match.span() for match in re.finditer(r"([^.])\1*", row)]
    for chosen in product((False, True), repeat=7):
        game = start
        for cell in compress(line.cells, chosen):
            game = game.mark([cell], color=goal[cell])
        expected = tuple(all(chosen[: b + 1]) or all(chosen[max(a - 1, 0) :]) for a, b in runs)
        assert game.view.finished(line) == game.view.finished(0) == expected


def test_a_lone_cell_in_the_middle_greys_nothing():
    game = game_of("#.#.#").mark([(0, 1), (0, 3)], color=0).fill((0, 2))
    assert game.view.finished(0) == (False, False, False)


@pytest.mark.parametrize("line", [-1, 5, Hexagon(1).lines()[0]])
def test_a_strange_line_is_refused(line):
    with pytest.raises(InvalidPuzzleError, match="not a line of the board"):
        STEP.view.finished(line)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.usefixtures("ticking_clock")
def test_a_fork_during_a_move_leaves_the_judge_free_in_the_child(monkeypatch):
    game, solution = game_of("#..", ".#.", "..#"), IncrementalSolver.solution
    statuses = []

    def forking(solver, *arguments):
        monkeypatch.setattr(IncrementalSolver, "solution", solution)
        if not (child := os.fork()):
            try:
                os._exit(game.fill((0, 1), timeout=300).view[0, 1].origin is not Origin.PLAYER)
            finally:
                os._exit(2)
        statuses.append(os.waitpid(child, 0)[1])
        return solution(solver, *arguments)

    monkeypatch.setattr(IncrementalSolver, "solution", forking)
    assert game.fill((0, 1)).view[0, 1].origin is Origin.PLAYER
    assert statuses == [0]


@pytest.mark.usefixtures("ticking_clock")
def test_a_game_starts_and_goes_on_with_no_time_to_find_where_the_lines_cross():
    puzzle = random_puzzle(150, seed=1)
    game = Nonogram.start(puzzle, timeout=0)
    assert game._judge._frame is None
    cell = next(cell for cell, color in puzzle.goal.items() if color)
    assert game.fill(cell, timeout=0).view[cell] == Mark(1, Origin.PLAYER)


def test_line_logic_gets_its_time_even_if_solving_took_all_of_the_timeout(monkeypatch):
    def solve_slowly(puzzle, timeout):
        monkeypatch.setattr("cluegrid._core.deadline.monotonic", lambda: 1e12)
        return Picture.from_rows(["##", "#."])

    monkeypatch.setattr("cluegrid.nonogram._play.game._any_solution", solve_slowly)
    game = Nonogram.start(Puzzle.from_clues(rows=[[2], [1]], columns=[[2], [1]]), timeout=5)
    assert game.fill((1, 1), timeout=0).view[1, 1] == Mark(0, Origin.CORRECTED)
