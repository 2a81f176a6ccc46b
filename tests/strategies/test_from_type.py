import subprocess
import sys
from collections.abc import Collection, Hashable, Mapping
from typing import Any, get_origin

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import ResolutionFailed

from cluegrid import Graph, Masked, Minefield, Puzzle, Topology, minesweeper, nonogram, topology

REGULAR = (topology.Rectangle, topology.Hexagon, topology.Honeycomb, topology.Torus)
GENERIC = (
    *(Topology, topology.LinedTopology, topology.DrawableTopology, Masked, Graph),
    *(Minefield, minesweeper.View),
    *(nonogram.Picture, Puzzle, nonogram.Nonogram, nonogram.View, nonogram.Worksheet),
)
TYPES = REGULAR + GENERIC


def cells_of(value):
    value = getattr(value, "view", value)
    return getattr(value, "topology", value).cells()


@pytest.mark.parametrize("wanted", [*TYPES, Minefield[Any], Puzzle[Hashable]], ids=str)
@settings(max_examples=15)
@given(data=st.data())
def test_each_type_is_drawn(wanted, data):
    assert isinstance(data.draw(st.from_type(wanted)), get_origin(wanted) or wanted)


@pytest.mark.parametrize("kind", GENERIC)
@settings(max_examples=15)
@given(data=st.data())
def test_pairs_are_pairs(kind, data):
    value = data.draw(st.from_type(kind[tuple[int, int]]))
    assert isinstance(value, kind)
    assert {tuple(map(type, cell)) for cell in cells_of(value)} == {(int, int)}


@pytest.mark.parametrize("kind", [Topology, Graph, Masked, Minefield, minesweeper.View])
@settings(max_examples=15)
@given(st.sampled_from([str, float]), st.data())
def test_any_other_cell_is_on_a_graph(kind, cell, data):
    assert set(map(type, cells_of(data.draw(st.from_type(kind[cell]))))) == {cell}


def test_no_built_in_board_holds_a_puzzle_of_strings():
    with pytest.raises(ResolutionFailed, match="pass your own"):
        find(st.from_type(Puzzle[str]), bool)


@pytest.mark.parametrize("wanted", [Mapping, Mapping[int, int], Collection, Hashable], ids=str)
@given(data=st.data())
def test_a_base_class_gets_none_of_ours(wanted, data):
    assert not isinstance(data.draw(st.from_type(wanted)), TYPES)


def run(program, folder):
    command = [sys.executable, "-W", "error", "-c", program]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder)


@pytest.mark.parametrize(
    "imports", ["hypothesis, cluegrid", "cluegrid, hypothesis", "cluegrid.strategies, hypothesis"]
)
def test_the_order_of_imports_does_not_matter(imports, tmp_path):
    program = f"""
import {imports}
print(hypothesis.find(hypothesis.strategies.from_type(cluegrid.Puzzle), lambda _: True).clues)
"""
    done = run(program, tmp_path)
    assert done.stdout == "((), ())\n", done.stderr


@pytest.mark.parametrize(
    ("one", "other"), [("hypothesis", "cluegrid"), ("cluegrid.testing", "hypothesis")]
)
def test_neither_imports_the_other(one, other, tmp_path):
    done = run(f"import sys, {one}; print({other!r} in sys.modules)", tmp_path)
    assert done.stdout == "False\n", done.stderr


@pytest.mark.parametrize(
    "use", ["import cluegrid.strategies", "from cluegrid import testing; testing.check_solver(id)"]
)
def test_a_missing_extra_says_what_to_install(use, tmp_path):
    done = run(f"import sys; sys.modules['hypothesis'] = None; {use}", tmp_path)
    assert done.stderr.endswith("needs the hypothesis extra: pip install hypothesis\n")
