"""Pictures of boards, puzzles and verdicts."""

from cluegrid.render._text import text

__all__ = ["text"]
