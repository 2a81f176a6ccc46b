"""The SAT search: the cells that line logic left open, as a satisfiability problem.

A SAT solver gives true or false to numbered *variables*. A *literal* is a variable's number, or
minus that number for the variable's negation. A *clause* lists literals of which at least one must
be true, and a *model* is a set of values that satisfies every clause.

- `encoding` turns a propagated grid into clauses, and each model back into a solution.
- `aspif` writes clauses as text for the solver, which is clingo.
- `clingo` runs the solver, on the thread that `worker` provides.
- `search` joins these parts, and decides when the solver follows the guesses of belief propagation.
"""
