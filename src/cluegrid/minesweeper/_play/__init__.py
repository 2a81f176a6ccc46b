"""Minesweeper in play: its snapshots and its moves.

A *layout* says where the mines lie. A `Minefield` holds one, and its `View` does not. Nothing here
reasons about a position.
"""
