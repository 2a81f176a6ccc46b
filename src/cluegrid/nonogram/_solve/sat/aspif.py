"""Clauses as text, in clingo's intermediate format, *aspif*.

clingo loads this text five times faster than it takes a call for each clause.

clingo has no clauses, but *rules* over numbered *atoms*. A rule without a head forbids that all the
literals of its body hold. Here atom n stands for "variable n is false", and so a clause, just as it
is written, is the body of such a rule.

A rule is a line of numbers: 1 for a rule, the head's type, the number of atoms in the head, those
atoms, the body's type, the number of literals in the body, and those literals. The type 0 is the
plain one. A head of type 1 is a *choice*, which lets each of its atoms be either true or false.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain

from cluegrid._kernel import twinned
from cluegrid.nonogram._solve.sat.encoding import Clause

_FIRST_LINE = "asp 1 0 0\n"  # The format's version is 1.0.0.
_LAST_LINE = "0\n"


@twinned
def rules(clauses: Sequence[Clause]) -> str:
    """Return each clause as a line of aspif, clingo's intermediate text format."""
    # The quickest way is to format all the clauses at once, and as bytes.
    template = b"".join(map(_rule_template, map(len, clauses)))
    literals = tuple(chain.from_iterable(clauses))
    return (template % literals).decode()


def program(variable_count: int, rule_texts: Iterable[str]) -> str:
    """Return a whole aspif program for clingo: the free variables, then the texts from `rules`."""
    atoms = " ".join(map(str, range(1, variable_count + 1)))
    choice_rule = f"1 1 {variable_count} {atoms} 0 0\n"
    return "".join([_FIRST_LINE, choice_rule, *rule_texts, _LAST_LINE])


@cache
def _rule_template(literal_count: int) -> bytes:
    """Return the line of clingo's aspif format for a clause, with a `%d` for each literal."""
    return b"1 0 0 0 %d" % literal_count + b" %d" * literal_count + b"\n"
