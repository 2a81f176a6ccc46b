"""Puzzle files."""

from cluegrid.formats._reading import read, read_all

__all__ = ["read", "read_all"]
