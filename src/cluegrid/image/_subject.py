"""What kind of image this is, and on what *ground* it is drawn. The ground becomes the paper."""

from collections import Counter
from typing import NamedTuple

from PIL import Image, ImageChops, ImageStat

from cluegrid.image._filters import UNSEEN, difference, dilated, eroded, opening, where
from cluegrid.image._opening import LARGEST_ICON, Opened
from cluegrid.image._pixel_art import cells_of, unscaled
from cluegrid.nonogram._internal import BLACK, WHITE, appearance, look_alike

_SAMPLES = 32  # pixels along each side that are looked at
_WHITE_FRAME = 0.25  # a share of the border; with so much white, the ground is white
_PLAIN_FRAME = 0.75  # and with so much of another colour, it is plainly that
_SOME_PAPER = 0.05  # a share of the whole image
_PALE = 45  # levels below white
_OPEN_EDGE = 0.05  # a share of a figure's edge
_NOISE = 40  # levels by which a lossy file or a scan may stray from the ground


class Ground(NamedTuple):
    """The commonest colour at the border. It is *plain* behind a drawing, but not in a photo."""

    color: str
    is_plain: bool

    @property
    def is_dark(self) -> bool:
        return appearance(self.color).lightness < 50


PAPER = Ground(WHITE, is_plain=True)


def is_cut_out(image: Image.Image) -> bool:
    return image.getchannel("A").getextrema()[0] == 0


def is_grey(image: Image.Image) -> bool:
    return not image.convert("RGB").convert("HSV").getchannel("S").getbbox()


def ground_of(image: Image.Image) -> Ground:
    if is_cut_out(image):
        return PAPER
    sides = [
        (0, 0, image.width, 1),
        (0, image.height - 1, image.width, image.height),
        (0, 0, 1, image.height),
        (image.width - 1, 0, image.width, image.height),
    ]
    border = sum((_sampled(image.crop(side)) for side in sides), Counter[str]())
    if _share(WHITE, border) >= _WHITE_FRAME:
        return PAPER
    color = max(border, key=lambda each: (_share(each, border), border[each]))
    everywhere, is_plain = _sampled(image), _share(color, border) >= _PLAIN_FRAME
    # Ink that reaches the border is no ground, if there is white paper to be seen.
    if _share(WHITE, everywhere) > (_share(color, everywhere) if is_plain else _SOME_PAPER):
        return Ground(WHITE, is_plain)
    return Ground(color, is_plain)


def _sampled(image: Image.Image) -> Counter[str]:
    size = (min(image.width, _SAMPLES), min(image.height, _SAMPLES))
    pixels = image.resize(size, Image.Resampling.NEAREST).convert("RGB").tobytes()
    return Counter("#" + pixels[at : at + 3].hex() for at in range(0, len(pixels), 3))


def _share(color: str, among: Counter[str]) -> float:
    return sum(count for each, count in among.items() if look_alike(color, each)) / among.total()


def on_paper(image: Image.Image, *, is_pixel_art: bool) -> Image.Image:
    """Return RGB with white for transparency. A cut-out with a white edge gets an outline."""
    opaque = image.getchannel("A")
    flat = Image.new("RGB", image.size, WHITE)
    flat.paste(image, mask=opaque)
    if not is_cut_out(image):
        return flat
    pale = ImageChops.subtract(opaque, figure_of(flat, WHITE, UNSEEN if is_pixel_art else _PALE))
    if pale == opaque:  # a white icon, made for a dark page
        flat.paste(BLACK, mask=opaque)
    elif not is_pixel_art:
        pen = max(image.size) // 200 + 1
        edge = ImageChops.darker(opaque, dilated(ImageChops.invert(opaque), 2 * pen))
        # Opening drops the white halo that a careless cut leaves.
        if is_open(edge, opening(pale, pen)):
            flat.paste(BLACK, mask=edge)
    return flat


