"""A reader of explanations, who knows only the words and checks each claim by brute force.

The reader calls colour 2 "ink2", whatever name the text gave it.
"""

import re
from functools import lru_cache
from itertools import accumulate, combinations
from operator import add

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
CELLS = r"cells? \d+(?:(?:, | and | to )\d+)*"
RUN = rf"the (?:(?:{'|'.join(ORDINALS)}|last) )?(?:ink\d+ )?\d+"
RUNS = rf"one of the runs from {RUN} to {RUN}|{RUN}(?:(?:, | or ){RUN})*"
COLOR = r"empty|filled|ink\d+"
COLORS = rf"(?:{COLOR})(?:(?:, | or )(?:{COLOR}))*"
ANY_RUN = rf"(?:({COLORS}) )?run"
LIES = "has room only on|can slide only within"
BETWEEN_CLAUSES = r", and |; and |; |\. Then |\. |: |$"


def positions(words):
    spans = re.findall(r"(\d+)(?: to (\d+))?", words)
    return {at - 1 for first, last in spans for at in range(int(first), int(last or first) + 1)}


def color_of(word):
    return int(word.removeprefix("ink")) if "ink" in word else ["empty", "filled"].index(word)


def colors_in(words):
    return {color_of(word) for word in re.findall(COLOR, words)}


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
        self.clue = clue
        self.allowed = allowed
        self.ways = ways(clue, allowed)
        self.cells = set()  # the block or the gap that was named last
        self.named = []  # the runs whose limits were named
        self.rivals = set()  # the runs that the reason has yet to rule out
        self.is_about_rivals = False

    def check(self, reason):
        while reason:
            reason = reason[0].lower() + reason[1:]
            for pattern, holds in CLAUSES.items():
                if match := re.match(rf"(?:{pattern})(?:{BETWEEN_CLAUSES})", reason):
                    assert holds(self, *match.groups()), match[0]
                    reason = reason[match.end() :]
                    break
            else:
                raise AssertionError(f"cannot read {reason!r}")
        assert not self.rivals, "the reason gives no grounds against these runs"

    def runs(self, words):
        places = []
        for which, color, length in re.findall(r"the ([a-z]+ )?(?:ink(\d+) )?(\d+)", words):
            alike = [
                at for at, run in enumerate(self.clue) if run == (int(length), int(color or 1))
            ]
            assert which or len(alike) == 1
            places.append(alike[ORDINALS.index(which[:-1]) if which[:-1] in ORDINALS else -1])
        return range(places[0], places[1] + 1) if words.startswith("one of") else places

    def of_colors(self, words):
        return [
            at for at, run in enumerate(self.clue) if not words or run.color in colors_in(words)
        ]

    def at_least(self, length, color):
        return {
            at for at, run in enumerate(self.clue) if run.length >= length and run.color == color
        }

    def known(self, cells):
        (color,) = set().union(*(self.allowed[at] for at in cells))
        return color

    def owners(self):
        """For each way, the place and the cells of the run on the cells that were named last."""
        return [(at, run) for way in self.ways for at, run in enumerate(way) if self.cells & {*run}]

    def is_owned_by(self, runs):
        return all(at in self.runs(runs) for at, _ in self.owners())

    def covers(self, cells, runs):
        self.cells = positions(cells)
        return self.known(self.cells) and self.is_owned_by(runs)

    def within(self, run, start, stop):
        (at,) = self.runs(run)
        return all(start <= way[at].start and way[at].stop <= stop for way in self.ways)

    def confined(self, run, cells):
        return self.within(run, min(positions(cells)), max(positions(cells)) + 1)

    def covers_and_is_confined(self, cells, run, room):
        return self.covers(cells, run) and self.confined(run, room)

    def glued(self, least, cells):
        return all(
            len(run) >= int(least) and {*run} <= positions(cells) for _, run in self.owners()
        )

    def has_rivals(self, rivals, is_admitted):
        """Note the runs that would spoil the reason, which must say whether there are any."""
        self.rivals = rivals
        self.is_about_rivals = True
        return bool(rivals) == bool(is_admitted)

    def too_small(self, cells, colors, length=None):
        self.cells = positions(cells)
        short = {at for at in self.of_colors(colors) if self.clue[at].length <= len(self.cells)}
        return int(length or len(self.cells)) == len(self.cells) and self.has_rivals(short, length)

    def is_complete(self, cells, is_admitted, colors):
        self.cells = positions(cells)
        longer = self.at_least(len(self.cells) + 1, self.known(self.cells))
        is_longest = all(self.clue[at].length <= len(self.cells) for at in self.of_colors(colors))
        return self.has_rivals(longer, is_admitted) and (is_admitted or is_longest)

    def is_untouched(self, runs, sides):
        steps = [step for side, step in (("before", -1), ("after", 1)) if side in sides]
        beside = {at + step for at in self.runs(runs) for step in steps} & {*range(len(self.clue))}
        color = self.known(self.cells)
        return self.is_owned_by(runs) and all(self.clue[at].color == color for at in beside)

    def never_joined(self, cell, length, is_admitted):
        (start,) = (stop,) = positions(cell)
        color = self.known([start - 1, stop + 1])
        while start > 0 and self.allowed[start - 1] == {color}:
            start -= 1
        while self.allowed[stop + 1 : stop + 2] == [{color}]:
            stop += 1
        self.cells = set(range(start, stop + 1))
        long_enough = self.at_least(int(length), color)
        return len(self.cells) == int(length) and self.has_rivals(long_enough, is_admitted)

    def ends_by(self, run, number):
        (place,) = self.runs(run)
        self.named.append(place)
        if self.is_about_rivals and int(number) <= max(self.cells):
            self.rivals -= set(range(place + 1))
        return self.within(run, 0, int(number))

    def starts_from(self, run, number):
        (place,) = self.runs(run)
        self.named.append(place)
        if self.is_about_rivals and int(number) - 1 > min(self.cells):
            self.rivals -= set(range(place, len(self.clue)))
        return self.within(run, int(number) - 1, len(self.allowed))

    def misfit(self, lengths):
        """Not even a clue of that one run could cover the cells, whatever lay beyond the run."""
        color = self.known([min(self.cells)])
        for length in map(int, re.findall(r"\d+", lengths)):
            self.rivals = {at for at in self.rivals if self.clue[at].length != length}
            for start in range(len(self.allowed) - length + 1):
                run = range(start, start + length)
                beside = self.allowed[start - 1 : start] + self.allowed[run.stop : run.stop + 1]
                fits = all(color in self.allowed[at] for at in run) and {color} not in beside
                if fits and self.cells <= {*run}:
                    return False
        return True

    def is_all_there(self, colors):
        return all(
            sum(n for n, c in self.clue if c == color) == self.allowed.count({color})
            for color in {self.clue[at].color for at in self.of_colors(colors)}
        )

    def has_none(self, colors, where):
        first, last = self.named[0], self.named[-1]
        places = {
            "before it": range(first),
            "after it": range(last + 1, len(self.clue)),
            "between them": range(first + 1, last),
        }
        return set(places[where]).isdisjoint(self.of_colors(colors))

    def needs_all(self, room):
        (way,) = self.ways
        is_room = [room == "the whole line" or colors != {0} for colors in self.allowed]
        return not any(is_room[: way[0].start] + is_room[way[-1].stop :])


