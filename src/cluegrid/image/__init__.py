"""Pictures from image files. This needs the `image` extra."""

from cluegrid._core.extras import needing

with needing("image", "reading images"):
    from cluegrid.image._reading import read

__all__ = ["read"]
