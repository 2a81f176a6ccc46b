"""The optional kernel: compiled twins of the solvers' inner loops, for both games.

Each `.pxi` file in the two folders here restates the Python module of the same name in Cython, and
`compiled.pyx` joins them into one extension. The Python module explains the algorithm, so read it
first. It runs wherever the extension was not built, and the tests check that the two give the same
results.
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
    """Return whether the solvers run on the compiled kernel, rather than in pure Python.

    The kernel makes the solvers faster, and changes no verdict. The install builds it where there
    is a C compiler. To turn it off, set the environment variable `CLUEGRID_PURE=1` before you
    import cluegrid.

    >>> speed = "compiled" if is_compiled() else "pure Python"

    Returns:
        True if the kernel was built and is turned on.
    """
    return _extension is not None


def twinned(plain: _Twin) -> _Twin:
    """Replace a function or a class with the compiled one of the same name, as a decorator.

    If the compiled extension is missing or turned off, return `plain` itself.
    """
    return plain if _extension is None else getattr(_extension, plain.__name__)
