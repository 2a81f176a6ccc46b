"""Pictures from image files, and back. This needs the `image` extra.

An image is opened, its ground is found, and its pixels are labelled with a few colours, or with ink
and paper. Pixel art is then done. A drawing is reduced to cells, keeping its thin strokes. A photo
in colour is averaged into cells first, and labelled after.
"""

from cluegrid._core.checks import needing

with needing("image", "reading and writing images"):
    from cluegrid.image._reading import read
    from cluegrid.image._writing import write

__all__ = ["read", "write"]
