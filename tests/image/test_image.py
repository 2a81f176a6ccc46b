import io
import json
import subprocess
import sys

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor, ImageDraw

from cluegrid import FormatError, InvalidPuzzleError, Rectangle, formats, image
from tests.image.images import ART, INKS, drawn, expected, looks, painted, read
from tests.nonogram.model.test_palette import are_distinct


@given(
    st.lists(st.text(".wkr", min_size=7, max_size=7), max_size=5), st.sampled_from([1, 6, 7, 16])
)
def test_pixel_art_is_read_cell_for_cell_at_any_scale(rows, scale):
    rows = [".k.r...", *rows]
    art = drawn(rows)
    assert looks(
        read(art.resize((art.width * scale, art.height * scale), Image.NEAREST))
    ) == expected(rows)


def test_pixel_art_that_was_scaled_by_a_fraction():
    assert looks(read(drawn(ART).resize((128, 77), Image.NEAREST))) == expected(ART)


def test_a_gif_keeps_its_transparency():
    assert looks(read(drawn(ART), "GIF")) == expected(ART)


FILES = [
    ("PNG", "RGB"),
    ("PNG", "RGBA"),
    ("PNG", "P"),
    ("PNG", "L"),
    ("GIF", "RGBA"),
    ("BMP", "RGB"),
]
GREYS = st.integers(0, 31).map(lambda level: "#" + f"{level * 8 + 7:02x}" * 3)
# Any two differ to the eye, though many are too near to serve as two clue colours.
SHADES = st.sampled_from(
    [
        *("#ffffff", "#ffece4", "#e0e0e0", "#7f7f7f", "#181820", "#000000"),
        *("#c81e1e", "#b01818", "#55aa44", "#66bb55", "#66aaff", "#f0c020"),
    ]
)


@st.composite
def sprites(draw):
    """Rows of colours, perhaps in blocks of two by two, perhaps in a frame. None is transparent."""
    kind, mode = draw(st.sampled_from(FILES))
    colors = draw(st.lists(GREYS if mode == "L" else SHADES, min_size=2, max_size=5, unique=True))
    if mode in ("RGBA", "P") and draw(st.booleans()):
        colors[0] = None
    signs, width = st.sampled_from(colors), draw(st.integers(1, 6))
    rows = draw(st.lists(st.lists(signs, min_size=width, max_size=width), min_size=1, max_size=5))
    if draw(st.booleans()):
        frame = [[colors[0]] * (width + 2)]
        rows = [*frame, *([colors[0], *row, colors[0]] for row in rows), *frame]
    scale = draw(st.sampled_from([1, 2, 5]))
    rows = [[color for color in row for _ in range(scale)] for row in rows for _ in range(scale)]
    assume({color for row in rows for color in row} != {None, "#ffffff"})  # a white icon
    return rows, kind, mode


@settings(max_examples=150)
@given(sprites())
def test_a_small_image_keeps_every_pixel_and_its_colour(sprite):
    rows, kind, mode = sprite
    art = Image.new("RGBA", (len(rows[0]), len(rows)))
    art.putdata([ImageColor.getcolor(color or "#0000", "RGBA") for row in rows for color in row])
    file = io.BytesIO()
    (art.quantize() if mode == "P" else art.convert(mode)).save(file, kind)
    picture = image.read(io.BytesIO(file.getvalue()))
    assert painted(picture) == [[color or "#ffffff" for color in row] for row in rows]
    assert picture.palette.index("#ffffff") == 0
    if kind == "PNG":
        puzzle = formats.read(io.BytesIO(file.getvalue()))
        assert (puzzle.goal, puzzle.palette) == (picture, picture.palette)


def test_the_reference_pixel_art(reference_data):
    for line in (reference_data / "pixels" / "expected.jsonl").read_text().splitlines():
        case = json.loads(line)
        colors = case.get("colours", {"#": "#000000", ".": "#ffffff"})
        picture = image.read(reference_data / "pixels" / case["file"])
        assert painted(picture) == [[colors[sign] for sign in row] for row in case["picture"]]


@pytest.mark.parametrize(
    ("rows", "shape"),
    [
        (["kkw", "kwr"], "##. #.2"),
        (["kkk", "kwk", "kkk"], "### #.# ###"),
        (["rrr", "rkr", "rrr"], "### #2# ###"),
        (["yyy", "yky", "yyy"], "### #2# ###"),
        (["yyyy", "ywky", "yyyy"], "#### #.2# ####"),
    ],
)
@pytest.mark.parametrize("scale", [1, 20])
def test_the_background_of_pixel_art_is_white_whatever_frames_it(rows, shape, scale):
    art = drawn(rows)
    picture = read(art.resize((art.width * scale, art.height * scale), Image.NEAREST))
    assert str(picture).split() == shape.split()


@pytest.mark.parametrize("rows", [["rrr", "rkr", "rrr"], ["yyy", "yky", "yyy"]])
def test_in_black_it_is_the_dark_of_pixel_art_that_draws(rows):
    assert str(read(drawn(rows), colors=1)) == "...\n.#.\n..."


def test_a_small_image_of_many_colours_gets_those_that_can_be_told_apart():
    ramp = Image.linear_gradient("L").resize((40, 40))
    picture = read(Image.merge("RGB", (ramp, ramp.rotate(90), ramp)))
    assert (picture.topology, are_distinct(picture.palette)) == (
        Rectangle(width=40, height=40),
        True,
    )
    assert len(picture.palette) > 8


