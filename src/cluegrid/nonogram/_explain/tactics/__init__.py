"""The ways in which a player decides cells.

`one_line` has the tactics that look at a single clue, each of which works on a `reading` of its
line. `contradiction` is for when none of them helps.
"""
