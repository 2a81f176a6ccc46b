"""The private door of `render`: `testing` checks a topology's outlines by planning them."""

from cluegrid.render._geometry.plan import Plan

__all__ = ["Plan"]
