"""The kernel against its Python twins. Results are compared, and never the order of the steps."""

import gc
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from itertools import chain, islice, repeat
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import BudgetExceededError, Hexagon, Picture, Puzzle, Rectangle, nonogram
from cluegrid._core.deadline import NEVER, Deadline
from tests import boards
from tests.kernel.twins import KERNEL, PLAIN
from tests.nonogram.oracles import noise, random_puzzle, runs_in

pytestmark = pytest.mark.skipif(not nonogram.is_compiled(), reason="the kernel is not in use")

NO_LIMIT = 10**15
SEEDS = st.integers(0, 10**6)
AROUND_A_WORD = [62, 63, 64, 65, 127, 128, 129, 200]
TOPOLOGIES = st.one_of(
    st.builds(Rectangle, width=st.integers(4, 9), height=st.integers(4, 9)),
    st.builds(Rectangle, width=st.sampled_from([63, 64, 65, 128]), height=st.just(2)),
    st.builds(Hexagon, st.integers(2, 5)),
    boards.weaves(9),
)
PUZZLES = st.builds(noise, TOPOLOGIES, SEEDS, st.sampled_from([0.2, 0.3, 0.5]), st.integers(1, 3))


def on_both(observe):
    """Turn a function of a twin into a test that both twins give the same."""

    @wraps(observe)
    def test(**drawn):
        assert observe(KERNEL, **drawn) == observe(PLAIN, **drawn)

    del test.__wrapped__
    return test


def state(grid):
    lines, cells = range(len(grid.frame.lines)), range(grid.frame.size)
    return (
        [(grid.options(line), grid.starts(line)) for line in lines],
        [grid.colors_of(cell) for cell in cells],
        (grid.surplus, grid.open_cells(), grid.open_spots(), grid.coloring()),
    )


def test_these_tests_compare_two_different_things():
    assert (KERNEL.is_compiled(), PLAIN.is_compiled()) == (True, False)
    for name in (
        "Propagator",
        "look_ahead",
        "Messages",
        "run_clauses",
        "rules",
        "proposals",
        "Offers",
        "shortest_chain",
        "chain_ranks",
    ):
        assert getattr(KERNEL, name).__module__ != getattr(PLAIN, name).__module__


@pytest.mark.parametrize("length", [1, 2, 9, *AROUND_A_WORD])
def test_one_line_fits_alike(length):
    def fitted(twin, puzzle, excluded):
        grid = twin.Grid.blank(twin.Frame.of(puzzle, NEVER))
        for cell, color in excluded:
            grid.exclude(cell, color % len(grid.frame.colors))
        return grid.propagate(NEVER) and (grid.options(0), grid.starts(0))

    rng, outcomes = Random(length), set()
    for _ in range(150):
        colors, longest, filling = rng.randint(1, 3), rng.choice([1, 4, 30, 140]), []
        while len(filling) < length:
            filling += [rng.randint(0, colors)] * rng.randint(1, longest)
        puzzle = Puzzle(boards.Woven(range(length)), [runs_in(filling[:length])])
        tries = [(rng.randrange(length), rng.randint(0, colors)) for _ in range(length)]
        excluded = [(cell, color) for cell, color in tries if color != filling[cell]]
        excluded = excluded[: rng.randint(0, length)] + tries[: rng.randint(0, 2)]
        found = fitted(KERNEL, puzzle, excluded)
        assert found == fitted(PLAIN, puzzle, excluded)
        outcomes.add(bool(found))
    assert outcomes == {True, False}


@settings(max_examples=60)
@given(puzzle=PUZZLES, seed=SEEDS)
@on_both
def test_propagation_reaches_the_same_fixpoints(twin, puzzle, seed):
    grid, rng = twin.Grid.blank(twin.Frame.of(puzzle, NEVER)), Random(seed)
    seen = [grid.fit(line, grid.options(line)) for line in range(len(puzzle.clues))]
    while grid.propagate(NEVER) and grid.surplus and len(seen) < len(puzzle.clues) + 16:
        cell = rng.choice(grid.open_cells())
        color = rng.choice(grid.colors_of(cell))
        seen += [grid.gain(cell, color, NEVER), state(grid), grid.fit(0, grid.options(0))]
        line = grid.frame.lines_through(cell)[-1]
        match rng.randrange(3):
            case 0:
                grid.fix(cell, color)
            case 1:
                grid.exclude(cell, color)
            case _:
                spared = ~(1 << rng.randrange(len(grid.frame.lines[line])))
                seen.append(
                    grid.narrow(line, [grid.options(line)[0] & spared, *grid.options(line)[1:]])
                )
        grid = grid.copy()
        seen.append(grid.narrowings(range(len(puzzle.clues))))
    return seen, grid.propagate(NEVER) and state(grid)


@settings(max_examples=40)
@given(puzzle=PUZZLES)
@on_both
def test_probing_refutes_and_branches_alike(twin, puzzle):
    grid = twin.Grid.propagated(puzzle, NEVER)
    refuted = twin.refuted_colors(grid, tuple(puzzle.goal.values()), NEVER)
    branch = twin.look_ahead(grid, NO_LIMIT, NEVER)
    search = twin.ProbingSearch(grid)
    found = list(islice(search.colorings(NO_LIMIT, NEVER), 3 if grid.surplus < 50 else 0))
    return refuted, branch, state(grid), found


