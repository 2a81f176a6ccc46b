import subprocess
import sys
from itertools import cycle

import pytest
from hypothesis import given

from cluegrid import Masked, Rectangle
from cluegrid.strategies import topologies
from cluegrid.testing import check_topology
from tests.boards import Ring, Woven, changed, weaves


@given(topologies() | weaves())
def test_a_lawful_topology_passes(topology):
    assert check_topology(topology) is None


def test_a_part_of_a_board_without_outlines_needs_none():
    assert check_topology(Masked(Ring(4), [0, 1])) is None


class Downhill(Rectangle):
    def neighbors(self, cell):
        return [other for other in super().neighbors(cell) if other > cell]


CELLS, NEIGHBORS, LINES, OUTLINES = "keep their order", "mutual", "one Line", "three corners"
APART = "no two outlines overlap"


def squares(*places):
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    outlines = [[(x + right, y + down) for right, down in corners] for x, y in places]
    return changed(Ring(len(places)), outline=outlines.__getitem__)


@pytest.mark.parametrize(
    ("topology", "law", "evidence"),
    [
        (Ring(0), CELLS, "a board needs at least one cell"),
        (changed(Ring(3), cells=lambda: [0, 1, 1]), CELLS, "lists the cell 1 twice"),
        (changed(Ring(3), cells=lambda: {0, 1, 2}), CELLS, "cells() returns a set"),
        (changed(Ring(3), cells=lambda: [[0]]), CELLS, "the cell [0] is not hashable"),
        (changed(Ring(3), cells=cycle(["ab", "ba"]).__next__), CELLS, "[0] is 'a', and the next"),
        (Ring(1), NEIGHBORS, "0 touches 0 twice"),
        (changed(Ring(3), neighbors=lambda cell: [cell]), NEIGHBORS, "0 touches itself"),
        (changed(Ring(3), neighbors=lambda cell: [7]), NEIGHBORS, "7, which is not a cell"),
        (changed(Ring(3), neighbors=lambda cell: iter([])), NEIGHBORS, "neighbors(0) returns a"),
        (changed(Ring(3), neighbors={0: []}.__getitem__), NEIGHBORS, "KeyError: 1"),
        (Downhill(width=2, height=1), NEIGHBORS, "(0, 0) touches (0, 1), which does not"),
        (Woven("aba"), LINES, "thread 1 holds 'a' twice"),
        (changed(Woven("ab"), cells=lambda: "abc"), LINES, "'c' is on no line"),
        (changed(Ring(3), lines=lambda: [(0, 1, 2)]), LINES, "must be a Line, not a tuple"),
        (changed(Ring(3), outline=lambda cell: [(0, 0), (1, 1)]), OUTLINES, "the outline of 0"),
        (squares((0, 0), (1, 0), (0, 0)), APART, "0 and 2 are drawn in the same place"),
        (squares((0, 0), (1, 0), (1.5, 0)), APART, "1 and 2"),
        (squares((0, 0), (0.8, 0.8), (5, 0)), APART, "0 and 1"),
        (changed(Woven("aba"), neighbors=lambda cell: [cell]), NEIGHBORS, "'a' touches itself"),
    ],
)
def test_the_first_broken_law_is_named_with_its_cells(topology, law, evidence):
    with pytest.raises(AssertionError) as caught:
        check_topology(topology)
    shown, stated = str(caught.value).split("\nThe law: ")
    assert evidence in shown
    assert law in stated


@pytest.mark.parametrize("stranger", [(9, 9), Rectangle, topologies()], ids=type)
def test_anything_else_is_a_type_error(stranger):
    with pytest.raises(TypeError, match="topology"):
        check_topology(stranger)


def test_it_needs_neither_hypothesis_nor_assert():
    program = """
import sys, types
sys.modules["hypothesis"] = None
from cluegrid.testing import check_topology
check_topology(types.SimpleNamespace(cells=lambda: [0], neighbors=lambda cell: [0]))
"""
    done = subprocess.run([sys.executable, "-O", "-c", program], capture_output=True, text=True)
    assert "AssertionError: 0 touches itself" in done.stderr
