"""Belief propagation: a guess at each open cell, for the SAT search to try first.

This is the sum-product algorithm on a factor graph whose variables are the cells and whose factors
are the lines. A propagated grid goes in, and a likeliest colour with a confidence comes out. A
guess only orders the search, so a wrong one costs time and never changes a verdict.

`propagation` runs the rounds, `messages` passes them, and `marginals` does the sums for one line.
All work in *log-odds*: the logarithm of the odds that a cell has a colour rather than none.
"""
