"""What kind of image this is: pixel art, a drawing or a photo, and on what ground."""

from typing import NamedTuple

from PIL import Image

from cluegrid.image._ground import Ground, cropped, ground_of, is_cut_out, on_paper
from cluegrid.image._lattice import cells_of
from cluegrid.image._opening import Opened
from cluegrid.image._pixel_art import unscaled

_LARGEST_PIXEL_ART = 200  # cells a side
_LARGEST_ICON = 60
_MOST_FLAT_COLORS = 33  # with the ground
_CUT_OUT_COLORS = 4


class Subject(NamedTuple):
    """An RGB image, with one pixel to a cell if it is pixel art."""

    image: Image.Image
    ground: Ground
    is_pixel_art: bool
    usual_colors: int  # how many it gets if the caller names no number


def subject_of(file: Opened) -> Subject:
    image = file.image if file.is_jpeg else unscaled(file.image)
    ground = ground_of(image)
    if cells := cells_of(cropped(on_paper(image, is_pixel_art=True), ground.color, noise=20)):
        return Subject(cells, ground_of(cells.convert("RGBA")), True, _MOST_FLAT_COLORS)
    is_flat = not file.is_jpeg and image.getcolors(_MOST_FLAT_COLORS) is not None
    was_scaled = image.size != file.image.size
    is_pixel_art = max(image.size) <= (
        _LARGEST_PIXEL_ART if is_flat or was_scaled else _LARGEST_ICON
    )
    is_grey = not image.convert("RGB").convert("HSV").getchannel("S").getbbox()
    if (is_flat and (is_pixel_art or not is_grey)) or (is_pixel_art and was_scaled):
        colors = _MOST_FLAT_COLORS
    else:
        colors = _CUT_OUT_COLORS if is_cut_out(image) else 1
    return Subject(on_paper(image, is_pixel_art=is_pixel_art), ground, is_pixel_art, colors)
