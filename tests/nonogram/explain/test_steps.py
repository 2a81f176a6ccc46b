import re
from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import (
    BudgetExceededError,
    Hexagon,
    InvalidPuzzleError,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    Status,
)
from cluegrid.nonogram import Tactic, Worksheet, generate, hint, solutions, steps
from cluegrid.nonogram._model.color_names import color_names_of
from cluegrid.strategies import puzzles, topologies
from tests import boards
from tests.nonogram.explain.sentences import (
    CELLS,
    RUNS,
    Reason,
    color_of,
    concluded,
    positions,
    ways,
)
from tests.nonogram.oracles import brute_force, noise, random_puzzle, runs_in

LINE_TACTICS = list(Tactic)[: list(Tactic).index(Tactic.CONTRADICTION)]


class Player:
    """Follows steps by their sentences, and holds each to brute force."""

    def __init__(self, puzzle, marks):
        self.puzzle = puzzle
        used = {0, *(run.color for clue in puzzle.clues for run in clue), *puzzle.givens.values()}
        colors = used if len(used) > 1 else {0, 1}
        self.colors = colors
        self.left = {
            cell: {marks[cell]} if cell in marks else set(colors)
            for cell in puzzle.topology.cells()
        }
        lines = zip(puzzle.topology.lines(), puzzle.clues, strict=True)
        self.lines = {f"{line.axis} {line.index + 1}": (line, clue) for line, clue in lines}

    def read(self, text):
        """Return a text with the reader's own names for the colours."""
        names = color_names_of(self.puzzle.palette)
        for color in sorted(names, key=lambda color: -len(names[color])):
            text = re.sub(rf"\b{names[color]}\b", f"ink{color}", text)
        return text

    def look(self, name):
        line, clue = self.lines[name]
        return clue, [self.left[cell] for cell in line.cells]

    def forgetting(self, step):
        """Return what the player would know if they saw only the step's evidence."""
        assert all(self.left[cell] != self.colors for cell in step.evidence)
        return {
            cell: left if cell in step.evidence else self.colors for cell, left in self.left.items()
        }

    def follow(self, step):
        assert step.explanation.startswith(f"{step.reason} So ")
        before = dict(self.left)
        if step.tactic in LINE_TACTICS:
            name, outcome = self.check_line_step(step)
        else:
            name, outcome = re.search(
                r"So in (\w+ \d+), (.*)\.$", self.read(step.explanation)
            ).groups()
            assert step.line is None
            assert not self.has_line_step()
            if step.tactic is Tactic.CONTRADICTION:
                self.check_contradiction(step)
        cells = self.lines[name][0].cells
        self.left.update(zip(cells, concluded(*self.look(name), outcome), strict=True))
        changed = {cell: left for cell, left in self.left.items() if left != before[cell]}
        assert changed
        assert step.forced == {cell: min(left) for cell, left in changed.items() if len(left) == 1}
        assert step.ruled_out == {
            cell: before[cell] - left for cell, left in changed.items() if len(left) > 1
        }

    def check_line_step(self, step):
        name, reason, outcome = re.fullmatch(
            r"In (\w+ \d+), (.*?)\. So (.*)\.", self.read(step.explanation)
        ).groups()
        clue, allowed = self.look(name)
        assert step.line == self.lines[name][0]
        assert not step.chain
        assert [cell for cell in step.line.cells if cell in step.room] == list(step.room)
        assert step.evidence <= set(step.line.cells)
        assert set(step.runs) <= set(range(len(clue)))
        # The clue and the evidence alone bear out the reason, and force the conclusion.
        for known in allowed, list(map(self.forgetting(step).get, step.line.cells)):
            Reason(clue, known).check(reason)
            assert ways(clue, concluded(clue, known, outcome)) == ways(clue, known)
        return name, outcome

    def check_contradiction(self, step):
        name, cell, color = re.match(
            rf"Suppose that in (\w+ \d+), ({CELLS}) is (.*?)\.", self.read(step.explanation)
        ).groups()
        cell, color, real = (
            self.lines[name][0].cells[min(positions(cell))],
            color_of(color),
            self.left,
        )
        broken = re.search(r"(\w+ \d+) breaks", step.explanation)[1]
        assert (step.supposed, step.breaks) == ({cell: color}, self.lines[broken][0])
        from_evidence = self.forgetting(step)
        self.left = real | {cell: {color}}
        for each in step.chain:
            self.follow(each)
        assert not ways(*self.look(broken))
        self.left = from_evidence | {cell: {color}}
        for each in step.chain:
            self.narrow(f"{each.line.axis} {each.line.index + 1}")
        assert not all(self.left.values()) or not ways(*self.look(broken))
        self.left = real
        assert step.forced.keys() | step.ruled_out.keys() == {cell}
        assert step.ruled_out.get(cell) == {color} or real[cell] == {color, step.forced[cell]}

    def used(self, name):
        """Return the colours that the placements of a line give to each of its cells."""
        clue, allowed = self.look(name)
        used = [set() for _ in allowed]
        for way in ways(clue, allowed):
            painted = {at: run.color for cells, run in zip(way, clue, strict=True) for at in cells}
            for at, colors in enumerate(used):
                colors.add(painted.get(at, 0))
        return used

    def narrow(self, name):
        self.left.update(zip(self.lines[name][0].cells, self.used(name), strict=True))

    def has_line_step(self):
        return any(self.used(name) != self.look(name)[1] for name in self.lines)


