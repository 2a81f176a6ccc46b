"""Solving a puzzle, and proving how many solutions it has.

`solver` applies line logic, picks a search for what is left, and checks each solution against the
clues. `enumeration` is the plain backtracking search.
"""
