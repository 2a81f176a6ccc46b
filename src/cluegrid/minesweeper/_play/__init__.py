"""Minesweeper in play: its snapshots and its moves.

A *layout* says where the mines lie. A `Minefield` holds a layout, and its `View` does not. The
reasoning is all in `_solve`, which knows only views. `queries` is its public front, and lives here
so that a caller may pass a `Minefield` too.
"""
