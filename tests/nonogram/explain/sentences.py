"""A reader of explanations, who knows only the words and checks each claim by brute force."""

import re
from functools import lru_cache
from itertools import accumulate, combinations
from operator import add

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
CELLS = r"cells? \d+(?:(?:, | and | to )\d+)*"
RUN = rf"the (?:(?:{'|'.join(ORDINALS)}|last) )?\d+(?: of colour \d+)?"
RUNS = rf"a run from {RUN} to {RUN}|{RUN}(?: or {RUN})*"
ANY_RUN = r"run(?: of colour (\d+))?"
COLOR = r"empty|filled|colour \d+"


def positions(words):
    spans = re.findall(r"(\d+)(?: to (\d+))?", words)
    return {at - 1 for first, last in spans for at in range(int(first), int(last or first) + 1)}


def color_of(word):
    return {"empty": 0, "filled": 1}.get(word) if word[0] != "c" else int(word.split()[1])


def ways(clue, allowed):
    """Return each placement that gives every cell an allowed colour, as the cells of each run."""
    return _ways(clue, tuple(map(frozenset, allowed)))


@lru_cache
def _ways(clue, allowed):
    found = []
    # Choosing among the cells that are left when each run shrinks to one, no two runs overlap.
    extra = list(accumulate((run.length - 1 for run in clue), initial=0))
    for chosen in combinations(range(len(allowed) - extra[-1]), len(clue)):
        starts = map(add, chosen, extra)
        runs = [range(start, start + run.length) for start, run in zip(starts, clue, strict=True)]
        filling = [0] * len(allowed)
        for cells, run in zip(runs, clue, strict=True):
            filling[cells.start : cells.stop] = [run.color] * run.length
        is_apart = all(
            runs[at].stop + (clue[at].color == clue[at + 1].color) <= runs[at + 1].start
            for at in range(len(runs) - 1)
        )
        if is_apart and all(map(frozenset.__contains__, allowed, filling)):
            found.append(runs)
    return found


class Reason:
    """Checks the clauses of one reason, about a line whose cells may have the `allowed` colours."""

    def __init__(self, clue, allowed):
        self.clue, self.allowed, self.ways = clue, allowed, ways(clue, allowed)
        self.block = set()  # the last that was named

    def check(self, reason):
        while reason:
            for pattern, holds in CLAUSES.items():
                if match := re.match(rf"(?:{pattern})(?:, and |\. Then |$)", reason):
                    assert holds(self, *match.groups()), match[0]
                    reason = reason[match.end() :]
                    break
            else:
                raise AssertionError(f"cannot read {reason!r}")

    def runs(self, words):
        places = []
        for which, length, color in re.findall(r"the ([a-z]+ )?(\d+)(?: of colour (\d+))?", words):
            alike = [
                at for at, run in enumerate(self.clue) if run == (int(length), int(color or 1))
            ]
            assert which or len(alike) == 1
            places.append(alike[ORDINALS.index(which[:-1]) if which[:-1] in ORDINALS else -1])
        return range(places[0], places[1] + 1) if words.startswith("a run from") else places

    def of_color(self, color):
        return [at for at, run in enumerate(self.clue) if color is None or run.color == int(color)]

    def known(self, cells):
        (color,) = set().union(*(self.allowed[at] for at in positions(cells)))
        return color

    def owners(self):
        """For each way, the place and the cells of the run on the last block that was named."""
        return [(at, run) for way in self.ways for at, run in enumerate(way) if self.block & {*run}]

    def covers(self, runs, cells):
        self.block = positions(cells)
        return self.known(cells) and all(at in self.runs(runs) for at, _ in self.owners())

    def counted(self, end, run, cells):
        at = positions(cells)
        passed = self.allowed[: min(at)] if end == "start" else self.allowed[max(at) :]
        return self.covers(run, cells) and all(len(colors) == 1 for colors in passed)

    def long_enough(self, runs, cells):
        alike = self.of_color(self.known(cells))
        enough = [at for at in alike if self.clue[at].length >= len(positions(cells))]
        return self.covers(runs, cells) and set(enough) <= set(self.runs(runs))

    def within(self, run, start, stop):
        (at,) = self.runs(run)
        return all(start <= way[at].start and way[at].stop <= stop for way in self.ways)

    def confined(self, run, cells):
        return self.within(run, min(positions(cells)), max(positions(cells)) + 1)

    def glued(self, least, start, stop):
        return all(
            len(run) >= int(least or 0)
            and int(start or 0) - 1 <= run.start
            and run.stop <= int(stop or 99)
            for _, run in self.owners()
        )

    def too_small(self, cells, runs):
        self.block = gap = positions(cells)
        return all(self.clue[at].length > len(gap) for at in runs)

    def is_all_there(self, colors):
        return all(
            sum(n for n, c in self.clue if c == color) == self.allowed.count({color})
            for color in colors
        )

    def is_outermost(self, color, side):
        return self.named == self.of_color(color)[0 if side == "before" else -1]

    def reaches(self, run, start, stop):
        (self.named,) = self.runs(run)
        return self.within(run, start, stop)

    def never_joined(self, left, right, length):
        both = positions(left) | positions(right)
        is_apart = not any(both <= {*run} for way in self.ways for run in way)
        return is_apart and self.known(left) == self.known(right) and len(both) + 1 == int(length)

    def needs_all(self, room):
        (way,) = self.ways
        is_room = [room == "the whole line" or colors != {0} for colors in self.allowed]
        return not any(is_room[: way[0].start] + is_room[way[-1].stop :])


