"""Solving a puzzle, and proving how many solutions it has.

`solver` applies line logic, hands what is left to a search, and checks each solution against the
clues. `portfolio` runs the probing search of `branching`, and then SAT. `enumeration` is the plain
backtracking search.
"""
