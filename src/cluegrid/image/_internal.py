"""The private door of `image`: what the other packages use beyond its public names."""

from cluegrid.image._puzzle_file import read_puzzle_file

__all__ = ["read_puzzle_file"]
