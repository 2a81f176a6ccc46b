"""A nonogram in play.

A `Nonogram` accepts any mark that some solution agrees with. Its `Judge` finds that out.
"""
