"""Steve Simpson's `.non` format, with nonogram-db's colours and bundles.

A file is a list of `entries`, each a key with its value and the lines below it. Two of them are
the `sections` that hold the clues. Others declare the `colors`. `codec` makes a puzzle of
them, and writes one.
"""

from cluegrid.formats._codecs.non.codec import NON

__all__ = ["NON"]
