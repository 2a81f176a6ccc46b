"""Solving a puzzle, and proving how many solutions it has.

`solver` applies line logic, hands what is left to a search, and checks each solution against the
clues. `portfolio` runs the probing search of `branching`, then `diving`, and then SAT. `questions`
asks one puzzle many things, and `enumeration` is the plain backtracking search.
"""
