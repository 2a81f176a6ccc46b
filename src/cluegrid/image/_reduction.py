"""Step 4: from many labelled samples to a few cells, much as a font is drawn at a small size.

Each cell first takes the colour that is nearest to all of its samples. That loses whatever is
thinner than half a cell, so the line through the middle of each row and column is then scanned for
*dropouts*: stretches of a colour that none of their cells shows. A dropout gets the cell at its
middle, which draws a stroke one cell wide.

On bare ground even a hairline is drawn. But a small board has no room for every detail, so inside
the figure a stroke or a gap must be *prominent*: thick, bold, and unlike what lies beside it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from cluegrid.image._arrays import EIGHT_WAYS, Labeled, Labels, Mask, picked, runs
from cluegrid.image._colors import contrasts_between
from cluegrid.image._ink import in_black
from cluegrid.image._sampling import blocks_of, sampled_mask, samples_per_cell
from cluegrid.image._spacing import separate_shapes
from cluegrid.image._symmetry import Board, mirrored, mirrored_samples

_SPECK = 0.2  # the share of a cell below which a lone dot is dust
# The prominence that a stroke needs on a board of one cell. It falls as the board grows, so black
# on white must be a seventh of a cell thick at 15 cells, and a twentieth at 40.
_PROMINENCE = 140
_ROOMY_SIDE = 40  # the cells beyond which it falls no further


class _Crossing(NamedTuple):
    """A stretch of one label along the middle of a row or a column."""

    label: int
    run: range  # its samples along that line
    band: Labels  # all the samples of the row or column, in as many lines as a cell has
    cells: Labels  # a view of the row or column of cells, to draw in

    @property
    def middle(self) -> int:
        return (self.run[0] + self.run[-1]) // 2

    @property
    def middle_cell(self) -> int:
        return self.middle // len(self.band)

    @property
    def shown(self) -> Labels:
        """The labels of the cells that the stretch touches."""
        samples = len(self.band)
        return self.cells[self.run[0] // samples : self.run[-1] // samples + 1]

    def share(self, cells: int) -> float:
        """Return the share of samples with this stretch's label, around the stretch's middle.

        The window is one cell wide and `cells` long. Beyond the border, all has the label 0.
        """
        reach = cells * len(self.band) // 2
        window = self.band[:, max(self.middle - reach, 0) : self.middle + reach + 1]
        area = cells * len(self.band) ** 2
        beyond_border = area - window.size if self.label == 0 else 0
        return (int(np.count_nonzero(window == self.label)) + beyond_border) / area


def reduced(image: Labeled, board: Board) -> Labeled:
    """Reduce a labelled image to one label for each cell of `board`.

    Thin strokes are kept, specks are dropped, and shapes are kept apart where there is room. The
    result is symmetric on `board.axes`.
    """
    samples = samples_per_cell(board.shape)
    if image.labels.shape == board.shape or samples == 1 or not image.labels.any():
        return Labeled(mirrored(picked(image.labels, board.shape), board.axes), image.colors)
    labels = picked(image.labels, tuple(side * samples for side in board.shape))
    labels = mirrored_samples(labels, board.axes)
    labels[_dust(labels > 0, samples)] = 0

    blocks = blocks_of(labels, samples)
    counts = np.dstack([np.sum(blocks == label, axis=(2, 3)) for label in range(len(image.colors))])
    contrasts = contrasts_between(image.colors)
    # A cell that is mostly figure gets an ink, even if the ground outnumbers each single ink.
    inks = (1 + np.argmin(counts[..., 1:] @ contrasts[1:, 1:], axis=-1)).astype(np.uint8)
    cells = inks * (2 * counts[..., 0] < samples**2)

    _draw_prominent_dropouts(cells, labels, contrasts)
    is_drawn = _with_all_dropouts(cells > 0, labels > 0)
    cells = np.where(cells > 0, cells, inks * is_drawn)
    separate_shapes(cells, labels, counts)
    return Labeled(mirrored(cells, board.axes), image.colors)


def reduced_mask(mask: Mask, board: Board) -> Mask:
    """Reduce a mask of any size to the cells of `board`, keeping its thin strokes."""
    return reduced(in_black(sampled_mask(mask, board.shape)), board).labels > 0


def _dust(figure: Mask, samples: int) -> Mask:
    """Return a mask of the lone dots that would fit into a cell, and fill under a fifth of it.

    A cell is `samples` pixels a side.
    """
    pieces, count = ndimage.label(figure, EIGHT_WAYS)
    is_dust = np.zeros(count + 1, dtype=bool)
    for piece, box in enumerate(ndimage.find_objects(pieces), start=1):
        dot = pieces[box] == piece
        is_dust[piece] = max(dot.shape) <= samples and dot.sum() < _SPECK * samples**2
    return is_dust[pieces]


def _crossings(cells: Labels, labels: Labels) -> list[_Crossing]:
    """Return each stretch of one label along the middle of each row and column of `cells`.

    `labels` is the same image at a finer scale. The highest label, which is the boldest colour,
    comes last, so it wins a cell that two want. Within a label the shortest stretch comes first,
    since it cuts straight across its stroke.
    """
    crossings = []
    for lines, samples in ((cells, labels), (cells.T, labels.T)):
        for line, band in zip(lines, np.split(samples, len(lines)), strict=True):
            scan = band[len(band) // 2]
            crossings += [_Crossing(int(scan[run.start]), run, band, line) for run in runs(scan)]
    return sorted(crossings, key=lambda crossing: (crossing.label, len(crossing.run)))


def _draw_prominent_dropouts(cells: Labels, labels: Labels, contrasts: NDArray[np.int64]) -> None:
    needed = _PROMINENCE / min(max(cells.shape), _ROOMY_SIDE)
    for crossing in _crossings(cells, labels):
        lost_contrast = contrasts[crossing.label, crossing.shown].min()
        # A texture, or the edge of a solid area, has as much of the colour on either side.
        if lost_contrast and lost_contrast * (crossing.share(1) - crossing.share(3)) >= needed:
            crossing.cells[crossing.middle_cell] = crossing.label


def _with_all_dropouts(drawn: Mask, figure: Mask) -> Mask:
    """Return the mask of cells `drawn`, with cells added for the thin strokes that it misses.

    `figure` is the same mask at a finer scale. A cell is added for each stretch of it, along the
    middle of a row or column, that no cell shows, and where two strokes cross in a cell's middle.
    """
    cells = drawn.astype(np.uint8)
    labels = figure.astype(np.uint8)
    for crossing in _crossings(cells, labels):
        if crossing.label and not crossing.shown.any():
            crossing.cells[crossing.middle_cell] = 1
    # Where hairlines meet in the very middle of a cell, the scans run along them and cross neither.
    samples = len(labels) // len(cells)
    blocks = blocks_of(labels, samples)
    across = blocks[:, :, samples // 2, :].sum(axis=-1)
    down = blocks[:, :, :, samples // 2].sum(axis=-1)
    is_junction: Mask = np.minimum(across, down) > samples // 2
    return (cells > 0) | is_junction