def is_open(edge: Image.Image, white: Image.Image) -> bool:
    """Say whether a figure needs an outline. It gets a whole one, as a part looks like dirt."""
    return white.histogram(edge)[255] > _OPEN_EDGE * edge.histogram()[255]


def figure_of(image: Image.Image, color: str, noise: int = _NOISE) -> Image.Image:
    """Return the mask of what differs from a ground of this colour by over so many levels."""
    return where(difference(image, Image.new(image.mode, image.size, color)), noise.__lt__)


_GLANCE = 150  # pixels a side, at which texture is measured
_EDGE = 60  # levels by which neighbours differ at an edge, and not in a texture
_RINGING = 3  # pixels from an edge, where a lossy file has noise
_TEXTURED = 0.22  # a share of the figure


def _is_textured(image: Image.Image, ground: Ground) -> bool:
    """Say whether the figure changes a little nearly everywhere, as in a photo."""
    small = image.copy()
    small.thumbnail((_GLANCE, _GLANCE), Image.Resampling.NEAREST)
    figure = figure_of(small, ground.color, noise=_NOISE // 2)
    if not ground.is_plain:
        figure.paste(255, (0, 0, *figure.size))
    inside = eroded(figure, _RINGING)
    changes = difference(dilated(small, 1), eroded(small, 1)).histogram(inside)
    return sum(changes[UNSEEN + 1 : _EDGE]) > _TEXTURED * figure.histogram()[255]


_SMALL = 40  # pixels a side; an image this small is never taken for an enlarged one
_LARGEST_PIXEL_ART = 200  # cells a side
_MOST_FLAT_COLORS = 33  # with the ground
_USUAL_COLORS = 6
_HUES = 6  # levels by which chroma varies in a colour photo, and not in one of a sketch


class Subject(NamedTuple):
    """An RGB image, with one pixel to a cell if it is pixel art."""

    image: Image.Image
    ground: Ground
    is_pixel_art: bool
    usual_colors: int  # how many it gets if the caller names no number
    is_exact: bool = False  # an artist chose each colour, so none is noise or a blurred edge
    photo: Image.Image | None = None  # if its fine detail is texture: in RGBA, without its ground


def subject_of(file: Opened, largest_flat_art: int = _LARGEST_PIXEL_ART) -> Subject:
    is_small = max(file.image.size) <= _SMALL
    image = file.image if file.is_jpeg or is_small else unscaled(file.image)
    ground = ground_of(image)
    bare = on_paper(image, is_pixel_art=True)
    inside = bare.crop(figure_of(bare, ground.color, noise=20).getbbox())
    if not is_small and (cells := cells_of(inside)):
        return Subject(cells, ground_of(cells.convert("RGBA")), True, _MOST_FLAT_COLORS)
    is_flat = not file.is_jpeg and image.getcolors(_MOST_FLAT_COLORS) is not None
    was_scaled = image.size != file.image.size
    if is_flat and not file.is_feathered:
        is_pixel_art = max(image.size) <= largest_flat_art
    else:
        is_pixel_art = max(image.size) <= (_LARGEST_PIXEL_ART if was_scaled else LARGEST_ICON)
    is_sprite = is_small or (is_pixel_art and was_scaled)
    photo = image if not (is_flat or is_pixel_art) and _is_textured(inside, ground) else None
    if is_sprite or (is_flat and (is_pixel_art or not is_grey(image))):
        colors = _MOST_FLAT_COLORS
    else:
        has_hues = photo and max(ImageStat.Stat(inside.convert("YCbCr")).stddev[1:]) > _HUES
        colors = _USUAL_COLORS if has_hues or is_cut_out(image) else 1
    flat = on_paper(image, is_pixel_art=is_pixel_art)
    if photo and ground == PAPER and not is_cut_out(photo):
        photo.putalpha(figure_of(flat, WHITE))
    return Subject(flat, ground, is_pixel_art, colors, is_sprite and is_flat, photo)