def played(start, puzzle, marks, every):
    """Follow all the steps, see that they leave just the choices, and return their tactics."""
    player, taken = Player(puzzle, marks), list(start)
    for step in taken:
        player.follow(step)
    assert list(player.left.values()) == [set(colors) for colors in zip(*every, strict=True)]
    return Counter(each.tactic for step in taken for each in (step, *step.chain))


small_boards = topologies(lined=True, max_cells=19) | boards.weaves()


@given(st.integers(1, 2).flatmap(lambda n: puzzles(small_boards, colors=n, with_givens=True)))
@settings(max_examples=100)
def test_every_step_follows_and_every_sentence_is_true(puzzle):
    if every := brute_force(puzzle, colors=2):
        played(steps(puzzle), puzzle, puzzle.givens, every)
    else:
        with pytest.raises(InvalidPuzzleError, match="no solution"):
            list(steps(puzzle))


@pytest.mark.slow
def test_so_it_is_for_every_tactic_on_a_single_long_line():
    rng, used = Random(1), set()
    for _ in range(600):
        colors = rng.choice([[0, 1, 1], [0, 1], [0, 0, 0, 1], [0, 0, 1, 1, 1, 2]])
        filling = [rng.choice(colors) for _ in range(11)]
        marks = {at: color for at, color in enumerate(filling) if rng.random() < 0.2 + 0.2 * color}
        puzzle = Puzzle(boards.Woven(range(len(filling))), [runs_in(filling)], givens=marks)
        player, solve = Player(puzzle, marks), steps(puzzle)
        while player.has_line_step():
            player.follow(step := next(solve))
            used.add(step.tactic)
    assert used == set(LINE_TACTICS)


@pytest.mark.parametrize(
    ("board", "density", "colors", "seeds", "rarest"),
    [
        (Rectangle(width=7, height=7), 0.3, 1, 25, {Tactic.CONTRADICTION, Tactic.SEARCH}),
        (Rectangle(width=8, height=7), 0.45, 2, 12, {Tactic.CONTRADICTION}),
        (Hexagon(radius=4), 0.35, 1, 8, {Tactic.CONTRADICTION}),
        (Hexagon(radius=3), 0.5, 3, 5, {Tactic.OVERLAP}),
        (Rectangle(width=6, height=5), 0.6, 8, 3, {Tactic.FINISHED_LINE}),
    ],
)
def test_so_it_is_on_boards_that_need_the_rarer_tactics(board, density, colors, seeds, rarest):
    used = Counter()
    for seed in range(seeds):
        puzzle = noise(board, seed, density, colors)
        every = [tuple(solution.values()) for solution in solutions(puzzle)]
        used += played(steps(puzzle), puzzle, {}, every)
    assert rarest <= used.keys()


@given(puzzles(topologies(lined=True, max_cells=16), colors=2, with_givens=True), st.data())
def test_a_worksheet_is_corrected_by_few_marks_and_then_solved(puzzle, data):
    cells, every = list(puzzle.topology.cells()), brute_force(puzzle, colors=2)
    sheet = Worksheet.start(puzzle)
    colors = st.integers(0, len(puzzle.palette) - 1)
    for cell, color in data.draw(st.dictionaries(st.sampled_from(cells), colors)).items():
        sheet = sheet.mark([cell], color)
    marks = {cell: color for cell, color in sheet.items() if color is not None}

    def fitting(marks):
        return [one for one in every if all(one[cells.index(c)] == marks[c] for c in marks)]

    if not every:
        with pytest.raises(InvalidPuzzleError, match="no solution"):
            list(steps(sheet))
        return
    rest = steps(sheet)
    if not fitting(marks):
        first = next(rest)
        assert (first.tactic, first.forced) == (Tactic.CORRECTION, {})
        wrong = {cell: marks.pop(cell) for cell in first.ruled_out}
        assert first.ruled_out == {cell: {color} for cell, color in wrong.items()}
        assert not any(fitting(marks | {cell: color}) for cell, color in wrong.items())
        assert not wrong.keys().isdisjoint(first.line.cells)
        assert bool(first.evidence) == (first.line in sheet.broken())
        assert first.evidence or not sheet.broken()
        sheet = sheet.apply(first)
    if sheet.status is Status.WON:
        assert not list(rest)
    else:
        played(rest, puzzle, marks, fitting(marks))


