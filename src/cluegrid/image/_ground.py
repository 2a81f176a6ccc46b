"""Telling the *figure* of an image from the *ground* that it is drawn on, which becomes paper.

The ground of a *cut-out* is what is transparent. In any other image it is a colour.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from cluegrid.image._arrays import EIGHT_WAYS, Mask, Pixels, color_of, difference, picked, rgb_of
from cluegrid.nonogram._internal import WHITE, appearance, look_alike

NOISE = 40  # the levels by which a lossy file or a scan may stray from the ground

_SAMPLES = 32  # the pixels along each side whose colours are counted
_WHITE_BORDER = 0.25  # with this share of the border in white, the ground is white
_PLAIN_BORDER = 0.75  # and with this share in another colour, it is plainly that colour
_SOME_PAPER = 0.05  # a share of the whole image
_HALF_OPAQUE = 128
_FAINT = 48  # the least opacity that counts beside stronger parts
_HAIRLINE = 5  # pixels; no square of this side fits into a hairline


class Ground(NamedTuple):
    """The commonest colour at the border. It is *plain* behind a drawing, but not in a photo."""

    color: str
    is_plain: bool

    @property
    def is_dark(self) -> bool:
        return appearance(self.color).lightness < 50


PAPER = Ground(WHITE, is_plain=True)


def ground_of(pixels: Pixels) -> Ground:
    """Return an image's background colour, and whether it is plain. Transparency gives white."""
    if is_partly_transparent(pixels):
        return PAPER
    border = Counter[str]()
    for side in (pixels[:1], pixels[-1:], pixels[:, :1], pixels[:, -1:]):
        border += _sampled_colors(side)
    if _share(WHITE, border) >= _WHITE_BORDER:
        return PAPER
    color = max(border, key=lambda each: (_share(each, border), border[each]))
    is_plain = _share(color, border) >= _PLAIN_BORDER
    # Ink that reaches the border is no ground, if there is white paper to be seen.
    everywhere = _sampled_colors(pixels)
    enough_white = _share(color, everywhere) if is_plain else _SOME_PAPER
    if _share(WHITE, everywhere) > enough_white:
        return Ground(WHITE, is_plain)
    return Ground(color, is_plain)


def _sampled_colors(pixels: Pixels) -> Counter[str]:
    shape = tuple(min(side, _SAMPLES) for side in pixels.shape[:2])
    return Counter(color_of(pixel) for row in picked(pixels, shape) for pixel in row)


def _share(color: str, among: Counter[str]) -> float:
    return sum(count for each, count in among.items() if look_alike(color, each)) / among.total()


def figure_of(pixels: Pixels, ground: str, noise: int = NOISE) -> Mask:
    """Return a mask of where a channel differs from the colour `ground` by more than `noise`."""
    return difference(pixels, rgb_of(ground)) > noise


def is_feathered(pixels: Pixels) -> bool:
    """Return whether some RGBA pixels are translucent, as those of a smooth edge are."""
    opacity = pixels[..., 3]
    return bool(np.any((opacity > 0) & (opacity < 255)))


def is_partly_transparent(pixels: Pixels) -> bool:
    """Return whether any pixel is wholly transparent."""
    return not pixels[..., 3:].all()


def hardened(pixels: Pixels) -> Pixels:
    """Make each RGBA pixel transparent if it is under half opaque, and else opaque as on white.

    If no pixel is half opaque, the cut is at half of the highest opacity instead.
    """
    opacity = pixels[..., 3]
    strongest = int(opacity.max())
    if strongest >= _HALF_OPAQUE:
        return _showing(pixels, opacity >= _HALF_OPAQUE)
    return _showing(pixels, opacity > strongest // 2)


def hardened_by_piece(pixels: Pixels) -> Pixels:
    """Make each RGBA pixel opaque or transparent, but keep hairlines and faint pieces whole.

    Each connected piece is cut at half of its own highest opacity, so a shadow goes and a tinted
    shape stays. If the image has only hairlines, all but their faintest pixels stay, at full
    strength.
    """
    opacity = pixels[..., 3]
    drawn = opacity >= min(_FAINT, opacity.max() // 2 + 1)
    if not ndimage.minimum_filter(drawn, _HAIRLINE).any():
        strengthened = pixels.copy()
        strengthened[..., 3] = 255
        return _showing(strengthened, drawn)
    pieces, count = ndimage.label(drawn, EIGHT_WAYS)
    strongest = np.zeros(count + 1, dtype=np.uint8)
    np.maximum.at(strongest, pieces[drawn], opacity[drawn])
    return _showing(pixels, drawn & (opacity > strongest[pieces] // 2))


def _showing(pixels: Pixels, shown: Mask) -> Pixels:
    """Return the RGBA pixels laid over white where `shown`, and transparent white elsewhere."""
    page = Image.new("RGBA", shown.shape[::-1], WHITE)
    page.alpha_composite(Image.fromarray(pixels))
    page.paste((255, 255, 255, 0), mask=Image.fromarray(~shown))
    return np.asarray(page)
