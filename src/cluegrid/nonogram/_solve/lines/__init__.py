"""Line logic: all that follows from one clue at a time.

A *placement* is one way to lay a clue's runs in its line. A colour that no placement gives to a
cell is ruled out. The lines that cross that cell may then rule out more, and so on until nothing
changes. The literature calls the first step *line solving*, and the loop *constraint propagation*.
A cell is *open* while it may still have more than one colour, and *decided* once one is left.

- `bits` treats an int as a set of positions in a line.
- `line` solves one line, and `placements` lists a line's placements.
- `frame` holds what stays fixed during a solve: the clues, and where the lines cross.
- `propagator` holds the colours that each cell may still have, and runs the loop.
- `grid` adds convenient methods to the propagator. The other folders use a `Grid`.
- `probing` tries a colour in a cell, to see whether line logic contradicts it.
"""
