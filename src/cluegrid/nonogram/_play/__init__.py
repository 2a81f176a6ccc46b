"""A nonogram in play.

A `Nonogram` accepts any mark that some solution agrees with. Its `Judge` finds that out.
A `Worksheet` accepts every mark, and checks only what a player could: each line against its clue.
"""
