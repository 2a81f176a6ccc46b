"""Hypothesis strategies for boards, puzzles and games. They need the `hypothesis` extra.

The `repr` of a puzzle or a game gives nothing away. So when a test fails, each strategy adds its
value to Hypothesis's report as code that rebuilds the value.
"""

from cluegrid._core.checks import needing

with needing("hypothesis", "property testing"):
    from cluegrid.strategies._minesweeper import minefields, views
    from cluegrid.strategies._nonogram_games import nonograms, worksheets
    from cluegrid.strategies._puzzles import pictures, puzzles
    from cluegrid.strategies._topologies import topologies

__all__ = ["minefields", "nonograms", "pictures", "puzzles", "topologies", "views", "worksheets"]
