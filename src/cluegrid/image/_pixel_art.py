"""Finding the cells of pixel art that was scaled up."""

from math import gcd

from PIL import Image, ImageChops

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
