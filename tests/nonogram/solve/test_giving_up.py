"""Deadlines, against a clock that ticks once each time it is read, so nothing here is timed."""

import pickle
import signal
import subprocess
import sys
import threading
from contextlib import closing
from itertools import count

import clingo
import pytest

from cluegrid import BudgetExceededError, Hexagon, Picture, Puzzle
from cluegrid._core.deadline import NEVER, Deadline
from cluegrid.nonogram import Ambiguous, Undecided, check, solutions, solve
from cluegrid.nonogram._solve.beliefs.propagation import Beliefs
from cluegrid.nonogram._solve.lines.frame import Frame
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.sat import clingo as _clingo
from cluegrid.nonogram._solve.sat.clingo import CutShortError, SatSolver
from cluegrid.nonogram._solve.sat.encoding import Encoding
from cluegrid.nonogram._solve.sat.search import SatSearch
from tests.boards import Woven
from tests.nonogram.oracles import random_puzzle

ROOKS = Puzzle.from_clues(rows=[[1]] * 3, columns=[[1]] * 3)


def pigeonholes(holes=20):
    """A formula that no SAT solver refutes in a lifetime."""
    seats = [range(2 + bird * holes, 2 + (bird + 1) * holes) for bird in range(holes + 1)]
    apart = [
        (-one[hole], -other[hole])
        for index, one in enumerate(seats)
        for other in seats[:index]
        for hole in range(holes)
    ]
    solver = SatSolver(threads=1)
    solver.add([*seats, *apart], variables=seats[-1][-1])
    return solver


def test_no_time_gives_no_answer():
    puzzle = Puzzle.from_picture(Picture.from_rows(["#"]))
    assert check(puzzle, timeout=0) == Undecided(None)
    with pytest.raises(BudgetExceededError, match="no answer within 0 s"):
        solve(puzzle, timeout=0)


@pytest.mark.usefixtures("ticking_clock")
def test_the_deadline_covers_counting_the_clues_of_a_picture():
    picture = random_puzzle(100, seed=1).goal
    assert check(picture, timeout=2) == Undecided(None)
    with pytest.raises(BudgetExceededError) as caught:
        solve(picture, timeout=2)
    assert "as_puzzle" in {entry.name for entry in caught.traceback}
    lazy_solutions = solutions(picture, timeout=2)
    with pytest.raises(BudgetExceededError) as caught:
        next(lazy_solutions)
    assert "as_puzzle" in {entry.name for entry in caught.traceback}


@pytest.mark.usefixtures("ticking_clock")
def test_the_deadline_covers_numbering_the_lines_of_an_unpickled_picture():
    picture = pickle.loads(pickle.dumps(Picture.from_cells(Hexagon(radius=41), [(0, 0)])))
    with pytest.raises(BudgetExceededError) as caught:
        solve(picture, timeout=2)
    assert "check_lines" in {entry.name for entry in caught.traceback}


def test_running_out_of_time_hides_no_bad_option():
    with pytest.raises(ValueError, match="engine must be"):
        check(random_puzzle(100, seed=1).goal, timeout=0, engine="dfs")


@pytest.mark.parametrize(
    ("engine", "side", "layer"),
    [
        ("auto", 60, "of"),
        ("auto", 8, "_run_searches"),
        ("enumeration", 60, "enumerate_colorings"),
        ("sat", 60, "last_resort_colorings"),
    ],
)
@pytest.mark.usefixtures("ticking_clock")
def test_the_deadline_holds_in_every_layer(engine, side, layer):
    puzzle = random_puzzle(side, seed=1, density=0.35)
    for ticks in (int(1.2**step) for step in count()):
        with pytest.raises(BudgetExceededError) as caught:
            solve(puzzle, timeout=ticks, engine=engine)
        if layer in {entry.name for entry in caught.traceback}:
            break


@pytest.mark.usefixtures("ticking_clock")
def test_propagation_goes_on_from_where_the_time_ran_out():
    puzzle = random_puzzle(300, seed=1, density=0.8)
    grid = Grid.blank(Frame.of(puzzle, NEVER))
    blank = grid.surplus
    with pytest.raises(BudgetExceededError):
        grid.propagate(Deadline(3))
    assert 0 < grid.surplus < blank
    assert grid.propagate(NEVER)
    assert grid.coloring() == Grid.propagated(puzzle, NEVER).coloring()


@pytest.mark.usefixtures("ticking_clock")
def test_the_deadline_cancels_clingo():
    with closing(pigeonholes()) as solver, pytest.raises(BudgetExceededError):
        next(solver.models(Deadline(3)))


def test_a_search_that_runs_out_of_conflicts_proves_nothing():
    with closing(pigeonholes()) as solver, pytest.raises(CutShortError):
        next(solver.models(Deadline(), conflicts=50))


def test_an_interrupt_that_came_too_late_changes_no_later_answer():
    with closing(SatSearch(Grid.propagated(ROOKS, Deadline()), threads=1)) as search:
        assert len(list(search.colorings(Deadline()))) == 6
        search._solver._control.interrupt()
        assert len(list(search.colorings(Deadline()))) == 6


@pytest.mark.parametrize(("rounds", "ticks"), [(0, 20), (200, 200)])
@pytest.mark.usefixtures("ticking_clock")
def test_the_deadline_holds_while_beliefs_form(rounds, ticks):
    grid, deadline = Grid.propagated(random_puzzle(30, seed=1, density=0.3), NEVER), Deadline(ticks)
    with pytest.raises(BudgetExceededError):
        Beliefs(grid, deadline).iterate(rounds, deadline)


def test_one_long_line_is_written_in_many_batches():
    grid = Grid.propagated(Puzzle(Woven(range(300)), [[1] * 75]), Deadline())
    sizes = list(map(len, Encoding(grid).clauses()))
    assert sum(sizes) > 40_000
    assert max(sizes) < 5500


def test_clingo_calls_python_only_on_threads_where_ctrl_c_cannot_raise(monkeypatch):
    threads = []

    def noting_the_thread(method):
        def noted(*arguments, **options):
            threads.append(threading.current_thread())
            return method(*arguments, **options)

        return noted

    for owner, name in [
        (clingo.Control, "solve"),
        (clingo.Control, "__del__"),
        (clingo.SolveHandle, "model"),
        (clingo.SolveHandle, "__exit__"),
    ]:
        monkeypatch.setattr(owner, name, noting_the_thread(getattr(owner, name)))
    monkeypatch.setattr(_clingo, "_CLAUSES_PER_DIGEST", 1)
    assert isinstance(check(ROOKS, engine="sat"), Ambiguous)
    assert threads
    assert threading.main_thread() not in threads
    assert not any(thread.is_alive() for thread in threads)


@pytest.mark.usefixtures("ticking_clock")
def test_a_solution_that_came_in_time_is_handed_over():
    verdicts = [check(ROOKS, timeout=ticks, engine="enumeration") for ticks in range(200)]
    assert isinstance(verdicts[-1], Ambiguous)
    assert list(dict.fromkeys(verdicts)) == [
        Undecided(None),
        Undecided(verdicts[-1].first),
        verdicts[-1],
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_clingo(request):
    program = """
import signal
from tests.nonogram.solve.test_giving_up import pigeonholes

class Announcing:
    def check(self):
        print("searching", flush=True)

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    next(pigeonholes().models(Announcing()))
except KeyboardInterrupt:
    print("stopped")
"""
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=request.config.rootpath) as process:
        try:
            assert process.stdout.readline() == b"searching\n"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0].endswith(b"stopped\n")
        finally:
            process.kill()