CLAUSES = {
    "the clue has no runs": lambda line: not line.clue,
    rf"(?:the runs need|{RUN} needs) (the whole line|all the room that is left)": Reason.needs_all,
    "only the colours of the clue can appear": lambda line: True,  # a rule
    rf"every {ANY_RUN} is there": Reason.is_all_there,
    rf"({RUN}) (?:{LIES}) ({CELLS})": Reason.confined,
    rf"({CELLS}) can belong only to ({RUN}), which (?:{LIES}) ({CELLS})": (
        Reason.covers_and_is_confined
    ),
    rf"({CELLS}) can belong only to ({RUNS})": Reason.covers,
    rf"that run is at least (\d+) long, and can lie only within ({CELLS})": Reason.glued,
    rf"the block on ({CELLS}) is complete, as "
    rf"(?:(a longer run cannot lie there)|no {ANY_RUN} is longer)": Reason.is_complete,
    rf"the block is ({RUNS}), which has no other colour right (.*?) it in the clue": (
        Reason.is_untouched
    ),
    rf"the gap at ({CELLS}) is too small for any {ANY_RUN}": Reason.too_small,
    rf"the gap at ({CELLS}) is only (\d+) long, and no {ANY_RUN} that short can get there": (
        lambda line, cells, length, colors: line.too_small(cells, colors, length)
    ),
    rf"joining the blocks beside ({CELLS}) would make a block of (\d+), but "
    "(?:(a run that long cannot lie there)|no run(?: of their colour)? is that long)": (
        Reason.never_joined
    ),
    rf"({RUN}) cannot reach past cell (\d+)": Reason.ends_by,
    rf"({RUN}) cannot start before cell (\d+)": Reason.starts_from,
    r"a run of (.*?) does not fit among the cells around it": Reason.misfit,
    rf"no {ANY_RUN} comes (before it|after it|between them)": Reason.has_none,
    "all the ways to lay the clue over the marks agree on some cells": lambda line: line.ways,
}
STATEMENT = rf"({CELLS}) (is|are|must be|can now only be|cannot be) ({COLORS}|any other colour)"


def concluded(clue, allowed, statements):
    """Return the colours that the cells of a line have left, by some statements alone."""
    left = [set(colors) for colors in allowed]
    for cells, verb, colors in re.findall(STATEMENT, statements):
        for at in positions(cells):
            if colors == "any other colour":
                left[at] &= {0, *(run.color for run in clue)}
            elif verb == "cannot be":
                left[at] -= colors_in(colors)
            else:
                left[at] &= colors_in(colors)
    return left