def line_step(clue, marks):
    """Return the first step on a board of one line, whose marks are `#`, `x` or `_`."""
    puzzle = Puzzle(
        boards.Woven(range(len(marks))),
        [clue],
        givens={at: "x#".index(sign) for at, sign in enumerate(marks) if sign != "_"},
    )
    step = next(steps(puzzle))
    return step.tactic, step.explanation.removeprefix("In thread 1, ")


@pytest.mark.parametrize(
    ("clue", "marks", "tactic", "sentence"),
    [
        ([], "__", "empty_line", "the clue has no runs. So cells 1 and 2 are empty."),
        (
            [3],
            "x___",
            "full_line",
            "the 3 needs all the room that is left. So cells 2 to 4 are filled.",
        ),
        ([2], "_##__", "finished_line", "every run is there. So cells 1, 4 and 5 are empty."),
        (
            [1, 3],
            "______",
            "overlap",
            "the 3 can slide only within cells 3 to 6. So cells 4 and 5 are filled.",
        ),
        (
            [2, 2],
            "___##____",
            "cap",
            "the block on cells 4 and 5 is complete, as no run is longer. "
            "So cells 3 and 6 are empty.",
        ),
        (
            [1, 3],
            "_#________",
            "cap",
            "the block on cell 2 is complete, as a longer run cannot lie there: "
            "the 3 cannot start before cell 4. So cells 1 and 3 are empty.",
        ),
        (
            [1, 3, 1],
            "______x#_x______",
            "cap",
            "the block on cell 8 is complete, as a longer run cannot lie there: "
            "a run of 3 does not fit among the cells around it. So cell 9 is empty.",
        ),
        (
            [2, 2, 1],
            "__x_x_________",
            "small_gap",
            "the gap at cell 4 is only 1 long, and no run that short can get there: "
            "the 1 cannot start before cell 9. So cell 4 is empty.",
        ),
        (
            [3],
            "_#_____",
            "glue",
            "cell 2 can belong only to the 3, which can slide only within cells 1 to 4. "
            "So cell 3 is filled.",
        ),
        (
            [2],
            "_x____",
            "small_gap",
            "the gap at cell 1 is too small for any run. So cell 1 is empty.",
        ),
        (
            [2],
            "xx_#____",
            "out_of_reach",
            "cell 4 can belong only to the 2. Then the 2 cannot reach past cell 5. "
            "So cells 6 to 8 are empty.",
        ),
        (
            [5],
            "____#_#____",
            "join",
            "cells 5 and 7 can belong only to the 5. So cell 6 is filled.",
        ),
        (
            [2, 2],
            "___#_#___",
            "split",
            "joining the blocks beside cell 5 would make a block of 3, but no run is that long. "
            "So cell 5 is empty.",
        ),
    ],
)
def test_each_tactic_has_its_sentence(clue, marks, tactic, sentence):
    assert line_step(clue, marks) == (tactic, sentence)


def test_a_reason_is_data_and_its_evidence_is_only_what_it_needs():
    known = {0: 0, 1: 1, 2: 0, 3: 0, 5: 1, 11: 0}
    step = next(steps(Puzzle(boards.Woven(range(12)), [[1, 3]], givens=known)))
    assert (step.tactic, step.forced) == (Tactic.GLUE, {6: 1})
    assert (step.runs, step.room, step.anchors) == ((1,), (4, 5, 6, 7), (((5,), (1,)),))
    assert step.evidence == {1, 2, 3, 5}


def test_most_steps_read_less_than_is_known_and_the_sentences_have_few_shapes():
    shapes, fewer, count = set(), 0, 0
    for seed, level in enumerate([1, 2, 3, 3, 4, 5]):
        sheet = Worksheet.start(generate(Rectangle(width=12, height=12), seed=seed, level=level))
        for step in steps(sheet):
            if known := {
                at for at in (step.line.cells if step.line else ()) if sheet[at] is not None
            }:
                fewer, count = fewer + (step.evidence < known), count + 1
            shape = re.sub(rf"{CELLS}|{RUNS}|(row|column) \d+|\d+( steps?)?", "_", step.reason)
            shapes.update(re.sub("^In _, ", "", shape).rstrip(".").split(". Then "))
            sheet = sheet.apply(step)
    assert (fewer > count / 2, len(shapes) < 30) == (True, True)


