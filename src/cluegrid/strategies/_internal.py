"""The private door of `strategies`, for `testing` and for the Hypothesis plugin."""

from cluegrid.strategies._from_type import from_type
from cluegrid.strategies._source import puzzle_source
from cluegrid.strategies._topologies import built_ins

__all__ = ["built_ins", "from_type", "puzzle_source"]
