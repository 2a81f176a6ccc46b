"""Both twins in one process: the package as it was imported, and a second import with no kernel."""

import os
import sys
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

MODULES = [
    "_kernel",
    "formats._common.draft",
    "nonogram._explain.offers",
    "nonogram._explain.solve",
    "nonogram._explain.tactics.contradiction",
    "nonogram._generate.hardness",
    "nonogram._model.clue",
    "nonogram._review.pieces",
    "nonogram._review.sketch",
    "nonogram._solve.beliefs.propagation",
    "nonogram._solve.branching",
    "nonogram._solve.lines.frame",
    "nonogram._solve.lines.grid",
    "nonogram._solve.lines.probing",
    "nonogram._solve.sat.aspif",
    "nonogram._solve.sat.encoding",
]


def _names():
    names = {}
    for module in MODULES:
        names |= vars(import_module(f"cluegrid.{module}"))
    return SimpleNamespace(**names, minesweeper=import_module("cluegrid.minesweeper"))


def _names_without_the_kernel():
    package = sys.modules["cluegrid"]
    with (
        mock.patch.dict(os.environ, CLUEGRID_PURE="1"),
        mock.patch.dict(sys.modules),
        mock.patch.dict(vars(package)),
    ):
        twinned = (
            "cluegrid._kernel",
            "cluegrid.formats",
            "cluegrid.minesweeper",
            "cluegrid.nonogram",
        )
        for name in [name for name in sys.modules if name.startswith(twinned)]:
            del sys.modules[name]
        return _names()


KERNEL = _names()
PLAIN = _names_without_the_kernel()
