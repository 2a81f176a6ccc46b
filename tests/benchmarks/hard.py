"""Hard nonograms, from file to verdict, beside whichever peers are at hand."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from cluegrid import Puzzle, formats, nonogram
from tests.benchmarks import racers
from tests.benchmarks.drawings import drawn_puzzle
from tests.benchmarks.measure import Row, compared, duration
from tests.benchmarks.racers import UNDECIDED, Result, Task, race
from tests.nonogram.oracles import random_puzzle

SHORTEST = 0.01  # a peer's time counts as at least this, where single puzzles are compared
FEW = 12  # puzzles
SLOW_PEERS_SHARE = 6  # puzzles of each set that has more than a few


class Heat:
    """One set of puzzles, and how each solver does on it."""

    def __init__(
        self,
        name: str,
        puzzles: list[Puzzle],
        *,
        cap: int = 10,
        prove: bool = True,
        passes: int = 3,
    ) -> None:
        self.name, self.passes = name, passes
        self.tasks = [Task(puzzle, cap, prove) for puzzle in puzzles]
        self.ours: list[Result] = []
        self.theirs: list[Result] = []

    def run(self, peer: racers.Racer | None) -> None:
        entrants = [racers.ours, peer] if peer else [racers.ours]
        with racers.saved(self.tasks) as tasks:
            self.ours, *theirs = race(entrants, tasks, self.passes)
        self.theirs = theirs[0] if peer else []
        assert all(result.verdict != "unsolvable" for result in self.ours), "each has a picture"
        agree(self.ours, self.theirs)

    def row(self, what: str, summary: Callable[[list[float]], float]) -> Row:
        work = f"{self.name}: {what}"
        if not self.theirs:
            return Row(work, duration(summary(times(self.ours))))
        return compared(work, summary(times(self.ours)), summary(times(self.theirs)))

    def rows(self) -> Iterator[Row]:
        yield self.row("total", sum)
        if len(self.tasks) > FEW:
            yield self.row("median", median)
        if self.theirs:
            floored = (max(seconds, SHORTEST) for seconds in times(self.theirs))
            worst = max(
                zip(times(self.ours), floored, strict=True), key=lambda two: two[0] / two[1]
            )
            yield compared(f"{self.name}: our worst loss", *worst)
        left = [undecided(each) for each in (self.ours, self.theirs) if each]
        if any(left):
            work = f"{self.name}: undecided in {self.tasks[0].cap} s"
            yield Row(work, " against ".join(map(str, left)))

    def beside_multi_puzzle_solver(self) -> Row:
        some = slice(None) if len(self.tasks) <= FEW else slice(SLOW_PEERS_SHARE)
        tasks, ours = self.tasks[some], self.ours[some]
        with racers.saved(tasks) as file_tasks:
            (theirs,) = race([racers.multi_puzzle_solver], file_tasks, passes=2)
        agree(ours, theirs)
        work = f"{self.name}: {len(tasks)} against multi-puzzle-solver"
        work += f", which leaves {undecided(theirs)} undecided" * bool(undecided(theirs))
        return compared(work, sum(times(ours)), sum(times(theirs)))


def rows(options: Namespace) -> Iterator[Row]:
    nonogram.check(random_puzzle(20, seed=1), engine="sat")  # loads clingo
    peer = options.pbnsolve and partial(racers.pbnsolve, options.pbnsolve)
    heats = {heat.name: heat for heat in (*published(options), *seeded())}
    if options.sets:
        unknown = set(options.sets) - heats.keys()
        if unknown:
            raise SystemExit(f"there is no set {min(unknown)!r}; choose from {list(heats)}")
        heats = {name: heats[name] for name in options.sets}
    for heat in heats.values():
        heat.run(peer)
        yield from heat.rows()
    if peer and options.data and not options.sets:
        forever = heats["survey"].theirs[-1]  # webpbn 6574
        for name, what, summary in ("Knotty and Faase", "total", sum), ("50x50", "median", median):
            work = f"{name}: {what}, against pbnsolve on Forever"
            yield compared(work, summary(times(heats[name].ours)), forever.seconds)
    if options.multi_puzzle_solver:
        with racers.saved([Task(random_puzzle(5, seed=1), cap=10)]) as tasks:
            racers.multi_puzzle_solver(tasks[0])  # loads it
        for name, heat in heats.items():
            if name not in ("doodles", "sparse"):  # it would time out on many more of these
                yield heat.beside_multi_puzzle_solver()


def published(options: Namespace) -> Iterator[Heat]:
    if data := options.data:
        yield Heat(
            "survey", list(map(formats.read, sorted(data.glob("survey/webpbn-*.non")))), passes=15
        )
        tournament = formats.read_all(data / "tournament/tcga2015.txt")
        yield Heat("tournament", tournament[::10], prove=False)
        hardest = [formats.read(data / f"survey/{name}.non") for name in ("knotty", "faase")]
        yield Heat("Knotty and Faase", hardest, cap=60)


def seeded() -> Iterator[Heat]:
    yield Heat("30x30", [random_puzzle(30, seed) for seed in range(200)])
    yield Heat("50x50", [random_puzzle(50, seed) for seed in range(20)])
    kinds = [(20, 0.2), (25, 0.3), (30, 0.3), (35, 0.4), (40, 0.4), (60, 0.1)]
    yield Heat(
        "sparse", [random_puzzle(side, seed, ink) for side, ink in kinds for seed in range(3)]
    )
    yield Heat(
        "doodles",
        [
            drawn_puzzle(width, height, seed, ink)
            for width, height in [(30, 30), (50, 40), (70, 50), (100, 60)]
            for ink in (0.15, 0.25, 0.35, 0.5)
            for seed in range(3)
        ],
    )


def times(results: list[Result]) -> list[float]:
    return [result.seconds for result in results]


def undecided(results: list[Result]) -> int:
    return sum(result.verdict == UNDECIDED for result in results)


def agree(ours: list[Result], theirs: list[Result]) -> None:
    for place, pair in enumerate(zip(ours, theirs, strict=False)):
        verdicts = {result.verdict for result in pair} - {UNDECIDED}
        assert len(verdicts) < 2, f"the solvers disagree on puzzle {place}: {pair}"
