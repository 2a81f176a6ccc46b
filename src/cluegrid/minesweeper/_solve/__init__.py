"""Counting the layouts that explain a view, which gives the exact odds and the best move.

Each number is a *constraint*: a given count of mines lies among some hidden cells. `position`
decides the cells that single constraints can decide, and splits the other constraints into
*regions* that share no cell. `sweep` counts a region's layouts by dynamic programming, and `odds`
weighs the regions against each other by the mine total. When no cell is safe, `best_move` guesses,
by `endgame` search or by `lookahead`.

Throughout this package, a cell is its index on the board.
"""
