"""Holding a topology to its laws."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import zip_longest
from typing import Any, TypeVar

from cluegrid.errors import InvalidPuzzleError
from cluegrid.render._internal import Plan
from cluegrid.topology import DrawableTopology, LinedTopology, Masked, Topology
from cluegrid.topology._internal import Table, expect_topology

T = TypeVar("T")


def check_topology(topology: Topology[Any]) -> None:
    """Check every law of a topology, with those of its lines and outlines if it has any.

    This needs no extra.

    >>> class Clock:
    ...     def cells(self):
    ...         return range(12)
    ...
    ...     def neighbors(self, hour):
    ...         return [(hour + 1) % 12]
    >>> check_topology(Clock())
    Traceback (most recent call last):
    AssertionError: 0 touches 1, which does not touch it back
    The law: a cell's neighbours are distinct cells of the board, never itself, and mutual.

    Args:
        topology: The board.

    Raises:
        AssertionError: It breaks a law. The message has the first, and the cells that show it.
        TypeError: It is no topology at all.
    """
    expect_topology(topology)

    def neighbors(cell: Any) -> Sequence[Any]:
        return _steady(partial(topology.neighbors, cell), f"neighbors({cell!r})")

    with _law("there is at least one cell, and cells are hashable, distinct and keep their order"):
        cells = _steady(topology.cells, "cells()")
        for cell in cells:
            _check_hashable(cell)
        # A table asks cell by cell, and so takes nothing on trust from a built-in shape.
        board = Table(topology, cells, neighbors)
    with _law("a cell's neighbours are distinct cells of the board, never itself, and mutual"):
        board.check_neighbors()
    if isinstance(topology, LinedTopology):
        with _law("every cell is on at least one Line, and at most once on each"):
            _steady(topology.lines, "lines()")
            board.check_lines()
    if _has_outlines(topology):
        with _law("an outline has three corners or more, and the outlines enclose an area"):
            plan = Plan.of(topology)
        with _law("no two outlines overlap"):
            if shared := next(plan.overlaps(), None):
                one, other = (cells[index] for index in shared[:2])
                raise InvalidPuzzleError(f"{one!r} and {other!r} are drawn in the same place")


@contextmanager
def _law(law: str) -> Iterator[None]:
    try:
        yield
    except InvalidPuzzleError as error:
        raise AssertionError(f"{error}\nThe law: {law}.") from None
    except Exception as error:
        raise AssertionError(f"{type(error).__name__}: {error}\nThe law: {law}.") from error


def _steady(ask: Callable[[], Sequence[T]], call: str) -> Sequence[T]:
    """Return the answer to a call, once it is certain to be a sequence and the same each time."""
    answer = ask()
    if not isinstance(answer, Sequence):
        raise InvalidPuzzleError(f"{call} returns a {type(answer).__name__}, not a sequence")
    first = list(answer)
    for place, (one, other) in enumerate(zip_longest(first, ask())):
        if one != other:
            raise InvalidPuzzleError(f"{call}[{place}] is {one!r}, and the next time {other!r}")
    return first


def _check_hashable(cell: object) -> None:
    try:
        hash(cell)
    except TypeError:
        raise InvalidPuzzleError(f"the cell {cell!r} is not hashable") from None


def _has_outlines(topology: Topology[Any]) -> bool:
    if isinstance(topology, Masked):  # it has the method even if its base has none
        return _has_outlines(topology.base)
    return isinstance(topology, DrawableTopology)
