import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from cluegrid import FormatError, InvalidPuzzleError, image
from tests.image.images import ART, INKS, drawn, expected, looks, read


@given(
    st.lists(st.text(".wkr", min_size=7, max_size=7), max_size=5), st.sampled_from([1, 2, 7, 16])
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


def test_without_transparency_the_background_is_white_or_else_the_border():
    assert looks(read(drawn(["kkw", "kwr"]))) == expected(["kk.", "k.r"])
    with pytest.warns(UserWarning, match="took the dark ground for paper"):
        assert looks(read(drawn(["rrr", "rkr", "rrr"]))) == expected(["...", ".k.", "..."])


def test_ink_that_reaches_much_of_the_border_is_not_the_background():
    rows = ["kkkkk", "kkwkk", "kkwkr", "rrrrr"]
    assert looks(read(drawn(rows))) == expected(rows)


def test_white_changes_places_with_a_ground_of_another_colour():
    with pytest.warns(UserWarning, match="dark ground"):
        assert looks(read(drawn(["rrrr", "rwkr", "rrrr"]))) == expected(["....", ".rk.", "...."])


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
    assert (usual.topology.width, usual.topology.height, usual.palette[1]) == (30, 15, "#000000")


def test_one_colour_inks_all_of_a_cut_out_but_its_white():
    assert looks(read(drawn(ART), colors=1)) == expected(["..kk.", ".kk..", "kkkkk"])


def disc(ground, ink):
    picture = Image.new("RGBA", (900, 900), ground)
    ImageDraw.Draw(picture).ellipse((100, 100, 800, 800), ink)
    ImageDraw.Draw(picture).ellipse((380, 380, 520, 520), "black")
    return picture.resize((300, 300), Image.LANCZOS)


def test_a_smooth_cut_out_keeps_its_details():
    picture = read(disc(INKS["."], "gold"), width=15)
    assert len({picture[0, 0], picture[7, 3], picture[7, 7]}) == 3


@pytest.mark.filterwarnings("ignore:took the dark ground")
@pytest.mark.parametrize(("ground", "ink"), [("white", "orange"), ("#101020", "#e0e0c0")])
def test_a_subject_stands_out_from_a_light_or_a_dark_ground(ground, ink):
    picture = read(disc(ground, ink).convert("RGB"), "JPEG", width=15)
    assert (picture[0, 0], picture[7, 3]) == (0, 1)


def test_a_thin_line_does_not_vanish():
    picture = Image.new("L", (600, 600), 255)
    ImageDraw.Draw(picture).line((0, 310, 600, 310), fill=0, width=2)
    assert read(picture).to_rows()[15] == read(picture, "JPEG").to_rows()[15] == [1] * 30


def test_the_noise_of_a_jpeg_is_no_pixel_art():
    picture = read(drawn(["wkkw", "wwkw"]).resize((160, 80), Image.NEAREST).convert("RGB"), "JPEG")
    assert (picture.topology.width, len(picture.palette)) == (30, 2)


def test_a_blank_image_is_an_empty_picture():
    assert str(read(drawn(["..."]))) == str(read(drawn(["www"]))) == "..."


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
