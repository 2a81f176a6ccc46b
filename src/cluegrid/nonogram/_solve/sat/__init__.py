"""The search of last resort: what line logic left open, as a satisfiability problem.

A propagated grid goes in and its solutions come out. `encoding` writes the clauses, `aspif` spells
them for clingo, `clingo` runs that solver on a `worker` thread, and `search` decides when to
follow the guesses of belief propagation.
"""
