"""The values of minesweeper: its rules, what a player sees, and the steps of a solve.

None of these values knows where the mines are.
"""
