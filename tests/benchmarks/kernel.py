"""Hard puzzles and generating, with and without the kernel, beside pbnsolve and a release.

The solver was tuned on other puzzles of the tournament, and on other seeds.
"""

from argparse import Namespace
from collections.abc import Iterator, Mapping
from statistics import median

from cluegrid import Hexagon, Rectangle, formats
from tests.benchmarks import racers
from tests.benchmarks.builds import (
    KERNEL,
    Build,
    against_release,
    in_turns,
    started,
    worst_loss,
)
from tests.benchmarks.hard import Heat, published, seeded, undecided
from tests.benchmarks.measure import Row
from tests.nonogram.oracles import noise

CAP = 5  # seconds, for each puzzle that `hard` gives 10
SEARCH_SECONDS = 2
SEEDS = range(10)


def rows(options: Namespace) -> Iterator[Row]:
    with started(options) as builds:
        for heat in (*published(options), *seeded(), *others(options)):
            yield from solving(heat, builds, options)
        yield from generating(builds)


def others(options: Namespace) -> Iterator[Heat]:
    if options.hard_sample:
        files = sorted(options.hard_sample.glob("*.non"))[1::2]
        yield Heat("the hard sample", list(map(formats.read, files)))
    square, seeds = Rectangle(width=25, height=25), range(200, 210)
    yield Heat("three colours", [noise(square, seed, 0.35, colors=3) for seed in seeds])
    yield Heat("hexagons", [noise(Hexagon(radius=12), seed, 0.3) for seed in seeds])


def solving(heat: Heat, builds: Mapping[str, Build], options: Namespace) -> Iterator[Row]:
    tasks = [task._replace(cap=CAP) if task.cap == 10 else task for task in heat.tasks]
    tasks = tasks[:: options.every]
    results = in_turns(builds, Build.search, tasks)
    yield from against_release(f"{heat.name}: median", results, median)
    yield from against_release(f"{heat.name}: total", results, sum)
    if any(map(undecided, results.values())):
        counts = ", ".join(f"{undecided(each)} {name}" for name, each in results.items())
        yield Row(f"{heat.name}: undecided in {tasks[0].cap} s, of {len(tasks)}", counts)
    if options.pbnsolve and heat.name not in ("three colours", "hexagons"):
        with racers.saved(tasks) as file_tasks:
            ours = builds[KERNEL].from_files(file_tasks)
            yield worst_loss(heat.name, builds[KERNEL], options.pbnsolve, file_tasks, ours)


def generating(builds: Mapping[str, Build]) -> Iterator[Row]:
    for side, count in (30, 40), (95, 3):
        made = in_turns(
            builds, lambda build, some: build.time("generate", some), sizes(side, range(count))
        )
        yield from against_release(f"`generate` {side}x{side}, median of {count}", made, median)
    for side in 15, 20:
        counts = []
        for name, build in builds.items():
            calls = sizes(side, SEEDS, technique="search", timeout=SEARCH_SECONDS)
            made = build.time("generate", calls)
            counts.append(f"{len(made) - undecided(made)} {name}")
        work = f'`generate(technique="search")` {side}x{side}'
        yield Row(f"{work}: seeds of {len(SEEDS)} within {SEARCH_SECONDS} s", ", ".join(counts))


def sizes(side: int, seeds: range, **options: object) -> list[dict[str, object]]:
    return [{"side": side, "seed": seed, **options} for seed in seeds]
