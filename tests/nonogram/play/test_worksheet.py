import pickle

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from cluegrid import (
    Hexagon,
    IllegalMoveError,
    InvalidPuzzleError,
    Nonogram,
    Picture,
    Puzzle,
    Status,
    UnknownCellError,
    render,
)
from cluegrid.nonogram import Worksheet
from tests import boards
from tests.nonogram.oracles import fillings, runs_in

PALETTE = ["#ffffff", "#000000", "#ff0000"]


def sheet_of(*rows, **options):
    return Worksheet.start(Puzzle.from_picture(Picture.from_rows(rows), **options))


def places_of_runs(filling):
    runs = []
    for position, color in enumerate(filling):
        if color and position and filling[position - 1] == color:
            runs[-1] += (position,)
        elif color:
            runs.append((position,))
    return runs


class AgainstADict(RuleBasedStateMachine):
    @initialize(
        board=boards.rectangles(4) | st.just(Hexagon(radius=1)) | boards.weaves(4), data=st.data()
    )
    def start(self, board, data):
        self.cells = st.lists(st.sampled_from(list(board.cells())), max_size=4)
        paint = {cell: data.draw(st.integers(0, 2)) for cell in board.cells()}
        self.goal = Picture.from_cells(board, paint, palette=PALETTE)
        self.givens = {cell: paint[cell] for cell in data.draw(self.cells)[:2]}
        puzzle = Puzzle.from_picture(self.goal, givens=self.givens)
        self.lines = list(zip(board.lines(), puzzle.clues, strict=True))
        self.sheet = Worksheet.start(puzzle)
        self.marks = dict.fromkeys(board.cells()) | self.givens

    def follow(self, sheet, changes):
        marks = self.marks | changes | self.givens
        assert sheet.changes_since(self.sheet) == dict(marks.items() - self.marks.items())
        assert (sheet == self.sheet) == (marks == self.marks)
        assert dict(self.sheet) == self.marks
        self.sheet, self.marks = sheet, marks

    @rule(data=st.data(), color=st.integers(0, 2))
    def mark(self, data, color):
        cells = data.draw(self.cells)
        self.follow(self.sheet.mark(iter(cells), color), dict.fromkeys(cells, color))

    @rule(data=st.data())
    def erase(self, data):
        cells = data.draw(self.cells)
        self.follow(self.sheet.erase(cells), dict.fromkeys(cells))

    @rule(color=st.integers(0, 2))
    def copy_from_the_goal(self, color):
        cells = [cell for cell in self.goal if self.goal[cell] == color]
        self.follow(self.sheet.mark(cells, color), dict.fromkeys(cells, color))

    @invariant()
    def agrees(self):
        broken, won = [], True
        for line, clue in self.lines:
            marks = [self.marks[cell] for cell in line.cells]
            won &= runs_in(mark or 0 for mark in marks) == clue
            ways = [
                places_of_runs(filling)
                for filling in fillings(clue, len(marks), 2)
                if all(mark in (None, color) for mark, color in zip(marks, filling, strict=True))
            ]
            broken += [line] * (not ways)
            places = [{way[run] for way in ways} for run in range(len(clue))]
            assert self.sheet.finished(line) == tuple(
                len(each) == 1 and all(marks[position] for position in min(each)) for each in places
            )
        assert list(self.sheet.broken()) == broken
        assert self.sheet.status is (Status.WON if won else Status.PLAYING)


TestAgainstADict = AgainstADict.TestCase
TestAgainstADict.settings = settings(max_examples=50, stateful_step_count=12)


def test_any_solution_wins_and_a_stray_mark_takes_the_win_back():
    sheet = sheet_of("#.", ".#").mark([(0, 1), (1, 0)])
    assert sheet.status is Status.WON
    assert sheet.mark([(0, 0)]).status is Status.PLAYING


def test_it_holds_no_answer():
    one, other = sheet_of("#.", ".#"), sheet_of(".#", "#.")
    assert one.puzzle.goal is None
    assert pickle.dumps(one) == pickle.dumps(other)
    assert pickle.loads(pickle.dumps(one.mark([(0, 0)]))) in {other.mark([(0, 0)])}


def test_bad_moves_are_named():
    sheet = sheet_of("#.")
    with pytest.raises(IllegalMoveError, match="no colour 2"):
        sheet.mark([(0, 0)], 2)
    with pytest.raises(UnknownCellError, match=r"\(1, 0\)"):
        sheet.erase([(0, 0), (1, 0)])
    with pytest.raises(InvalidPuzzleError, match="not a line"):
        sheet.finished(3)
    with pytest.raises(TypeError, match=r"must be a nonogram\.Puzzle"):
        Worksheet.start(Picture.from_rows(["#"]))


def test_text_notes_finished_runs_and_broken_lines():
    sheet = sheet_of("#.#", "##.").mark([(0, 0), (1, 2)]).mark([(0, 1), (1, 1)], 0)
    assert str(sheet).splitlines() == [
        "      2  1! 1*",
        "1* 1  #  .  _  | 1",
        "   2! _  .  #  | 2",
        "      -  -  -",
        "      1  2  3",
    ]


def test_shapes_repaint_only_what_changed():
    before = sheet_of("##.", ".#.", "...")
    layout, after = render.Layout(before.puzzle), before.mark([(2, 2)])

    def fills(shapes):
        return {tuple(each.points): each.fill for each in shapes if hasattr(each, "fill")}

    blank, patch = (
        fills(render.shapes(layout, before)),
        fills(render.shapes(layout, after, since=before)),
    )
    assert patch.keys() == {layout.outline((2, 2)), layout.clue_outline(2), layout.clue_outline(5)}
    assert all(patch[outline] != blank[outline] for outline in patch)
    assert blank | patch == fills(render.shapes(layout, after))
    assert "Solved" in render.svg(before.mark([(0, 0), (0, 1), (1, 1)]))
    with pytest.raises(TypeError, match=r"must be a nonogram\.Worksheet"):
        list(render.shapes(layout, after, since=Nonogram.start(before.puzzle)))
