"""Clauses as text, in clingo's intermediate format, which loads five times faster than a call each.

Atom n stands for "variable n is false". So a clause, just as it is written, lists what must not
all hold: it is the body of a rule without a head.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain

from cluegrid._kernel import twinned
from cluegrid.nonogram._solve.sat.encoding import Clause


@twinned
def rules(clauses: Sequence[Clause]) -> str:
    # Formatting them all at once, and as bytes, is the quickest way.
    blanks = b"".join(map(_rule, map(len, clauses)))
    return (blanks % tuple(chain.from_iterable(clauses))).decode()


def program(variables: int, parts: Iterable[str]) -> str:
    """Put rules together, after one that leaves every atom free to choose."""
    atoms = " ".join(map(str, range(1, variables + 1)))
    return "".join(["asp 1 0 0\n", f"1 1 {variables} {atoms} 0 0\n", *parts, "0\n"])


@cache
def _rule(literals: int) -> bytes:
    return b"1 0 0 0 %d" % literals + b" %d" * literals + b"\n"
