"""Line logic: all that follows from one clue at a time.

A *placement* is one way to lay a clue's runs in its line. A colour that no placement gives to a
cell is ruled out, which tells the crossing lines something new, and so on until nothing changes.
The literature calls the first step *line solving*, and the loop *constraint propagation*.

`line` solves one line, on the bit sets of `bits`. A `Frame` is a puzzle in flat arrays, with its
`Crossings`. A `Propagator` holds the colours that each cell may still have while its lines are
worked, and the other folders use it as a `Grid`. `probing` looks one supposition ahead.
"""
