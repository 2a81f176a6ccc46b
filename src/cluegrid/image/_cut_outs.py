"""Keeping the pale parts of a cut-out, which would be lost on white paper.

A pale tint is deepened until it can serve as an ink. A white part gets an outline.
"""

import attrs
import numpy as np
from scipy import ndimage

from cluegrid.image._arrays import Labeled, difference, rgb_of
from cluegrid.image._ground import NOISE
from cluegrid.image._ink import outline_of
from cluegrid.image._reduction import reduced_mask
from cluegrid.image._subject import Subject
from cluegrid.image._symmetry import Board
from cluegrid.nonogram._internal import BLACK, WHITE, appearance, look_alike

_OFF_WHITE = 20  # the levels below white from which a colour is a tint
_PALEST_INK = NOISE + 1  # levels below white; any deeper, and a tint may merge with the next ink
_OPEN_EDGE = 0.15  # with more than this share of its edge in white, a figure needs an outline


def with_tints_deepened(subject: Subject) -> Subject:
    """Return the subject with each pale colour just dark enough to be told from white paper.

    A colour that is very nearly white stays as it is.
    """
    depth = difference(subject.pixels, rgb_of(WHITE))
    is_tint = (depth >= _OFF_WHITE) & (depth < _PALEST_INK)
    below_white = 255 - subject.pixels[is_tint].astype(np.int16)
    pixels = subject.pixels.copy()
    pixels[is_tint] = 255 - below_white * _PALEST_INK // depth[is_tint, np.newaxis]
    return attrs.evolve(subject, pixels=pixels)


def with_edge_closed(cells: Labeled, subject: Subject, board: Board, most_colors: int) -> Labeled:
    """Return the cells with a colour in each empty cell on the edge of the image's opaque part.

    If few of the edge's cells are empty, they get the palest colour. Otherwise they and their
    neighbours on the edge get the darkest, for which black is added if `most_colors` leaves room.
    """
    silhouette = reduced_mask(subject.opaque, board)
    edge = outline_of(silhouette.astype(np.uint8))
    white = silhouette & (cells.labels == 0)
    if np.sum(edge & white) <= _OPEN_EDGE * edge.sum():
        # A few dark cells would look like dirt, so a highlight is closed with the palest ink.
        return Labeled(np.maximum(cells.labels, edge), cells.colors)
    colors = list(cells.colors)
    if len(colors) <= most_colors and not look_alike(colors[-1], BLACK):
        colors.append(BLACK)
    darkest = min(colors[1:], key=lambda color: appearance(color).lightness)
    outline = edge & ndimage.maximum_filter(white, 3)
    return Labeled(np.where(outline, colors.index(darkest), cells.labels), colors)
