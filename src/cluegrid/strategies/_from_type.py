"""What `st.from_type` draws for each of cluegrid's types."""

from collections.abc import Hashable
from operator import attrgetter
from typing import Any, TypeVar, get_args, get_origin

from hypothesis import strategies as st
from hypothesis.errors import ResolutionFailed

from cluegrid import minesweeper, nonogram
from cluegrid.strategies._minesweeper import minefields, views
from cluegrid.strategies._nonogram_games import nonograms, worksheets
from cluegrid.strategies._puzzles import pictures, puzzles
from cluegrid.strategies._topologies import LINED, REGULAR, built_ins, masks
from cluegrid.topology import DrawableTopology, Graph, LinedTopology, Masked, Topology

_COLORS = 3


def from_type(wanted: Any) -> st.SearchStrategy[Any]:
    kind, (cell, *_) = get_origin(wanted) or wanted, get_args(wanted) or (Any,)
    is_open = cell in (Any, Hashable, object) or isinstance(cell, TypeVar)
    allows_pairs = is_open or (get_origin(cell) is tuple and get_args(cell) == (int, int))
    # A cell must equal itself, which NaN does not.
    names = None if is_open else st.from_type(cell).filter(lambda name: name == name)
    boards = built_ins([*REGULAR, Masked, Graph] if allows_pairs else [Graph], names=names)
    strategies: dict[type, st.SearchStrategy[Any]] = {
        Topology: boards,
        Graph: built_ins([Graph], names=names),
        Masked: masks(boards),
        minesweeper.Minefield: minefields(boards),
        minesweeper.View: views(boards),
    }
    if allows_pairs:  # as every built-in shape with lines or outlines has
        strategies |= {topology: built_ins([topology]) for topology in REGULAR}
        strategies |= {
            LinedTopology: built_ins(LINED),
            DrawableTopology: built_ins([*REGULAR, Masked]),
            nonogram.Picture: pictures(colors=_COLORS),
            nonogram.Puzzle: puzzles(colors=_COLORS, with_givens=True),
            nonogram.Nonogram: nonograms(colors=_COLORS),
            nonogram.View: nonograms(colors=_COLORS).map(attrgetter("view")),
            nonogram.Worksheet: worksheets(colors=_COLORS),
        }
    if kind not in strategies:
        raise ResolutionFailed(
            f"no built-in topology suits {wanted}: pass your own to one of cluegrid.strategies"
        )
    return strategies[kind]
