"""Belief propagation: a guess at each open cell's colour, for a search to try first.

Each line works out how likely each colour is in each of its cells, given what the crossing lines
believe, and passes the result on to them. This is the sum-product algorithm, on a factor graph
whose variables are the cells and whose factors are the lines. It takes a propagated grid, and gives
each open cell a likeliest colour and a confidence. A guess only orders a search, so a wrong guess
costs time and never changes a verdict.

- `marginals` computes the chances of the cells of one line.
- `messages` passes the results between the lines and the cells.
- `propagation` repeats that for many rounds, and steers the beliefs toward a single solution.

All three work in *log-odds*: the logarithm of a cell's chance of having a colour, divided by its
chance of being empty.
"""
