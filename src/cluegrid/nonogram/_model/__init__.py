"""The values of a nonogram: clues, pictures, puzzles, verdicts, steps and what a player sees.

A *run* is a stretch of cells in one colour, and a *clue* lists the runs of one *line*. A *picture*
gives every cell a colour, with 0 for empty. A picture solves a *puzzle* if each of its lines has
the puzzle's clue. All these values are immutable, and no module here runs a solver.
"""
