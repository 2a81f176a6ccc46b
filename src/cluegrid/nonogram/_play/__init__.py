"""A nonogram in play.

A `Nonogram` accepts any mark that some solution agrees with, and its `Judge` looks for such a
solution. A `Worksheet` accepts every mark, and checks only what a player could check: each line
against its clue.
"""
