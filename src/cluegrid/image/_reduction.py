"""From many pixels and colours to a few cells and colours."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias, cast

from PIL import Image, ImageChops

Color: TypeAlias = tuple[int, int, int]

CLEAR = 255  # the label of a transparent pixel
NEARLY_WHITE = 230
_SAMPLES = 8  # along the side of a cell


class Labelled(NamedTuple):
    """A label for each pixel: CLEAR, or an index into `colors`."""

    labels: Image.Image
    colors: Sequence[Color]


def border_shares(labels: Image.Image) -> dict[int, float]:
    cells, width = labels.tobytes(), labels.width
    border = cells[:width] + cells[-width:] + cells[::width] + cells[width - 1 :: width]
    return {label: count / len(border) for label, count in Counter(border).items()}


def labelled(image: Image.Image, most_colors: int) -> Labelled:
    """Label an RGBA image with its own colours, or if it has more than so many, with that many."""
    alpha = image.getchannel("A").tobytes()
    rgb = image.convert("RGB").tobytes()
    opaque = b"".join(rgb[3 * at : 3 * at + 3] for at, seen in enumerate(alpha) if seen)
    if not opaque:
        return Labelled(Image.new("L", image.size, CLEAR), [])
    strip = Image.frombytes("RGB", (len(opaque) // 3, 1), opaque)
    # Coverage keeps a small bright detail, and k-means centres each colour on its pixels.
    reduced = strip.quantize(most_colors, Image.Quantize.MAXCOVERAGE, kmeans=1)
    channels, indices = reduced.getpalette() or [], iter(reduced.tobytes())
    labels = bytes(next(indices) if seen else CLEAR for seen in alpha)
    colors = [cast("Color", tuple(channels[at : at + 3])) for at in range(0, len(channels), 3)]
    return Labelled(Image.frombytes("L", image.size, labels), colors)


def reduced(image: Image.Image, size: tuple[int, int], most_colors: int) -> Labelled:
    """Give each cell the commonest label under it. Averaging would invent in-between colours."""
    samples = max(1, min(_SAMPLES, 1000 // max(size))) if image.size != size else 1
    fine = image.resize((size[0] * samples, size[1] * samples), Image.Resampling.NEAREST)
    labels, colors = labelled(fine, most_colors)
    winners, most = Image.new("L", size, CLEAR), Image.new("L", size, 0)
    for label in sorted(set(labels.tobytes())):
        share = labels.point([255 * (value == label) for value in range(256)]).reduce(samples)
        winners.paste(label, mask=ImageChops.subtract(share, most).point([0] + [255] * 255))
        most = ImageChops.lighter(most, share)
    return Labelled(winners, colors)
