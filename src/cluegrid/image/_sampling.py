"""Looking at an image through a grid of *samples*: a square of them for each cell.

An image with more pixels than samples is shrunk without skipping a hairline.
"""

from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from cluegrid.image._arrays import Mask, Pixels, Shape, difference, grey_of, picked
from cluegrid.image._ground import Ground, figure_of

# A pixel's grey, red, green and blue in one number. The least of several is the darkest, whole.
_Packed: TypeAlias = NDArray[np.uint32]
_Whole = TypeVar("_Whole", bound=np.integer)

_MOST_SAMPLES = 15  # along the side of a cell
_MOST_SAMPLES_A_SIDE = 750  # along the side of the image
_SHARPENINGS = 2


def samples_per_cell(board: Shape) -> int:
    """Return at how many points to look along the side of a cell, on a board of this shape.

    It is at most 15, and fewer on a large board. The number is odd, so a cell has a middle.
    """
    samples = min(_MOST_SAMPLES, _MOST_SAMPLES_A_SIDE // max(board))
    return samples if samples % 2 else samples + 1


def blocks_of(values: NDArray[_Whole], samples: int) -> NDArray[_Whole]:
    """Return a view of an array as square blocks of `samples` a side, one for each cell.

    It is indexed by the block's row and column, and then by the row and column within the block.
    """
    rows, columns = values.shape
    return values.reshape(rows // samples, samples, columns // samples, samples).swapaxes(1, 2)


def sampled_mask(mask: Mask, board: Shape) -> Mask:
    """Shrink a mask to at most `samples_per_cell(board)` pixels along each cell of a board.

    A new pixel is set if any of those that it covers is.
    """
    return _pooled(mask.astype(np.uint8), board, np.maximum) > 0


def sampled_drawing(pixels: Pixels, board: Shape, ground: Ground) -> Pixels:
    """Shrink a drawing to at most `samples_per_cell(board)` pixels along each cell, and sharpen it.

    No hairline on the background is skipped. The colours in a smooth edge are no colours of the
    drawing, so Kramer and Bruckner's filter turns each pixel into the darkest or the lightest
    around it, whichever is more like it.
    """
    boldest = _pooled(_packed(pixels), board, np.maximum if ground.is_dark else np.minimum)
    nearest = picked(pixels, boldest.shape)
    packed = np.where(figure_of(nearest, ground.color), _packed(nearest), boldest)
    for _ in range(_SHARPENINGS):
        darkest = ndimage.minimum_filter(packed, 3)
        lightest = ndimage.maximum_filter(packed, 3)
        to_darkest = difference(_unpacked(packed), _unpacked(darkest))
        to_lightest = difference(_unpacked(packed), _unpacked(lightest))
        packed = np.where(to_darkest > to_lightest, lightest, darkest)
    return _unpacked(packed)


def _pooled(values: NDArray[_Whole], board: Shape, extreme: np.ufunc) -> NDArray[_Whole]:
    """Shrink an array to at most `samples_per_cell(board)` values along each cell of a board.

    Each new value is the `extreme` of those that it covers: their minimum or their maximum.
    """
    for axis, cells in enumerate(board):
        length = values.shape[axis]
        samples = min(cells * samples_per_cell(board), length)
        starts = (np.arange(samples) * length + samples // 2) // samples
        values = extreme.reduceat(values, starts, axis=axis)
    return values


def _packed(pixels: Pixels) -> _Packed:
    return np.dstack([grey_of(pixels), pixels]).view(">u4")[..., 0].astype(np.uint32)


def _unpacked(packed: _Packed) -> Pixels:
    return packed.astype(">u4", order="C")[..., np.newaxis].view(np.uint8)[..., 1:]
