"""Where things lie in a drawing: the outlines of a board's cells, and a puzzle's clues beside them.

Lengths are measured in cells. A `Plan` holds a topology's outlines at that scale, and a `Geometry`
adds a strip for each clue. Nothing here knows a colour or a file format.
"""
