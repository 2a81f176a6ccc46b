"""The simplest certain move, with its reason.

Counting says which cells are certain. `tactics` finds the fewest numbers that prove one of them,
and `wording` puts that into a sentence.
"""
