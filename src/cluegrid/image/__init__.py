"""Pictures from image files, and back. This needs the `image` extra.

An image is read in four steps, on NumPy arrays:

1. Open: decode the file to upright sRGB pixels.
2. Find the subject: tell pixel art from a drawing or a photo, and the figure from its ground.
3. Choose the colours: label each pixel with one of a few colours, or with ink or paper.
4. Reduce: give each cell one label, keeping thin strokes and symmetry.

Pixel art has a pixel for each cell already. A photo in colour is averaged into cells first, and
labelled after.
"""

from cluegrid._core.checks import needing

with needing("image", "reading and writing images"):
    from cluegrid.image._reading import read
    from cluegrid.image._writing import write

__all__ = ["read", "write"]
