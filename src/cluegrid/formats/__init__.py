"""Files of puzzles and positions."""

from cluegrid.formats._files import read, read_all, read_position, write_position

__all__ = ["read", "read_all", "read_position", "write_position"]
