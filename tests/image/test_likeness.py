"""What makes an image recognisable survives, and the options do what they say."""

from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from cluegrid import Rectangle, image
from tests.image.images import drawn, expected, looks, read
from tests.nonogram.model.test_palette import are_distinct
from tests.nonogram.oracles import pieces_and_holes

DATA = Path(__file__).parent / "data"
FACE = ["..kkkk..", ".k....k.", "k.k..k.k", "k......k", "k.kkkk.k", ".k....k.", "..kkkk.."]


@pytest.mark.parametrize("width", [10, 11, 12, 13, 17, 45])
def test_an_umbrella_keeps_its_shaft(width):
    picture = image.read(DATA / "umbrella.png", width=width)
    assert pieces_and_holes(picture)[0] == 1
    assert all(map(any, picture.to_rows()[width // 4 : -1]))


def test_an_eye_keeps_its_outer_circle():
    assert pieces_and_holes(image.read(DATA / "eye.png", width=20)) == (2, 1)


POINTS = st.tuples(st.integers(10, 230), st.integers(10, 230))


@settings(max_examples=20)
@given(st.lists(POINTS, min_size=1, max_size=3), st.integers(1, 20), st.integers(10, 24))
def test_a_stroke_from_a_solid_area_stays_joined_to_it_and_reaches_its_end(path, pen, width):
    page = Image.new("L", (240, 240), "white")
    ImageDraw.Draw(page).ellipse((80, 80, 160, 160), "black")
    ImageDraw.Draw(page).line([(120, 120), *path], "black", pen, joint="curve")
    picture = read(page, width=width, crop=False)
    assert pieces_and_holes(picture)[0] == 1
    x, y = (each * width / 240 - 0.5 for each in path[-1])
    assert min(max(abs(r - y), abs(c - x)) for (r, c), ink in picture.items() if ink) <= 2


def test_a_box_keeps_its_corners_and_a_solid_its_slit():
    page = Image.new("L", (600, 300), "white")
    ImageDraw.Draw(page).rectangle((70, 70, 230, 230), outline="black", width=3)
    ImageDraw.Draw(page).rectangle((300, 50, 549, 249), "black")
    ImageDraw.Draw(page).line((425, 0, 425, 299), "white", 9)
    assert str(read(page, width=12, crop=False)).split()[1:3] == [".####.##.##.", ".#..#.##.##."]


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize(("left", "apart", "pen"), [(102, 26, 3), (110, 28, 8), (98, 44, 6)])
def test_two_close_lines_stay_two(left, apart, pen, kind):
    page = Image.new("L", (301, 301), "white")
    for x in (left, left + apart):
        ImageDraw.Draw(page).line((x, 20, x, 280), "black", pen)
    picture = read(page, kind, width=15, crop=False)
    assert pieces_and_holes(picture) == (2, 0)
    assert {sum(row) for row in picture.to_rows()[1:-1]} == {2}


@pytest.mark.parametrize("eye", [(60, 150), (150, 62), (92, 92), (212, 100), (205, 215)])
def test_an_eye_stays_clear_of_the_outline(eye):
    page = Image.new("L", (301, 301), "white")
    ImageDraw.Draw(page).ellipse((20, 20, 280, 280), outline="black", width=5)
    ImageDraw.Draw(page).circle(eye, 18, "black")
    assert pieces_and_holes(read(page, width=15, crop=False)) == (2, 1)


def test_dust_beside_a_line_is_no_stroke():
    page = Image.new("L", (301, 301), "white")
    ImageDraw.Draw(page).line((110, 0, 110, 300), "black", 5)
    clean = read(page, width=15, crop=False)
    for y in range(30, 280, 20):
        ImageDraw.Draw(page).circle((138, y), 2, "black")
    assert read(page, width=15, crop=False) == clean


def test_the_grey_of_a_hairline_is_no_second_ink():
    page = Image.new("RGBA", (900, 900), "white")
    page.paste((0, 0, 0, 0), (0, 0, 900, 30))
    ImageDraw.Draw(page).ellipse((100, 100, 800, 800), outline="black", width=20)
    ImageDraw.Draw(page).line((300, 450, 600, 450), "black", 2)
    picture = read(page.resize((225, 225), Image.LANCZOS), width=30)
    assert (len(picture.palette), picture[14, 15] + picture[15, 15]) == (2, 1)


@pytest.mark.parametrize(("other", "inks"), [("#333333", 1), ("#3e2723", 1), ("#000080", 2)])
def test_dark_colours_that_print_alike_become_one(other, inks):
    page = Image.new("RGB", (301, 301), "white")
    ImageDraw.Draw(page).circle((100, 150), 80, "black")
    ImageDraw.Draw(page).circle((220, 150), 60, other)
    assert len(read(page).palette) == inks + 1


def test_the_grain_of_a_photo_leaves_few_specks():
    grain = Image.frombytes("L", (150, 150), Random(1).randbytes(150 * 150))
    fur = ImageOps.colorize(
        grain.filter(ImageFilter.GaussianBlur(2)), "black", "orange", blackpoint=85, whitepoint=160
    )
    page = Image.new("RGBA", (170, 170))
    page.paste(fur, (10, 10))
    picture = read(page)
    around = {cell: map(picture.get, picture.topology.neighbors(cell)) for cell in picture}
    assert len(picture.palette) > 2
    assert sum(picture[cell] not in around[cell] for cell in picture) < len(picture) / 50


@pytest.mark.parametrize(("pixels", "cells"), [((401, 301), (46, 35)), ((201, 603), (17, 50))])
def test_the_usual_size_goes_by_area_and_fits_a_page(pixels, cells):
    page = Image.new("L", pixels, "white")
    ImageDraw.Draw(page).ellipse((0, 0, *pixels), "black")
    assert read(page).topology == Rectangle(width=cells[0], height=cells[1])


def ring(pen):
    page = Image.new("L", (301, 301), "white")
    ImageDraw.Draw(page).circle((150, 150), 140, outline="black", width=pen)
    return page


@pytest.mark.parametrize("pen", [4, 60])
def test_a_drawing_in_lines_stays_black(pen):
    picture = read(ring(pen))
    assert (picture.topology.width, picture.palette) == (40, ("#ffffff", "#000000"))


def test_a_cut_out_that_is_partly_white_gets_an_outline_there():
    page = Image.new("RGBA", (301, 301))
    ImageDraw.Draw(page).circle((150, 150), 140, "white")
    ImageDraw.Draw(page).pieslice((10, 10, 290, 290), 90, 270, "orange")
    rows = [[color for color in row if color] for row in looks(read(page))]
    assert {row[-1] for row in rows} == {"#000000"}
    assert rows[20] == ["#ffa500"] * 20 + ["#000000"]


def test_a_hairline_on_transparency_stays_whole():
    page = Image.new("RGBA", (903, 903))
    ImageDraw.Draw(page).circle((450, 450), 420, outline="black", width=2)
    page = page.reduce(3)
    assert pieces_and_holes(read(page, colors=1)) == (1, 1)


def grainy(page):
    grain = Image.frombytes("L", page.size, Random(1).randbytes(page.width * page.height))
    return Image.blend(page, grain.convert("RGB"), 0.1)


def test_a_photo_keeps_its_colours_and_an_eye_and_loses_its_grain():
    page = Image.new("RGB", (400, 400), "darkgreen")
    ImageDraw.Draw(page).circle((200, 200), 150, "orange")
    ImageDraw.Draw(page).circle((155, 155), 7, "black")
    picture = read(grainy(page), "JPEG", crop=False)
    ground, face, eye = (bytes.fromhex(looks(picture)[at][at][1:]) for at in (1, 22, 15))
    assert ground[1] > 2 * ground[0]
    assert face[0] > 200 > 60 > eye[0]
    assert len({picture[row, column] for row in range(19, 28) for column in range(14, 27)}) == 1


def test_shades_of_a_photo_that_merge_give_their_mean():
    page = Image.new("RGB", (400, 400), "skyblue")
    page.paste((110, 80, 80), (50, 50, 350, 210))
    page.paste((140, 90, 60), (50, 210, 350, 350))
    cells = looks(read(grainy(page), "JPEG"))
    assert cells[12][20] == cells[28][20]
    assert tuple(bytes.fromhex(cells[12][20][1:])) == pytest.approx((124, 89, 76), abs=6)


def test_a_cut_out_keeps_its_black_outline_beside_five_colours():
    page = Image.new("RGBA", (900, 900))
    for nth, color in enumerate(["red", "gold", "green", "blue", "violet"]):
        ImageDraw.Draw(page).pieslice((9, 9, 890, 890), 72 * nth, 72 * nth + 72, color, "black", 18)
    picture = read(page.resize((301, 301)))
    assert (len(picture.palette), looks(picture)[20][0]) == (7, "#000000")


def test_a_photo_of_a_sketch_stays_black():
    sketch = grainy(ImageOps.colorize(ring(6), "black", "wheat"))
    assert read(sketch, "JPEG").palette == ("#ffffff", "#000000")


@pytest.mark.parametrize(("name", "colors"), [("ring.webp", 1), ("penguin.png", 2)])
def test_no_colour_looks_like_another_or_like_the_paper(name, colors):
    palette = image.read(DATA / name).palette
    assert len(palette) == colors + 1
    assert are_distinct(palette)


@settings(max_examples=40)
@given(st.binary(min_size=48, max_size=48), st.sampled_from([2, 9, 16]))
def test_nor_does_it_in_pixel_art_if_the_colours_are_counted(pixels, colors):
    palette = read(Image.frombytes("RGB", (4, 4), pixels), colors=colors).palette
    assert are_distinct(palette)
    assert len(palette) <= colors + 1


def test_a_screenshot_of_a_grid_gives_its_cells():
    assert looks(image.read(DATA / "grid-screenshot.png")) == expected(FACE)


def ruled(rows, pitch, rule, margin):
    size = (round(len(rows[0]) * pitch), round(len(rows) * pitch))
    page = drawn([row.replace(".", "w") for row in rows]).resize(size, Image.NEAREST).convert("RGB")
    pen = ImageDraw.Draw(page)
    for nth in range(9):
        at, width = round(nth * pitch), 1 if nth % 5 else 3
        pen.line((at, 0, at, size[1]), rule, width)
        pen.line((0, at, size[0], at), rule, width)
    return ImageOps.expand(page, margin, "white")


@pytest.mark.parametrize(
    ("kind", "pitch", "rule", "margin"),
    [
        ("PNG", 12, "black", 0),
        ("PNG", 17.4, "#ccc", 25),
        ("JPEG", 30, "#888", 9),
        ("WEBP", 21, "#48c", 40),
    ],
)
def test_whatever_its_rules_margin_and_file(kind, pitch, rule, margin):
    picture = read(ruled(FACE, pitch, rule, margin), kind)
    assert picture.to_rows() == [[sign == "k" for sign in row] for row in FACE]


def test_a_drawing_of_empty_squares_is_no_screenshot():
    assert pieces_and_holes(read(ruled(["." * 8] * 7, 40, "black", 9), colors=1)) == (1, 7 * 6)


@pytest.mark.parametrize("skin", ["gold", "firebrick", "white"])
def test_a_face_in_black_and_white_keeps_its_eyes_and_mouth(skin):
    page = Image.new("RGBA", (400, 400))
    pen = ImageDraw.Draw(page)
    pen.ellipse((10, 10, 390, 390), skin)
    for box in [(110, 110, 170, 170), (230, 110, 290, 170), (130, 250, 270, 310)]:
        pen.ellipse(box, "#302010")
    picture = read(page, width=20, colors=1)
    assert pieces_and_holes(picture) in [(1, 3), (4, 1)]  # solid with holes, or drawn in lines
    assert picture[7, 7] == picture[7, 13] == picture[14, 10] != picture[10, 10]


def test_a_white_icon_is_drawn_in_black():
    assert looks(read(drawn([".w.", "ww."]))) == expected([".k.", "kk."])


def test_a_pbms_ink_is_ink():
    assert str(image.read(DATA / "black-frame.pbm")).split()[:2] == ["######", "#....#"]
    large = Image.open(DATA / "black-frame.pbm").resize((601, 499))
    assert read(large, "PPM")[0, 0] == 1


@pytest.mark.parametrize("options", [{}, {"colors": 1}, {"threshold": 128}, {"invert": False}])
def test_cropping_spares_a_frame_of_ink(options):
    framed = DATA / "black-frame.pbm"
    assert image.read(framed, crop=True, **options) == image.read(framed)


def blocks(ground="white", ink="black"):
    page = Image.new("L", (301, 301), ground)
    ImageDraw.Draw(page).rectangle((50, 100, 250, 250), ink)
    return page


def test_height_sets_the_size_and_with_width_the_picture_is_centred():
    assert str(read(blocks(), height=3, crop=True)) == "####\n####\n####"
    assert str(read(blocks(), width=6, height=3, crop=True)) == ".####.\n.####.\n.####."


def test_margins_go_unless_they_are_asked_for_or_belong_to_pixel_art():
    assert str(read(blocks(), "JPEG", width=6, crop=False)).split()[1:3] == ["......", ".####."]
    assert str(read(blocks(), "JPEG", width=4)) == "####\n####\n####"
    assert str(read(drawn(["...", ".k."]))) == "...\n.#."


def test_cropping_pixel_art_keeps_its_cells_and_a_blank_image_all_of_them():
    assert str(read(drawn(["....", ".kk.", ".k.."]), crop=True)) == "##\n#."
    assert str(read(drawn(["..."]), crop=True)) == "..."


def test_a_threshold_divides_ink_from_paper():
    ramp = Image.frombytes("L", (5, 1), bytes([255, 200, 100, 0, 255]))
    found = [str(read(ramp, threshold=level)) for level in (50, 150, 250)]
    assert found == ["...#.", "..##.", ".###."]


@pytest.mark.parametrize(("ground", "ink"), [("white", "black"), ("black", "white")])
def test_invert_says_whether_light_or_dark_is_ink(ground, ink):
    for invert, inked in ((True, "white"), (False, "black")):
        picture = read(blocks(ground, ink), width=6, invert=invert, crop=False)
        assert (picture[0, 0], picture[3, 3]) == (ground == inked, ink == inked)


def test_an_outline_is_hollow():
    assert str(read(blocks(), width=4, crop=True, outline=True)) == "####\n#..#\n####"


def test_a_pale_part_of_a_cut_out_becomes_an_ink():
    page = Image.new("RGBA", (301, 301))
    ImageDraw.Draw(page).circle((150, 150), 140, "#e4e4e4")
    ImageDraw.Draw(page).circle((150, 150), 40, "red")
    picture = read(page, width=15)
    assert (picture.palette, picture[7, 2]) == (("#ffffff", "#d6d6d6", "#ff0000"), 1)


def test_a_transparent_corner_makes_no_cut_out():
    page = blocks().convert("RGBA")
    page.putpixel((0, 0), (0, 0, 0, 0))
    assert str(read(page, width=4)) == "####\n####\n####"


def test_fine_hatching_does_not_blacken_a_small_board():
    page = Image.new("RGB", (301, 301), "white")
    ImageDraw.Draw(page).rectangle((0, 0, 300, 150), "gold")
    for x in range(3, 300, 8):
        ImageDraw.Draw(page).line((x, 20, x, 130), "black", 2)
    assert looks(read(page, width=15))[3].count("#000000") < 15 / 2


def test_a_deepened_tint_stays_apart_from_the_grey_around_it():
    page = Image.new("RGBA", (301, 301))
    ImageDraw.Draw(page).circle((150, 150), 140, "#b0b0b0")
    ImageDraw.Draw(page).circle((150, 150), 60, "#e0e0e0")
    assert read(page, width=15).palette == ("#ffffff", "#b0b0b0", "#d6d6d6")
