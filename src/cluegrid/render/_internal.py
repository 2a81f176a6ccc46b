"""The private door of `render`: `testing` uses a `Plan` to check a topology's outlines."""

from cluegrid.render._geometry.plan import Plan

__all__ = ["Plan"]
