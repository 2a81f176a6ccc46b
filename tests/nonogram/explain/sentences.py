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
COLORS = r"colour \d+(?: or colour \d+)*"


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

    def within(self, run, start, stop):
        (at,) = self.runs(run)
        return all(start <= way[at].start and way[at].stop <= stop for way in self.ways)

    def confined(self, run, cells):
        return self.within(run, min(positions(cells)), max(positions(cells)) + 1)

    def glued(self, least, cells):
        return all(
            len(run) >= int(least) and {*run} <= positions(cells) for _, run in self.owners()
        )

    def too_small(self, cells, color):
        """No run lies in the gap, and some are too long for it."""
        self.block = gap = positions(cells)
        runs = [
            at for each in re.findall(r"\d+", color or "") or [None] for at in self.of_color(each)
        ]
        is_long = any(self.clue[at].length > len(gap) for at in runs)
        return is_long and not {at for at, _ in self.owners()} & {*runs}

    def is_whole(self, cells):
        self.block = positions(cells)
        return self.known(cells) and all({*run} == self.block for _, run in self.owners())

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

    def never_joined(self, cells, length):
        both = positions(cells)
        is_apart = not any(both <= {*run} for way in self.ways for run in way)
        return is_apart and len(both) == int(length)

    def needs_all(self, room):
        (way,) = self.ways
        is_room = [room == "the whole line" or colors != {0} for colors in self.allowed]
        return not any(is_room[: way[0].start] + is_room[way[-1].stop :])


CLAUSES = {
    "the clue has no runs": lambda line: not line.clue,
    rf"(?:the runs need|{RUN} needs) (the whole line|all the room that is left)": Reason.needs_all,
    "every run is there": lambda line: line.is_all_there({run.color for run in line.clue}),
    "only the colours of the clue can appear": lambda line: True,  # a rule
    rf"every run of ({COLORS}) is there": (
        lambda line, colors: line.is_all_there(map(color_of, colors.split(" or ")))
    ),
    rf"({RUN}) (?:has room only on|can slide only within) ({CELLS})": Reason.confined,
    rf"({CELLS}) can belong only to ({RUNS})": lambda line, cells, runs: line.covers(runs, cells),
    rf"the block on ({CELLS}) is a whole run, as none longer can lie there": Reason.is_whole,
    "no other can touch it": lambda line: True,  # where it says so, the conclusion is checked
    rf"that run is at least (\d+) long, and can lie only within ({CELLS})": Reason.glued,
    rf"the gap at ({CELLS}) is too small for any run(?: of ({COLORS}))? that could get there": (
        Reason.too_small
    ),
    rf"({RUN}) cannot end after cell (\d+)": lambda line, run, at: line.reaches(run, 0, int(at)),
    rf"({RUN}) cannot start before cell (\d+)": (
        lambda line, run, at: line.reaches(run, int(at) - 1, 99)
    ),
    rf"no {ANY_RUN} comes (before|after) it": Reason.is_outermost,
    rf"a block on ({CELLS}) would be (\d+) long, too long for a run there": Reason.never_joined,
    "all the ways to lay the clue over the marks agree on some cells": lambda line: line.ways,
}


def concluded(allowed, outcome):
    """Return the colours that the cells of a line have left, by the words of an outcome alone."""
    left = [set(colors) for colors in allowed]
    for cells, verb, colors in re.findall(
        rf"({CELLS}) (is|are|can now only be|cannot be) ((?:{COLOR}| or )+)", outcome
    ):
        named = set(map(color_of, colors.split(" or ")))
        for at in positions(cells):
            left[at] = left[at] - named if verb == "cannot be" else left[at] & named
    return left