def test_rivals_are_data():
    step = next(steps(Puzzle(boards.Woven(range(10)), [[1, 3]], givens={1: 1})))
    assert (step.tactic, step.runs, step.rivals) == (Tactic.CAP, (0,), ((1, 3, 9),))


@pytest.mark.parametrize(
    ("filled", "explanation"),
    [
        (
            [(1, 1), (1, 2), (2, 1)],
            "In row 2, the marks do not fit the clue. "
            "Take back cells 2 and 3 of row 2, and cell 2 of row 3.",
        ),
        (
            [(0, 2), (2, 2)],
            "In column 3, the marks do not fit the clue. Take back cell 3 of column 3.",
        ),
        (
            [(2, 2)],
            "In row 3, the marks fit the clue, but not the rest of the puzzle. "
            "Take back cell 3 of row 3.",
        ),
    ],
)
def test_a_correction_names_a_line_and_then_the_marks(filled, explanation):
    sheet = Worksheet.start(Puzzle.from_picture(Picture.from_rows(["###", "#..", "#.."])))
    assert next(steps(sheet.mark(filled))).explanation == explanation


FLAG = Puzzle.from_picture(Picture.from_rows(["1122"], palette=["#ffffff", "#ff0000", "#0000ff"]))


@pytest.mark.parametrize(
    ("color_names", "conclusion"),
    [
        (None, "So cells 1 and 2 are red, and cells 3 and 4 are blue."),
        ({2: "navy"}, "So cells 1 and 2 are red, and cells 3 and 4 are navy."),
        ({1: "blue", 2: "red"}, "So cells 1 and 2 are blue, and cells 3 and 4 are red."),
    ],
)
def test_colours_have_names(color_names, conclusion):
    step = next(steps(FLAG, color_names=color_names))
    assert step.explanation.endswith(conclusion)
    assert step == hint(FLAG, color_names=color_names)


@pytest.mark.parametrize("function", [steps, hint])
@pytest.mark.parametrize(
    ("color_names", "error", "message"),
    [
        ({0: "white"}, ValueError, "a key of color_names must be an integer from 1 to 2, not 0"),
        ({3: "green"}, ValueError, "from 1 to 2, not 3"),
        ({"#ff0000": "red"}, ValueError, "from 1 to 2, not '#ff0000'"),
        ({1: " "}, ValueError, r"color_names\[1\] is blank"),
        ({1: "Blue"}, ValueError, "colours 1 and 2 would both be called 'blue'"),
        ({2: "empty"}, ValueError, "colours 0 and 2 would both be called 'empty'"),
        ({1: 5}, TypeError, r"color_names\[1\] must be a str"),
        (["red", "blue"], TypeError, "color_names must be a Mapping"),
    ],
)
def test_bad_colour_names_are_refused_at_once(function, color_names, error, message):
    with pytest.raises(error, match=message):
        function(FLAG, color_names=color_names)


def test_a_game_never_runs_dry_and_is_never_charged():
    puzzle = generate(Rectangle(width=8, height=8), seed=1, technique="lookahead")
    game = Nonogram.start(puzzle)
    while game.status is Status.PLAYING:
        game = game.apply(next(steps(game.view)))
    assert game.mistakes == 0


def test_the_first_step_needs_no_search():
    puzzle = random_puzzle(70, seed=1)  # far too hard to solve
    sheet = Worksheet.start(
        Puzzle.from_picture(Picture.from_rows([[0] * 70, *puzzle.goal.to_rows()]))
    )
    assert next(steps(sheet)).tactic is Tactic.EMPTY_LINE


def test_the_timeout_counts_the_work_and_not_the_waiting(ticking_clock):
    puzzle = random_puzzle(20, seed=1, density=0.7)
    patient = steps(puzzle, timeout=200)
    for _ in islice(patient, 5):
        for _ in range(100):
            ticking_clock()
    with pytest.raises(BudgetExceededError):
        list(patient)


def test_bad_arguments_are_refused_at_once():
    puzzle = random_puzzle(3, seed=1)
    with pytest.raises(TypeError, match=r"not a nonogram\.Picture"):
        steps(puzzle.goal)
    with pytest.raises(ValueError, match="timeout"):
        steps(puzzle, timeout=-1)
