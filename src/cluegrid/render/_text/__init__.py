"""Drawings made of characters. A *sign* is the short text that stands for one cell.

`grid` arranges signs in the shape of a board. `nonogram` adds a puzzle's clues, and `review` writes
out what a review found. `draw` has the public functions, which choose among these.
"""