@pytest.mark.parametrize(
    ("board", "colors"),
    [(Rectangle(width=13, height=13), 1), (Rectangle(width=70, height=4), 2)],
)
def test_remembered_lines_change_no_probe(board, colors):
    puzzle = noise(board, seed=2, density=0.3, colors=colors)
    ours, theirs = (twin.Grid.propagated(puzzle, NEVER) for twin in (KERNEL, PLAIN))
    probes = [(cell, color) for cell in ours.open_cells() for color in ours.colors_of(cell)]
    expected = [theirs.gain(*probe, NEVER) for probe in probes]
    while ours.fits < 20_000:
        assert [ours.gain(*probe, NEVER) for probe in probes] == expected


@settings(max_examples=40)
@given(puzzle=PUZZLES)
@on_both
def test_the_clauses_and_their_text_are_the_same(twin, puzzle):
    encoding = twin.Encoding(twin.Grid.propagated(puzzle, NEVER))
    clauses = list(chain.from_iterable(encoding.clauses()))
    extremes = [(), (9, -10, 99, 100), (2**31 - 1, 1 - 2**31)]
    return clauses, encoding.variables, twin.rules(clauses + extremes)


@settings(max_examples=40)
@given(puzzle=PUZZLES)
def test_beliefs_agree_but_for_rounding(puzzle):
    def odds(twin):
        grid = twin.Grid.propagated(puzzle, NEVER)
        beliefs = twin.Beliefs(grid, NEVER)
        beliefs.iterate(8, NEVER)
        guesses = map(beliefs.guess, grid.open_cells())
        return [confidence * (color - 0.5) for color, confidence in guesses]

    assert odds(KERNEL) == pytest.approx(odds(PLAIN), abs=1e-3)


@settings(max_examples=40)
@given(puzzle=PUZZLES, seed=SEEDS)
@on_both
def test_a_picture_is_read_and_changed_alike(twin, puzzle, seed):
    frame, rng = twin.Frame.of(puzzle, NEVER), Random(seed)
    colors, cells = [frame.dense[color] for color in puzzle.goal.values()], range(frame.size)
    return (
        [twin.clue_along([1000 * color for color in colors], line) for line in frame.lines],
        [(frame.crossings.spots(cell), frame.crossings.beside(cell, colors)) for cell in cells],
        [twin.proposals(frame, colors, cells, count, rng) for count in (3, 6, 999) if any(colors)],
        rng.random(),
        state(twin.Grid.blank(attrs.evolve(frame, marks=[rng.choice([-1, at]) for at in colors]))),
    )


@given(
    colors=st.lists(st.integers(0, 2), min_size=1, max_size=6),
    other=st.lists(st.integers(0, 2), min_size=1, max_size=6),
)
def test_a_line_solves_its_own_clue_and_no_other(colors, other):
    line = Picture.from_rows([colors])._board.lines[:1]
    for clue in runs_in(colors), runs_in(other):
        found = [twin.solves(tuple(colors), line, (tuple(clue),)) for twin in (KERNEL, PLAIN)]
        assert found == [clue == runs_in(colors)] * 2


@pytest.mark.parametrize(
    "misuse",
    [
        lambda grid: grid.fix(9, 0),
        lambda grid: grid.exclude(0, 2),
        lambda grid: grid.gain(-1, 0, NEVER),
        lambda grid: grid.options(6),
        lambda grid: grid.keep(0, [1]),
        lambda grid: grid.frame.crossings.spots(9),
        lambda grid: KERNEL.Crossings([[0, 9]], 9, NEVER),
        lambda grid: KERNEL.Grid.blank(attrs.evolve(grid.frame, clues=[((4, 1),)] * 6)),
    ],
)
def test_an_index_is_checked_before_it_reaches_an_array(misuse):
    with pytest.raises(IndexError):
        misuse(KERNEL.Grid.propagated(random_puzzle(3, seed=1), NEVER))


@pytest.mark.usefixtures("ticking_clock")
def test_a_probe_that_runs_out_of_time_is_taken_back():
    grid = KERNEL.Grid.propagated(random_puzzle(150, seed=1, density=0.4), NEVER)
    before, goal = state(grid), random_puzzle(150, seed=1, density=0.4).goal
    with pytest.raises(BudgetExceededError):
        KERNEL.refuted_colors(grid, tuple(goal.values()), Deadline(5))
    assert grid.fits > 1000
    assert state(grid) == before


@pytest.mark.skipif(sys.platform == "win32", reason="sets a POSIX timer")
def test_ctrl_c_stops_the_kernel():
    puzzle = random_puzzle(300, seed=1, density=0.45)
    grid, goal = KERNEL.Grid.propagated(puzzle, NEVER), tuple(puzzle.goal.values())
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    gc.collect()  # now, as a collection could take the signal instead
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.03)
        with pytest.raises(KeyboardInterrupt) as caught:
            list(map(KERNEL.refuted_colors, repeat(grid, 999), repeat(goal), repeat(NEVER)))
    finally:
        signal.signal(signal.SIGVTALRM, previous)
    assert any(str(entry.path).endswith(".pxi") for entry in caught.traceback)


def test_threads_give_the_serial_results():
    puzzles = [random_puzzle(25, seed) for seed in range(8)] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(nonogram.check, puzzles)) == list(map(nonogram.check, puzzles))
