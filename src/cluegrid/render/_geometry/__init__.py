"""Where things lie, in cells: a board's outlines, and a puzzle's clues beside them.

A `Plan` scales a topology's outlines, and a `Geometry` adds a strip for each clue. Nothing here
knows a colour or a file format.
"""
