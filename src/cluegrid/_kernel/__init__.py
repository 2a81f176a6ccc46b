"""The optional kernel: compiled twins of the solvers' inner loops, for both games.

Each `.pxi` file here restates the Python module of the same name in Cython, and `compiled.pyx`
joins them into one extension. The Python side is the statement of each algorithm: read it first.
It serves wherever the extension was not built, and the tests hold the two against each other.
"""

import os
from importlib import import_module
from types import ModuleType
from typing import Protocol, TypeVar


class _Named(Protocol):
    __name__: str


_Twin = TypeVar("_Twin", bound=_Named)


def _load() -> ModuleType | None:
    if os.environ.get("CLUEGRID_PURE", "") not in ("", "0"):
        return None
    try:
        return import_module(f"{__name__}.compiled")
    except ImportError:
        return None


_extension = _load()


def is_compiled() -> bool:
    """Return whether the compiled kernel is in use. It changes the speed, and no verdict.

    It is built at install where there is a C compiler. Setting the environment variable
    `CLUEGRID_PURE=1` before the import turns it off.
    """
    return _extension is not None


def twinned(plain: _Twin) -> _Twin:
    """Replace a function or a class with the kernel's of the same name, if that is in use."""
    return plain if _extension is None else getattr(_extension, plain.__name__)
