"""The entry point that Hypothesis runs whenever it is imported.

It stands outside the package, so that a program with no use for cluegrid does not load it.
Whichever of the two is imported second registers the types.
"""

import sys


def hook() -> None:
    """Register cluegrid's types now, or leave that to `import cluegrid`."""
    if sys.modules.get("cluegrid"):
        from cluegrid._plugin import register_types

        register_types()
