"""Checks for a topology or a solver of your own. A failed check raises `AssertionError`."""

from cluegrid.testing._solver import check_solver
from cluegrid.testing._topology import check_topology

__all__ = ["check_solver", "check_topology"]
