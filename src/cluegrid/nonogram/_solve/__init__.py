"""Solving a puzzle, and proving how many solutions it has.

Read the parts in this order:

- `lines` holds line logic, which decides cells from one clue at a time, and the `Grid` on which
  every search works.
- `solver` has the public functions. They apply line logic, hand the cells that are still open to a
  search, and check each solution against the clues.
- `enumeration`, `branching` and `sat` are the searches: plain backtracking, backtracking that
  probes, and a SAT solver.
- `beliefs` guesses the picture, so that `branching` and `sat` can try the likeliest colours first.
- `last_resort` chooses the search that has no budget: `sat`, or without clingo `branching`.
- `portfolio` runs the searches in the order of their cost.
- `incremental` answers many questions about one puzzle.
"""
