"""Checking a topology against the laws that the games and the renderers rely on."""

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
    """Check that a topology of your own obeys every law that the games rely on.

    The cells and their neighbours are always checked. The lines and the outlines are checked if the
    topology has them. This function needs no extra.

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
        topology: The board to check.

    Raises:
        AssertionError: The topology breaks a law. The message states the first broken law, and
            names the cells that break it.
    """
    expect_topology(topology)

    def neighbors(cell: Any) -> Sequence[Any]:
        return _call_twice(partial(topology.neighbors, cell), f"neighbors({cell!r})")

    with _checking_law(
        "there is at least one cell, and cells are hashable, distinct and keep their order"
    ):
        cells = _call_twice(topology.cells, "cells()")
        for cell in cells:
            _check_hashable(cell)
        # A `Table` asks about every cell, so even a built-in shape is not taken on trust.
        board = Table(topology, cells, neighbors)
    with _checking_law(
        "a cell's neighbours are distinct cells of the board, never itself, and mutual"
    ):
        board.check_neighbors()
    if isinstance(topology, LinedTopology):
        with _checking_law("every cell is on at least one Line, and at most once on each"):
            _call_twice(topology.lines, "lines()")
            board.check_lines()
    if _has_outlines(topology):
        with _checking_law(
            "an outline has three corners or more, and the outlines enclose an area"
        ):
            plan = Plan.of(topology)
        with _checking_law("no two outlines overlap"):
            overlapping = next(plan.overlaps(), None)
            if overlapping is not None:
                first = cells[overlapping[0]]
                second = cells[overlapping[1]]
                raise InvalidPuzzleError(f"{first!r} and {second!r} are drawn in the same place")


@contextmanager
def _checking_law(law: str) -> Iterator[None]:
    """Turn any error into an `AssertionError` that states the law which was being checked."""
    try:
        yield
    except InvalidPuzzleError as error:
        raise AssertionError(f"{error}\nThe law: {law}.") from None
    except Exception as error:
        raise AssertionError(f"{type(error).__name__}: {error}\nThe law: {law}.") from error


def _call_twice(call: Callable[[], Sequence[T]], call_text: str) -> Sequence[T]:
    """Make a call twice, and return its items. Refuse a result that changes, or is no sequence.

    `call_text` names the call in the error, as in "cells()".
    """
    result = call()
    if not isinstance(result, Sequence):
        raise InvalidPuzzleError(f"{call_text} returns a {type(result).__name__}, not a sequence")
    items = list(result)
    for index, (first, second) in enumerate(zip_longest(items, call())):
        if first != second:
            raise InvalidPuzzleError(
                f"{call_text}[{index}] is {first!r}, and the next time {second!r}"
            )
    return items


def _check_hashable(cell: object) -> None:
    try:
        hash(cell)
    except TypeError:
        raise InvalidPuzzleError(f"the cell {cell!r} is not hashable") from None


def _has_outlines(topology: Topology[Any]) -> bool:
    if isinstance(topology, Masked):  # a mask has `outline` even if its base has no outlines
        return _has_outlines(topology.base)
    return isinstance(topology, DrawableTopology)
