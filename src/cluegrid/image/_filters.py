"""Small operations on whole images, built from those that Pillow does quickly.

A *mask* is a grey image of 0 and 255. Eroding, dilating, opening and closing are the operations of
mathematical morphology, with a square.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import TypeAlias, cast

from PIL import Image, ImageChops

Size: TypeAlias = tuple[int, int]
_Blend: TypeAlias = Callable[[Image.Image, Image.Image], Image.Image]

UNSEEN = 5  # levels by which two colours may differ and still look the same


def where(grey: Image.Image, test: Callable[[int], bool]) -> Image.Image:
    """Return the mask of the pixels whose level passes a test."""
    return grey.point([255 * test(level) for level in range(256)])


def mapped(grey: Image.Image, levels: Iterable[float]) -> Image.Image:
    """Replace level 0 by the first of `levels`, level 1 by the second, and so on."""
    table = [round(level) for level in levels]
    return grey.point(table + [0] * (256 - len(table)))


def exceeds(grey: Image.Image, other: Image.Image, by: int = 0) -> Image.Image:
    return where(ImageChops.subtract(grey, other), lambda excess: excess > by)


def cheapest(costs: Sequence[Image.Image]) -> Image.Image:
    """Return the index of the darkest image at each pixel. A tie goes to the last."""
    indices, least = Image.new("L", costs[0].size), reduce(ImageChops.darker, costs)
    for index, cost in enumerate(costs):
        indices.paste(index, mask=ImageChops.invert(exceeds(cost, least)))
    return indices


def difference(image: Image.Image, other: Image.Image) -> Image.Image:
    """Return how far apart two images are at each pixel, in the channel that differs most."""
    return reduce(ImageChops.lighter, ImageChops.difference(image, other).split())


def is_uniform(image: Image.Image, within: int = UNSEEN) -> bool:
    """Say whether all the pixels of an RGB image are within so many levels of each other."""
    extremes = cast("tuple[tuple[int, int], ...]", image.getextrema())
    return all(highest - lowest <= within for lowest, highest in extremes)


def shifted(image: Image.Image, right: int, down: int) -> Image.Image:
    """Move an image. The strip that this uncovers stays as it was."""
    moved = image.copy()
    moved.paste(image, (right, down))
    return moved


def spread(image: Image.Image, radius: int, blend: _Blend) -> Image.Image:
    """Blend each pixel with all in the square around it. The reach doubles with each step."""
    reach = 0
    while step := min(reach + 1, radius - reach):
        for right, down in ((step, 0), (-step, 0), (0, step), (0, -step)):
            image = blend(image, shifted(image, right, down))
        reach += step
    return image


def dilated(grey: Image.Image, radius: int) -> Image.Image:
    return spread(grey, radius, ImageChops.lighter)


def eroded(grey: Image.Image, radius: int) -> Image.Image:
    return spread(grey, radius, ImageChops.darker)


def opening(grey: Image.Image, radius: int) -> Image.Image:
    """Remove the bright parts that the square does not fit in."""
    return dilated(eroded(grey, radius), radius)


def darker(image: Image.Image, other: Image.Image) -> Image.Image:
    """Take the darker of each two pixels, whole, so that no new colour arises."""
    return Image.composite(other, image, exceeds(image.convert("L"), other.convert("L")))


def lighter(image: Image.Image, other: Image.Image) -> Image.Image:
    return Image.composite(other, image, exceeds(other.convert("L"), image.convert("L")))


def pooled(image: Image.Image, size: Size, blend: _Blend) -> Image.Image:
    """Shrink to at most `size` by blending the pixels that become one. No hairline is skipped."""
    for _ in "xy":
        width, height = min(size[0], image.width), image.height
        step = image.width / width
        # Each of these takes one pixel from every stretch of `step`: the first, the second, ...
        starts = (min(nth + 0.5, step - 0.01) - step / 2 for nth in range(-(-image.width // width)))
        samples = (
            image.transform((width, height), Image.Transform.AFFINE, (step, 0, start, 0, 1, 0))
            for start in starts
        )
        image, size = reduce(blend, samples).transpose(Image.Transpose.TRANSPOSE), size[::-1]
    return image


def sharpened(image: Image.Image) -> Image.Image:
    """Undo smooth edges, whose in-between colours are no colours of the drawing.

    This is Kramer and Bruckner's filter: each pixel becomes the darkest or the lightest of those
    around it, whichever is more like it.
    """
    for _ in range(2):
        dark, light = spread(image, 1, darker), spread(image, 1, lighter)
        is_light = exceeds(difference(image, dark), difference(image, light))
        image = Image.composite(light, dark, is_light)
    return image
