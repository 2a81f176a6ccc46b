"""Boards, puzzles and games as rows of characters."""
