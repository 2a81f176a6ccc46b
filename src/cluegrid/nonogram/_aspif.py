"""Clauses as text, in clingo's intermediate format.

Atom n stands for "variable n is false". So a clause, just as it is written, lists what must not
all hold: it is the body of a rule without a head.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain

from cluegrid.nonogram._encoding import Clause


def rules(clauses: Sequence[Clause]) -> str:
    # One formatting for them all takes a third of the time of one for each.
    return "".join(map(_rule, map(len, clauses))) % tuple(chain.from_iterable(clauses))


def program(variables: int, parts: Iterable[str]) -> str:
    """Put rules together, after one that leaves every atom free to choose."""
    atoms = " ".join(map(str, range(1, variables + 1)))
    return "".join(["asp 1 0 0\n", f"1 1 {variables} {atoms} 0 0\n", *parts, "0\n"])


@cache
def _rule(literals: int) -> str:
    return f"1 0 0 0 {literals}{' %d' * literals}\n"
