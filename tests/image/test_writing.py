import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from cluegrid import FormatError, Hexagon, Picture, image
from tests.image.images import looks, read

PALETTES = st.lists(
    st.integers(0, 0xFFFFFF).map("#{:06x}".format), min_size=4, max_size=4, unique=True
)
BOAT = Picture.from_rows(
    [".2..", ".22.", "####", ".##."], palette=["#ffffff", "#000000", "#d02020"]
)


def written(picture):
    file = io.BytesIO()
    image.write(picture, file)
    file.seek(0)
    return file


@settings(max_examples=50)
@given(st.lists(st.text("0123", min_size=4, max_size=4), min_size=1, max_size=4), PALETTES)
def test_any_picture_comes_back_with_its_palette(rows, palette):
    picture = Picture.from_rows(rows, palette=palette)
    again = image.read(written(picture))
    assert (again, again.palette) == (picture, picture.palette)


@pytest.mark.parametrize("rows", [["##..", "##.."], ["###", "#.#", "###"], ["#." * 150], ["."]])
def test_also_one_that_looks_scaled_framed_or_too_large_for_pixel_art(rows, tmp_path):
    image.write(Picture.from_rows(rows), tmp_path / "a.png")
    assert image.read(tmp_path / "a.png") == Picture.from_rows(rows)


def saved_by_an_editor(canvas, notes):
    kept = PngInfo()
    for key, text in notes.items():
        kept.add_text(key, text)
    return read(canvas, saving={"pnginfo": kept})


@pytest.mark.parametrize("keeps_notes", [True, False])
def test_retouching_in_an_editor(keeps_notes):
    original = Image.open(written(BOAT))
    canvas = original.convert("RGBA")
    for x, color in enumerate([(5, 5, 5, 255), (0, 0, 0, 0), (0, 0, 255, 255)]):
        canvas.putpixel((x, 0), color)
    picture = saved_by_an_editor(canvas, original.text if keeps_notes else {})
    assert looks(picture) == [["#000000", None, "#0000ff", None], *looks(BOAT)[1:]]


def test_enlarging_in_an_editor():
    original = Image.open(written(BOAT))
    assert saved_by_an_editor(original.resize((40, 40), Image.NEAREST), original.text) == BOAT


def test_what_an_image_cannot_hold_is_refused():
    with pytest.raises(FormatError, match="holds a rectangle"):
        written(Picture.from_cells(Hexagon(2), []))
    with pytest.raises(FormatError, match="colours 1 and 2 are both #000000"):
        written(Picture.from_rows(["12"], palette=["#ffffff", "#000000", "#000000"]))


def test_a_picture_too_wide_to_be_read_back_is_refused(tmp_path):
    widest, file = Picture.from_rows(["#." * 1000]), tmp_path / "a.png"
    image.write(widest, file)
    with pytest.raises(FormatError, match="at most 2000 cells a side"):
        image.write(Picture.from_rows(["#." * 1000 + "#"]), file)
    assert image.read(file) == widest
