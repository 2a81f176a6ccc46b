"""The kernel's choice of a nonogram's next step, against its Python twins."""

import gc
import signal
import sys
from itertools import islice, repeat
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import BudgetExceededError, Hexagon, Puzzle, Rectangle, nonogram
from cluegrid._core.deadline import NEVER, Deadline
from tests import boards
from tests.kernel.twins import KERNEL, PLAIN
from tests.nonogram.oracles import noise, random_puzzle, runs_in

pytestmark = pytest.mark.skipif(not nonogram.is_compiled(), reason="the kernel is not in use")

TOPOLOGIES = st.one_of(
    st.builds(Rectangle, width=st.integers(4, 11), height=st.integers(4, 11)),
    st.builds(Hexagon, st.integers(2, 4)),
    boards.weaves(9),
)
DENSITIES = st.sampled_from([0.3, 0.5])
PUZZLES = st.builds(noise, TOPOLOGIES, st.integers(0, 10**6), DENSITIES, st.integers(1, 3))


def blank(twin, puzzle):
    return twin.Grid.blank(twin.Frame.of(puzzle, NEVER))


def offers_of(twin, grid, deadline=NEVER):
    return twin.Offers(grid, twin.ranks_for(grid), deadline)


def partly_known_line(rng, length):
    """Return a puzzle of one line, and some colours that its cells do not have."""
    inks = rng.choice([1, 1, 2, 3])
    longest = rng.choice([2, 5, 12]) + length // 20
    filling = [1]
    while len(filling) < length:
        filling += [rng.choice([0, rng.randint(1, inks)])] * rng.randint(1, longest)
    filling = filling[:length][:: rng.choice([1, -1])]
    puzzle = Puzzle(boards.Woven(range(length)), [runs_in(filling)])
    dense = KERNEL.Frame.of(puzzle, NEVER).dense
    share_known = rng.choice([0.1, 0.3, 0.6])
    excluded = []
    for cell, own_color in enumerate(filling):
        is_known = rng.random() < share_known
        for color in dense:
            if color != own_color and (is_known or rng.random() < 0.03):
                excluded.append((cell, dense[color]))
    return puzzle, excluded


def steps_in_line(twin, puzzle, excluded):
    grid = blank(twin, puzzle)
    for cell, color in excluded:
        grid.exclude(cell, color)
    offers = offers_of(twin, grid)
    steps = []
    while step := offers.easiest():
        line, rank, after = step
        steps.append((tuple(rank), list(after)))
        offers.narrow(line, after)
    return steps


@pytest.mark.parametrize(
    ("lengths", "count"), [((1, 2, 9, 14, 20, 30), 1200), ((63, 64, 65, 127, 128, 140), 150)]
)
def test_a_line_takes_the_same_steps(lengths, count):
    rng = Random(1)
    ranks = set()
    for _ in range(count):
        puzzle, excluded = partly_known_line(rng, rng.choice(lengths))
        steps = steps_in_line(KERNEL, puzzle, excluded)
        assert steps == steps_in_line(PLAIN, puzzle, excluded)
        ranks.update(rank for rank, _ in steps)
    # Each line here has a run, so none is an empty line.
    assert len({tactic for tactic, _, _ in ranks}) >= len(KERNEL.TACTICS) - 1
    assert {anchors for _, anchors, _ in ranks} == {0, 1, 2}


@settings(max_examples=60)
@given(puzzle=PUZZLES)
def test_a_solve_takes_the_same_steps_after_the_same_hunts(puzzle):
    def steps(twin):
        solve = twin.Solve(blank(twin, puzzle), NEVER)
        choices = islice(solve.choices(), 100)
        return [(line, tuple(rank), list(after), solve.hunt()) for line, rank, after, _ in choices]

    assert steps(KERNEL) == steps(PLAIN)


@pytest.mark.parametrize(
    ("board", "density", "colors"),
    [
        (Rectangle(width=12, height=12), 0.4, 1),
        (Rectangle(width=10, height=10), 0.35, 2),
        (Rectangle(width=66, height=5), 0.6, 2),
        (Hexagon(6), 0.25, 1),
    ],
)
def test_contradictions_have_the_same_chains_and_ranks(board, density, colors):
    def chains(twin, puzzle):
        grid = twin.Grid.propagated(puzzle, NEVER)
        found = []
        while len(found) < 4 and (chain := twin.shortest_chain(grid, NEVER)):
            found.append((chain, twin.chain_ranks(chain, grid, NEVER)))
            supposed, _, _ = chain
            grid.exclude(*supposed)
            grid.propagate(NEVER)
        return found

    puzzles = [noise(board, seed, density, colors) for seed in range(4)]
    ours = [chains(KERNEL, puzzle) for puzzle in puzzles]
    assert ours == [chains(PLAIN, puzzle) for puzzle in puzzles]
    assert any(ours)


@pytest.mark.parametrize("twin", [KERNEL, PLAIN], ids=["kernel", "plain"])
def test_a_line_whose_clue_does_not_fit_ends_the_offers(twin):
    grid = blank(twin, Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]]))
    grid.fix(0, 0)
    offers = offers_of(twin, grid)
    assert [offers.easiest(), offers.easiest()] == [None, None]


def test_a_line_is_checked_before_it_reaches_an_array():
    with pytest.raises(IndexError):
        offers_of(KERNEL, blank(KERNEL, random_puzzle(3, seed=1))).narrow(6, [0, 0])


@pytest.mark.usefixtures("ticking_clock")
def test_a_timeout_stops_the_search_for_a_step():
    puzzle = random_puzzle(400, seed=1, density=0.4)
    with pytest.raises(BudgetExceededError):
        offers_of(KERNEL, blank(KERNEL, puzzle), Deadline(0)).easiest()
    with pytest.raises(BudgetExceededError):
        KERNEL.shortest_chain(KERNEL.Grid.propagated(puzzle, NEVER), Deadline(5))


@pytest.mark.skipif(sys.platform == "win32", reason="sets a POSIX timer")
def test_ctrl_c_stops_the_search_for_a_step():
    grid = blank(KERNEL, random_puzzle(400, seed=1, density=0.4))
    all_offers = map(
        KERNEL.Offers, repeat(grid, 9999), repeat(KERNEL.ranks_for(grid)), repeat(NEVER)
    )
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    gc.collect()  # now, as a collection could take the signal instead
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.03)
        with pytest.raises(KeyboardInterrupt) as caught:
            list(map(KERNEL.Offers.easiest, all_offers))
    finally:
        signal.signal(signal.SIGVTALRM, previous)
    assert any(str(entry.path).endswith(".pxi") for entry in caught.traceback)