CLAUSES = {
    "a run cannot stop right beside a block, as the two would merge": lambda line: True,  # a rule
    "the clue has no runs": lambda line: not line.clue,
    rf"(?:the runs(?: and the gaps between them)? need|{RUN} needs) "
    "(the whole line|all the room that is left)": Reason.needs_all,
    "every run is there": lambda line: line.is_all_there({run.color for run in line.clue}),
    r"the clue has no run of (colour \d+(?: or colour \d+)*)": lambda line, colors: (
        not {run.color for run in line.clue}.intersection(map(color_of, colors.split(" or ")))
    ),
    r"no run of (colour \d+(?: or colour \d+)*) is left to place": (
        lambda line, colors: line.is_all_there(map(color_of, colors.split(" or ")))
    ),
    rf"({RUN}) (?:has room only on|can slide only within) ({CELLS})": Reason.confined,
    rf"counting from the (start|end), ({RUN}) must cover ({CELLS})": Reason.counted,
    rf"({RUNS}) must cover ({CELLS})": Reason.covers,
    rf"only ({RUNS}) can cover ({CELLS})": Reason.covers,
    rf"only ({RUNS}) is long enough to cover ({CELLS})": Reason.long_enough,
    rf"no run of another colour can touch it at ({CELLS})": lambda line, cells: (
        not any(positions(cells) & {*run} for way in line.ways for run in way)
    ),
    "that run is complete": lambda line: all({*run} == line.block for _, run in line.owners()),
    rf"no {ANY_RUN} is longer than the (\d+) on ({CELLS})": lambda line, color, length, cells: (
        line.known(cells) == int(color or 1)
        and max(line.clue[at].length for at in line.of_color(color))
        == int(length)
        == len(positions(cells))
    ),
    r"(?:it|that run, at least (\d+) long,) cannot (?:start before cell (\d+))?(?: or )?"
    r"(?:end after cell (\d+))?": Reason.glued,
    rf"the gap at ({CELLS}) is too small for any {ANY_RUN}": (
        lambda line, cells, color: line.too_small(cells, line.of_color(color))
    ),
    rf"the gap at ({CELLS}) is too small for ({RUNS})": (
        lambda line, cells, runs: line.too_small(cells, line.runs(runs))
    ),
    rf"no other {ANY_RUN} can get there": (
        lambda line, color: not {at for at, _ in line.owners()} & {*line.of_color(color)}
    ),
    rf"({RUN}) cannot end after cell (\d+)": lambda line, run, at: line.reaches(run, 0, int(at)),
    rf"({RUN}) cannot start before cell (\d+)": (
        lambda line, run, at: line.reaches(run, int(at) - 1, 99)
    ),
    rf"no {ANY_RUN} comes (before|after) it": Reason.is_outermost,
    rf"the blocks on ({CELLS}) and on ({CELLS}) can each belong only to ({RUN})": (
        lambda line, left, right, run: line.covers(run, left) and line.covers(run, right)
    ),
    rf"joining ({CELLS}) to ({CELLS}) would make a block of (\d+), and no run"
    r"(?: of colour \d+)? that long can lie there": Reason.never_joined,
    "just one way to lay the clue agrees with the marks": lambda line: len(line.ways) == 1,
    r"(both|all \d+|all) ways to lay the clue over the marks agree": lambda line, count: (
        len(line.ways) > 20
        if count == "all"
        else count in (f"all {len(line.ways)}", "both" * (len(line.ways) == 2))
    ),
}


def concluded(allowed, outcome):
    """Return the colours that the cells of a line have left, by the words of an outcome alone."""
    left = [set(colors) for colors in allowed]
    stated, _, leaves = outcome.partition(". That leaves ")
    for cells, verb, colors in re.findall(
        rf"({CELLS}) (is|are|cannot be) ((?:{COLOR}| or )+)", stated
    ):
        named = set(map(color_of, colors.split(" or ")))
        for at in positions(cells):
            left[at] = left[at] - named if verb == "cannot be" else left[at] & named
    for cells, color in re.findall(rf"({CELLS}) ({COLOR})", leaves):
        assert all(left[at] == {color_of(color)} for at in positions(cells))
    return left
