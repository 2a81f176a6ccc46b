"""Holds each "Raises" section to the errors that the tests really provoke.

No static check can see an error that comes from deep inside a call. So conftest.py puts `raises` in
the place of `pytest.raises`, and every test of an error also checks the docstring of the public
function that it called.
"""

import inspect
import re
import sys
import traceback
from contextlib import contextmanager

from pytest import raises as plain_raises  # noqa: PT013

from cluegrid import PuzzleError

# A TypeError is left out: any function raises it for an argument of the wrong type.
LISTED_ERRORS = (PuzzleError, ValueError, OSError, ModuleNotFoundError)
PUBLIC_MODULE = re.compile(r"cluegrid(\.[a-z]\w*)?")
RAISES_SECTION = re.compile(r"^Raises:\n((?: .*\n?)+)", re.MULTILINE)


@contextmanager
def raises(expected, **options):
    with plain_raises(expected, **options) as caught:
        yield caught
    assert_documented(caught.value)


def assert_documented(error):
    entry = entry_that_raised(error)
    if entry is None or not isinstance(error, LISTED_ERRORS):
        return
    section = "".join(RAISES_SECTION.findall(inspect.getdoc(entry) or ""))
    listed = re.findall(r"^    (\w+):", section, re.MULTILINE)
    is_listed = any(kind.__name__ in listed for kind in type(error).__mro__)
    assert is_listed, f"the docstring of {entry.__qualname__} lacks {error!r} under Raises"


def entry_that_raised(error):
    """Return the public function or class through which a test entered the library, if any."""
    entries = dict(public_entries())
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_code in entries:
            return entries[frame.f_code]
        if frame.f_globals.get("__name__", "").startswith("cluegrid"):
            break
    return None


def public_entries():
    """Yield the code of each public function, with the object whose docstring describes it."""
    modules = [module for name, module in sys.modules.items() if PUBLIC_MODULE.fullmatch(name)]
    for module in modules:
        for exported in module.__all__:
            value = getattr(module, exported)
            if inspect.isfunction(value):
                yield value.__code__, value
            elif inspect.isclass(value):
                yield from methods_of(value)


def methods_of(kind):
    for name, method in inspect.getmembers(kind):
        if not hasattr(method, "__code__"):
            continue
        if name == "__init__":
            yield method.__code__, kind
        elif not name.startswith("_"):
            yield method.__code__, method
