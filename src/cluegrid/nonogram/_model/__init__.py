"""The values of a nonogram: clues, pictures, puzzles, verdicts, steps and what a player sees.

A *run* is a stretch of cells in one colour, and a *clue* lists the runs of one *line*. A *picture*
gives every cell a colour, with 0 for empty, and solves a *puzzle* if it has the puzzle's clues.
All of them are immutable, and nothing here solves anything.
"""
