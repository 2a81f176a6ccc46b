import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from tests.image.images import read
from tests.nonogram.oracles import pieces_and_holes

POINTS = st.tuples(st.integers(0, 150), st.integers(0, 150))
STROKES = st.tuples(POINTS, POINTS, st.sampled_from(["black", "red", "gold"]), st.integers(1, 40))
OPTIONS = st.sampled_from([{}, {"height": 15}, {"colors": 1}, {"outline": True}, {"crop": False}])


def is_mirrored(picture):
    return all(row == row[::-1] for row in picture.to_rows())


def face():
    page = Image.new("RGBA", (301, 301))
    pen = ImageDraw.Draw(page)
    pen.circle((150, 150), 140, "gold")
    pen.circle((100, 110), 20, "black")
    pen.circle((202, 111), 20, "black")
    pen.arc((70, 70, 230, 230), 30, 150, "black", 10)
    return page


@settings(max_examples=40)
@given(st.lists(STROKES, max_size=4), st.integers(5, 30), OPTIONS, st.booleans())
def test_a_symmetric_image_gives_a_symmetric_picture(strokes, width, options, is_smooth):
    page = Image.new("RGBA", (221, 221))
    ImageDraw.Draw(page).circle((100, 180), 30, "navy")
    for start, end, color, pen in strokes:
        ImageDraw.Draw(page).line([start, end], color, pen)
    pixels = np.array(page.reduce(2) if is_smooth else page)
    half = len(pixels) // 2
    pixels[:, -half:] = pixels[:, half - 1 :: -1]
    assert is_mirrored(read(Image.fromarray(pixels), width=width, **options))


@pytest.mark.parametrize("width", [10, 15, 16])
def test_so_does_one_that_is_symmetric_only_to_the_eye(width):
    assert is_mirrored(read(face(), width=width))
    turned = read(face().transpose(Image.Transpose.TRANSPOSE), width=width).to_rows()
    assert turned == turned[::-1]


def test_a_feature_on_one_side_stays_there():
    page = face()
    ImageDraw.Draw(page).circle((220, 160), 12, "blue")
    picture = read(page, width=15)
    assert picture[8, 11] != picture[8, 3]


def test_so_does_small_print_on_a_board_that_can_show_it():
    page = Image.new("RGB", (301, 301), "white")
    ImageDraw.Draw(page).circle((150, 150), 140, "gold")
    ImageDraw.Draw(page).text((150, 150), "small print", "brown", anchor="mm")
    assert not is_mirrored(read(page, width=200))


def test_so_does_a_hairline():
    clock = Image.new("L", (601, 601), "white")
    ImageDraw.Draw(clock).circle((300, 300), 280, outline="black", width=40)
    ImageDraw.Draw(clock).line((300, 300, 480, 300), "black", 2)
    picture = read(clock, width=15)
    assert (picture[7, 4], picture[7, 10]) == (0, 1)


@pytest.mark.parametrize("width", [14, 15])
@pytest.mark.parametrize("x", [147, 150, 153])
def test_a_stem_near_the_middle_survives(x, width):
    page = Image.new("L", (301, 301), "white")
    ImageDraw.Draw(page).ellipse((0, 0, 300, 150), "black")
    ImageDraw.Draw(page).line((x, 100, x, 300), "black", 2)
    picture = read(page, width=width)
    assert pieces_and_holes(picture) == (1, 0)
    assert any(picture.to_rows()[-1])
