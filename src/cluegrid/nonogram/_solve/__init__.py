"""Solving a puzzle, and proving how many solutions it has.

`solver` applies the logic of single `lines`, hands what is left to a search, and checks each
solution against the clues. `portfolio` runs the searches of `branching`, and then `sat`, which
`beliefs` guide. `incremental` asks one puzzle many things, and `enumeration` is plain backtracking.
"""
