"""Finding the cells of pixel art that was scaled up or smudged, or of a screenshot of a grid.

Such an image changes only along evenly spaced lines, the same distance apart both ways, and is flat
between them. The lines may be rules of any colour, and some may be thicker than others.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import gcd
from statistics import fmean, median

from PIL import Image, ImageChops

from cluegrid.image._filters import difference, is_uniform, shifted

_SMALLEST_UNEVEN_CELL = 3  # pixels; below that, an even grid is told from none by chance
_SMALLEST_UNEVEN_IMAGE = 40


def unscaled(image: Image.Image) -> Image.Image:
    """Return the image with one pixel to a cell, or as it is if it has no larger cells."""
    across, down = _edges(image), _edges(image.transpose(Image.Transpose.TRANSPOSE))
    if not across and not down:
        return image
    scale = gcd(*image.size, *across, *down)
    if max(image.size) > _SMALLEST_UNEVEN_IMAGE:
        # Scaled by a fraction, cells differ by a pixel, and each edge is within one of the grid.
        for width in range(2, image.width // max(scale + 1, _SMALLEST_UNEVEN_CELL) + 1):
            height = round(image.height * width / image.width)
            if (
                height
                and _on_grid(across, image.width, width)
                and _on_grid(down, image.height, height)
            ):
                small = image.resize((width, height), Image.Resampling.NEAREST)
                if small.resize(image.size, Image.Resampling.NEAREST).tobytes() == image.tobytes():
                    return small
    return image.resize((image.width // scale, image.height // scale), Image.Resampling.NEAREST)


def _edges(image: Image.Image) -> list[int]:
    """Return the columns that differ from the one before."""
    moved = ImageChops.difference(image, ImageChops.offset(image, 1, 0))
    projections = [band.getprojection()[0] for band in moved.split()]
    return [
        x for x, differs in enumerate(map(any, zip(*projections, strict=True))) if x and differs
    ]


def _on_grid(edges: list[int], pixels: int, cells: int) -> bool:
    return all(abs(round(edge * cells / pixels) * pixels / cells - edge) < 1 for edge in edges)


_SMALLEST_CELL = 6  # pixels
_FEWEST_CELLS = 5  # on each side; fewer lines are evenly spaced by chance
_MOST_CELLS = 200
_SLACK = 0.2  # of a cell
_RINGING = 10  # levels by which neighbouring pixels of a flat area differ in a lossy file
_BLEMISH = 80  # levels by which two pixels of a cell differ if something is drawn in it


def cells_of(image: Image.Image) -> Image.Image | None:
    """Return one pixel for each cell of an RGB image without margins, or None if it is no grid."""
    turned = image.transpose(Image.Transpose.TRANSPOSE)
    across, down = _quiet_spans(image), _quiet_spans(turned)
    for guess in sorted({len(span) for span in across + down if len(span) >= _SMALLEST_CELL - 2}):
        columns, rows = _cuts(across, image.width, guess), _cuts(down, image.height, guess)
        if not all(_FEWEST_CELLS <= len(cuts) - 1 <= _MOST_CELLS for cuts in (columns, rows)):
            continue
        squareness = (image.width / (len(columns) - 1)) / (image.height / (len(rows) - 1))
        if abs(squareness - 1) < _SLACK and (cells := _flat_cells(image, columns, rows)):
            return cells
    return None


def _quiet_spans(image: Image.Image) -> list[range]:
    """Return the runs of columns that hardly differ from the column before."""
    changes = difference(image, shifted(image, 1, 0)).point(lambda level: max(level - _RINGING, 0))
    means = changes.convert("F").resize((image.width, 1), Image.Resampling.BOX)
    profile = memoryview(means.tobytes()).cast("f")
    bar = 3 * median(profile) + 1
    runs = groupby(range(image.width), key=lambda x: profile[x] < bar)
    return [range(xs[0], xs[-1] + 1) for xs in (list(run) for is_quiet, run in runs if is_quiet)]


def _cuts(spans: list[range], length: int, guess: int) -> list[float]:
    """Return where cells with about `guess` quiet pixels begin and end, or [] if none fit."""
    # A shorter span is the inside of a thick rule.
    insides = [span for span in spans if len(span) >= guess * 0.6]
    lines = [0, *((left.stop + right.start - 1) / 2 for left, right in pairwise(insides)), length]
    gaps = [end - start for start, end in pairwise(lines)]
    single = [gap for gap in gaps if gap < 1.5 * min(gaps)]
    pitch = fmean(single)
    if len(single) < 3 or not _SMALLEST_CELL <= pitch <= 2 * guess:
        return []
    cuts: list[float] = [0]
    for start, gap in zip(lines, gaps, strict=False):
        count = round(gap / pitch)
        if abs(gap / pitch - count) > _SLACK:
            return []
        cuts += [start + gap * nth / count for nth in range(1, count + 1)]
    return cuts


def _flat_cells(image: Image.Image, columns: list[float], rows: list[float]) -> Image.Image | None:
    """Return the colour of each cell, unless something is drawn in one, or all are the same."""
    cells = Image.new("RGB", (len(columns) - 1, len(rows) - 1))
    for y, (top, bottom) in enumerate(_insides(rows)):
        for x, (left, right) in enumerate(_insides(columns)):
            inside = image.crop((left, top, right, bottom))
            if not is_uniform(inside, _BLEMISH):
                return None
            cells.paste(inside.reduce(inside.size), (x, y))
    return None if is_uniform(cells, _BLEMISH) else cells


def _insides(cuts: list[float]) -> Iterator[tuple[int, int]]:
    for start, end in pairwise(cuts):
        rim = (end - start) / 4
        yield round(start + rim), round(end - rim)
