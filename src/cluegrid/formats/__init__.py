"""Read and write files of puzzles, positions and games.

`read` takes a nonogram in any common format, or as people paste one, and `write` writes the format
that a file's extension names. `read_view` and `read_replay` take minesweeper's files. `save` and
`load` keep a game in progress as JSON, and `to_data` gives a client only what its player may see.
"""

from cluegrid.formats._codecs import Format
from cluegrid.formats._data import to_data
from cluegrid.formats._limits import Limits
from cluegrid.formats._reading import load, read, read_all, read_replay, read_view
from cluegrid.formats._saves.save import dumps, loads
from cluegrid.formats._writing import (
    check_format,
    check_rewrite,
    check_writable,
    save,
    write,
    write_file,
    write_view,
)

__all__ = [
    "Format",
    "Limits",
    "check_format",
    "check_rewrite",
    "check_writable",
    "dumps",
    "load",
    "loads",
    "read",
    "read_all",
    "read_replay",
    "read_view",
    "save",
    "to_data",
    "write",
    "write_file",
    "write_view",
]
