"""What `st.from_type` draws for each of cluegrid's types."""

from collections.abc import Hashable
from typing import Any, TypeVar, get_args, get_origin

from hypothesis import strategies as st
from hypothesis.errors import ResolutionFailed

from cluegrid import minesweeper, nonogram
from cluegrid.strategies._minesweeper import minefields, views
from cluegrid.strategies._nonogram_games import nonograms, worksheets
from cluegrid.strategies._puzzles import pictures, puzzles
from cluegrid.strategies._topologies import LINED_SHAPES, REGULAR_SHAPES, built_ins, masks
from cluegrid.topology import DrawableTopology, Graph, LinedTopology, Masked, Topology

_COLORS = 3


def from_type(wanted: Any) -> st.SearchStrategy[Any]:
    """Return the strategy for a type such as `Puzzle` or `Minefield[str]`.

    Raise `ResolutionFailed` if no built-in topology has cells of the wanted type.
    """
    wanted_class = get_origin(wanted) or wanted
    type_arguments = get_args(wanted)
    cell_type = type_arguments[0] if type_arguments else Any
    allows_any_cell = cell_type in (Any, Hashable, object) or isinstance(cell_type, TypeVar)
    is_pair = get_origin(cell_type) is tuple and get_args(cell_type) == (int, int)
    allows_pairs = allows_any_cell or is_pair

    graph_cells = None
    if not allows_any_cell:
        # A cell must equal itself, which NaN does not.
        graph_cells = st.from_type(cell_type).filter(lambda cell: cell == cell)
    # The cells of every built-in shape but `Graph` are pairs.
    shapes = [*REGULAR_SHAPES, Masked, Graph] if allows_pairs else [Graph]
    boards = built_ins(shapes, graph_cells=graph_cells)
    strategies: dict[type, st.SearchStrategy[Any]] = {
        Topology: boards,
        Graph: built_ins([Graph], graph_cells=graph_cells),
        Masked: masks(boards),
        minesweeper.Minefield: minefields(boards),
        minesweeper.View: views(boards),
    }
    if allows_pairs:
        strategies |= _strategies_on_pairs()
    if wanted_class not in strategies:
        raise ResolutionFailed(
            f"no built-in topology suits {wanted}: pass your own to one of cluegrid.strategies"
        )
    return strategies[wanted_class]


def _strategies_on_pairs() -> dict[type, st.SearchStrategy[Any]]:
    """Return a strategy for each type that no `Graph` can serve, whose cells are thus pairs."""
    return {
        **{shape: built_ins([shape]) for shape in REGULAR_SHAPES},
        LinedTopology: built_ins(LINED_SHAPES),
        DrawableTopology: built_ins([*REGULAR_SHAPES, Masked]),
        nonogram.Picture: pictures(colors=_COLORS),
        nonogram.Puzzle: puzzles(colors=_COLORS, with_givens=True),
        nonogram.Nonogram: nonograms(colors=_COLORS),
        nonogram.View: nonograms(colors=_COLORS).map(lambda game: game.view),
        nonogram.Worksheet: worksheets(colors=_COLORS),
    }
