"""Recordings of minesweeper games, which hold the mines and all that the mouse did.

ms-toollib parses the file, in a process of its own (`child` runs `script`). It knows nothing of
question marks, so `headers` finds out whether they were on, and `mouse` turns the button events
into moves. `replay` accepts those moves only if they end the game as the recording says it ended.
"""

from cluegrid.formats._recordings.replay import FORMATS, parse

__all__ = ["FORMATS", "parse"]
