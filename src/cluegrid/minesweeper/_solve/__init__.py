"""Counting the layouts that explain a view, which gives the exact odds and the best move.

Each number is a *constraint*: so many mines lie among these hidden cells. `position` decides what
single constraints can, and splits the rest into *regions* that share no cell. `sweep` counts a
region's layouts by dynamic programming, and `odds` weighs the regions against each other by the
mine total. When no cell is safe, `best_move` guesses, by `endgame` search or by `lookahead`.
"""
