"""Making puzzles that have exactly one solution.

Both `generate` and `repair` are local searches. They solve a picture's clues by line logic, change
a cell where that stalls, and try again. A `Sketch` is the picture that they change.
"""
