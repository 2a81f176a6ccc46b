"""The ways in which a player decides cells.

`one_line` has the tactics that look at a single clue. Each works on a `reading` of its line, and
some must rule out `rivals`. `ranks` puts them in order. `contradiction` is the tactic for when no
single line helps. A `trail` finds the few lines that a conclusion needs, among the many that were
solved on the way.
"""
