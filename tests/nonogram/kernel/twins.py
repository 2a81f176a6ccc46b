"""Both twins in one process: the package as it was imported, and a second import with no kernel."""

import os
import sys
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

MODULES = [
    "_beliefs.propagation",
    "_logic.frame",
    "_logic.grid",
    "_logic.probing",
    "_making.proposals",
    "_model.tracing",
    "_sat.aspif",
    "_sat.encoding",
    "_search.branching",
    "_kernel",
]


def _names():
    names = {}
    for module in MODULES:
        names |= vars(import_module(f"cluegrid.nonogram.{module}"))
    return SimpleNamespace(**names)


def _names_without_the_kernel():
    package = sys.modules["cluegrid"]
    with (
        mock.patch.dict(os.environ, CLUEGRID_PURE="1"),
        mock.patch.dict(sys.modules),
        mock.patch.dict(vars(package)),
    ):
        for name in [name for name in sys.modules if name.startswith("cluegrid.nonogram")]:
            del sys.modules[name]
        return _names()


KERNEL = _names()
PLAIN = _names_without_the_kernel()