@pytest.mark.parametrize(
    ("ink", "seen"), [("#ffd700", ["#ffffff", "#ffd700"]), ("#ffffff", ["#102060", "#ffffff"])]
)
def test_the_coloured_ground_of_a_drawing_is_paper_unless_there_is_white_on_it(ink, seen):
    row = painted(read(disc("#102060", ink), width=15, colors=2, crop=False))[7]
    assert [row[0], row[3]] == seen


def test_ink_that_reaches_much_of_the_border_is_not_the_background():
    rows = ["kkkkk", "kkwkk", "kkwkr", "rrrrr"]
    assert looks(read(drawn(rows))) == expected(rows)


def test_exif_rotation_is_honoured():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert looks(read(drawn(["k..", "r.k"]), saving={"exif": exif})) == expected(["rk", "..", "k."])


def test_sixteen_bits_of_grey():
    grey = Image.new("I;16", (2, 1))
    grey.putdata([0x2020, 0xFFFF])
    assert looks(read(grey)) == [["#202020", None]]


def photo():
    picture = Image.new("RGB", (600, 300), "#e4e9f2")
    ImageDraw.Draw(picture).rectangle((0, 0, 299, 149), fill="#202040")
    ImageDraw.Draw(picture).rectangle((450, 150, 599, 299), fill="#c81e1e")
    return Image.blend(picture, Image.radial_gradient("L").resize(picture.size).convert("RGB"), 0.1)


def test_a_photo_is_reduced_in_its_own_aspect_ratio():
    assert str(read(photo(), "JPEG", width=4)) == "##..\n...#"
    assert str(read(photo(), "JPEG", width=4, colors=2)) == "##..\n...2"
    usual = read(photo(), "JPEG")
    assert (usual.topology.width, usual.topology.height, usual.palette[1]) == (50, 25, "#000000")


def test_one_colour_inks_all_of_a_cut_out_but_its_white():
    assert looks(read(drawn(ART), colors=1)) == expected(["..kk.", ".kk..", "kkkkk"])


def disc(ground, ink):
    picture = Image.new("RGBA", (900, 900), ground)
    ImageDraw.Draw(picture).ellipse((100, 100, 800, 800), ink)
    ImageDraw.Draw(picture).ellipse((380, 380, 520, 520), "black")
    return picture.resize((300, 300), Image.LANCZOS)


def test_a_smooth_icon_of_few_colours_is_no_pixel_art():
    icon = Image.new("RGBA", (128, 128), "teal")
    icon.putalpha(disc("black", "white").convert("L").resize(icon.size))
    assert read(icon).topology == Rectangle(width=40, height=40)


def test_a_smooth_cut_out_keeps_its_details():
    picture = read(disc(INKS["."], "gold"), width=15)
    assert len({picture[0, 0], picture[7, 3], picture[7, 7]}) == 3


@pytest.mark.parametrize(("ground", "ink"), [("white", "orange"), ("#101020", "#e0e0c0")])
def test_a_subject_stands_out_from_a_light_or_a_dark_ground(ground, ink):
    picture = read(disc(ground, ink).convert("RGB"), "JPEG", width=15)
    assert (picture[0, 0], picture[7, 3]) == (0, 1)


def test_a_thin_line_does_not_vanish():
    picture = Image.new("L", (600, 600), 255)
    ImageDraw.Draw(picture).line((0, 310, 600, 310), fill=0, width=2)
    assert str(read(picture)) == str(read(picture, "JPEG")) == "#" * 50


def test_the_noise_of_a_jpeg_is_no_pixel_art():
    picture = read(drawn(["wkkw", "wwkw"]).resize((160, 80), Image.NEAREST).convert("RGB"), "JPEG")
    assert (picture.topology.width, len(picture.palette)) == (40, 2)


def test_a_blank_image_is_an_empty_picture():
    assert str(read(drawn(["..."]))) == str(read(drawn(["www"]))) == "..."


def test_a_drawing_of_which_nothing_would_show_is_refused():
    faint = disc("white", "#f4f4f4").crop((0, 0, 300, 110))
    with pytest.raises(FormatError, match=r"too faint .* give threshold= \(--threshold\)"):
        read(faint)
    assert any(read(faint, threshold=250).values())


def test_bad_input_is_named(tmp_path):
    path = tmp_path / "a.png"
    photo().save(path)
    for options in (
        *({name: value} for name in ("width", "height", "colors") for value in (0, 9999)),
        *({"threshold": value} for value in (-1, 0.5, 256)),
        {"outline": True, "colors": 2},
    ):
        with pytest.raises(InvalidPuzzleError, match=next(iter(options))):
            image.read(path, **options)
    for content, cause in [
        (path.read_bytes()[:999], "cannot read the image"),
        (b"", "not an image"),
    ]:
        path.write_bytes(content)
        with pytest.raises(FormatError, match=rf"a\.png: {cause}"):
            image.read(path)


@pytest.mark.parametrize(
    ("missing", "words", "extra"),
    [
        ("PIL", ["from-image", "a.png"], "image"),
        ("reportlab", ["print", "1:1/1", "-o", "a.pdf"], "pdf"),
    ],
)
def test_a_missing_extra_gets_one_line(missing, words, extra, tmp_path):
    program = f"""
import sys
sys.modules[{missing!r}] = None
from importlib.metadata import distribution
sys.exit(distribution("cluegrid").entry_points["cluegrid"].load()({words!r}))
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"needs the {extra} extra: pip install " in done.stderr
