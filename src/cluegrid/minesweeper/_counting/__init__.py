"""Counting the layouts that explain a view, which gives the exact odds of each cell.

Each number is a *constraint*: so many mines lie among these hidden cells. `position` decides what
single constraints can, and splits the rest into *regions* that share no cell. `sweep` counts a
region's layouts by dynamic programming over its `boxes`, and `odds` weighs the regions against each
other by the mine total. `pairs` has the one rule that needs two constraints and no counting.
"""
