"""Hypothesis strategies for boards, puzzles and games. This needs the `hypothesis` extra."""

from cluegrid._core.checks import needing

with needing("hypothesis", "property testing"):
    from cluegrid.strategies._minesweeper import minefields, views
    from cluegrid.strategies._nonogram_games import nonograms, worksheets
    from cluegrid.strategies._puzzles import pictures, puzzles
    from cluegrid.strategies._topologies import topologies

__all__ = ["minefields", "nonograms", "pictures", "puzzles", "topologies", "views", "worksheets"]
