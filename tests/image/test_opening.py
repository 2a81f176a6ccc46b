import io
import struct
import subprocess
import sys
import warnings
import zlib
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageDraw

from cluegrid import FormatError, image
from tests.image.images import ART, drawn, expected, looks, read

# Under this cap, a full-size copy in RGBA of either large image does not fit.
CAPPED = """
import resource, sys
from cluegrid import image
resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))
print(image.read(sys.argv[1], width=4, crop=False))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize(
    ("name", "mode", "size"), [("scan.png", "1", (9000, 9000)), ("photo.jpg", "L", (12000, 9000))]
)
@pytest.mark.slow
def test_a_huge_image_is_read_in_little_memory(name, mode, size, tmp_path):
    huge = Image.new(mode, size, "white")
    ImageDraw.Draw(huge).rectangle((0, 0, size[0] // 2, size[0] // 4), "black")
    huge.save(tmp_path / name)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, tmp_path / name], capture_output=True, text=True
    )
    assert (done.stdout.split()[:3], done.stderr) == (["##..", "....", "...."], "")


@pytest.mark.parametrize("size", [(11_000, 11_000), (60_000, 60_000), (1, 70_000)])
def test_an_image_over_the_limit_is_refused_by_its_header(size):
    file = io.BytesIO()
    Image.new("1", (1, 1)).save(file, "PNG")
    content = bytearray(file.getvalue())
    content[16:24] = struct.pack(">II", *size)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    with pytest.raises(FormatError, match="over the limit of 120,000,000 pixels"):
        image.read(io.BytesIO(content))


def test_a_callers_own_limit_in_pillow_holds(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 5)
    with pytest.raises(FormatError, match="over the limit"):
        read(drawn(ART))


def test_other_warnings_are_heard_while_an_image_is_read():
    class Watched(io.BytesIO):
        def read(self, *size):
            warnings.warn("as if from another thread", stacklevel=1)
            return super().read(*size)

    file = Watched()
    drawn(ART).save(file, "PNG")
    with pytest.warns(UserWarning, match="another thread"):
        image.read(file)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize(
    "exif", [b"nonsense", b"II*\0\xff\xff\xff\x7f", b"MM\0*\0\0\0\x08\0\x09\x01\x12\0\x03"]
)
@pytest.mark.filterwarnings("ignore:Corrupt EXIF data")  # Pillow's own
def test_damaged_exif_data_is_passed_over(kind, exif):
    art = drawn(["wkww", "wwww"]).resize((80, 40), Image.NEAREST).convert("RGB")
    picture = read(art, kind, saving={"exif": b"Exif\0\0" + exif}, width=4, crop=False)
    assert str(picture) == ".#..\n...."


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "upright"),
    list(
        enumerate(
            [
                "k.. r.k",
                "..k k.r",
                "k.r ..k",
                "r.k k..",
                "kr .. .k",
                "rk .. k.",
                "k. .. rk",
                ".k .. kr",
            ],
            start=1,
        )
    ),
)
def test_every_orientation_is_set_upright(kind, orientation, upright):
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture = read(drawn(["k..", "r.k"]), kind, saving={"exif": exif})
    assert looks(picture) == expected(upright.split())


@pytest.mark.parametrize(
    ("mode", "white"),
    [
        ("I", 255),
        ("I", 65_535),
        ("I", 2**31 - 1),
        ("I;16", 255),
        ("I;16B", 65_535),
        ("F", 1),
        ("F", 255),
    ],
)
def test_deep_grey_is_read_in_the_range_that_it_uses(mode, white):
    grey = Image.new(mode, (3, 1))
    for x, level in enumerate([white, 0, white]):
        grey.putpixel((x, 0), level)
    assert looks(read(grey, "TIFF")) == expected([".k."])


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM", "ICO"])
def test_a_mutated_file_gives_a_picture_or_a_format_error(kind):
    file, rng, refused = io.BytesIO(), Random(kind), 0
    drawn(ART).resize((20, 16), Image.NEAREST).convert("RGB").save(file, kind)
    for _ in range(25):
        content = bytearray(file.getvalue())
        start = rng.randrange(len(content) if rng.random() < 0.5 else 40)
        content[start : start + rng.choice([1, 1, 4, 9999])] = rng.randbytes(rng.choice([0, 1, 4]))
        try:
            assert image.read(io.BytesIO(content), height=4, width=4).topology.width == 4
        except FormatError:
            refused += 1
    assert refused


def disc(mode, ground, ink, side=201):
    page = Image.new(mode, (side, side), ground)
    ImageDraw.Draw(page).ellipse((side // 10, side // 10, side * 9 // 10, side * 9 // 10), ink)
    return page


def deep_png(values, color_type, **chunks):
    """A PNG of 16 bits to a channel, which Pillow cannot write in colour."""
    height, width = values.shape[:2]
    lines = b"".join(b"\0" + row.astype(">u2").tobytes() for row in values)
    header = struct.pack(">IIBBBBB", width, height, 16, color_type, 0, 0, 0)
    content = b"\x89PNG\r\n\x1a\n"
    for name, body in {"IHDR": header, **chunks, "IDAT": zlib.compress(lines), "IEND": b""}.items():
        chunk = name.encode() + body
        content += struct.pack(">I", len(body)) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return io.BytesIO(content)


@pytest.mark.parametrize("bits", [10, 12, 16])
@pytest.mark.parametrize(("color_type", "channels"), [(0, 1), (2, 3)])
def test_a_deep_png_may_use_only_its_lower_bits(bits, color_type, channels):
    values = np.dstack([np.asarray(disc("1", 1, 0)) * (2**bits - 1)] * channels)
    assert looks(image.read(deep_png(values, color_type))) == looks(read(disc("L", 255, 0)))


@pytest.mark.parametrize(("color_type", "channels"), [(0, 1), (2, 3)])
def test_a_deep_png_keeps_its_transparency(color_type, channels):
    values = np.dstack([[[0x8010, 0, 0x8010]]] * channels)
    file = deep_png(values, color_type, tRNS=b"\x80\x10" * channels)
    assert looks(image.read(file)) == expected([".k."])


@pytest.mark.parametrize("side", [21, 201])
def test_a_translucent_shape_has_the_colour_that_it_shows_on_paper(side):
    faint = read(disc("RGBA", (0, 0, 0, 0), (200, 0, 0, 102), side))
    solid = read(disc("RGBA", (0, 0, 0, 0), (200, 0, 0, 255), side))
    assert (faint.to_rows(), faint.palette[1]) == (solid.to_rows(), "#e99999")


def test_a_translucent_shape_stays_beside_an_opaque_one_but_a_shadow_goes():
    page = Image.new("RGBA", (400, 200))
    ImageDraw.Draw(page).circle((100, 115), 80, (0, 0, 0, 102))
    ImageDraw.Draw(page).circle((100, 100), 80, "blue")
    ImageDraw.Draw(page).circle((300, 100), 80, (200, 0, 0, 102))
    assert set(read(page).palette) == {"#ffffff", "#0000ff", "#e99999"}


SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
RED_FOR_BLUE = SRGB.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize(
    ("profile", "seen"),
    [(RED_FOR_BLUE, "#1e1ec8"), (SRGB, "#c81e1e"), (SRGB[:200], "#c81e1e")],
    ids=["swapped", "srgb", "damaged"],
)
def test_a_colour_profile_is_honoured_unless_it_is_damaged(kind, profile, seen):
    picture = read(drawn([".r"]), kind, saving={"icc_profile": profile, "lossless": True})
    assert looks(picture) == [[None, seen]]


@pytest.mark.parametrize(
    "saving",
    [
        {},
        {"icc_profile": SRGB},
        {"save_all": True, "quality": 80, "append_images": [Image.new("RGB", (24, 24))]},
    ],
)
def test_the_noise_of_a_small_lossy_webp_is_no_ink(saving):
    page = Image.new("RGB", (24, 24), "white")
    page.paste("black", (6, 6, 18, 18))
    picture = read(page, "WEBP", saving=saving)
    assert (picture.to_rows(), len(picture.palette)) == (read(page).to_rows(), 2)


def test_a_lossless_webp_keeps_its_shades():
    page = Image.frombytes("L", (3, 1), bytes([255, 0, 24]))
    assert looks(read(page, "WEBP", saving={"lossless": True})) == [[None, "#000000", "#181818"]]


def test_a_format_that_needs_another_program_is_refused():
    with pytest.raises(FormatError, match=r"not an image in a known format \(PNG, JPEG, "):
        read(drawn(ART).convert("RGB"), "EPS")


@pytest.mark.parametrize("kind", ["PCX", "TGA", "XBM"])
def test_older_raster_formats_are_read(kind):
    assert looks(read(drawn(["wkw"]).convert("1"), kind)) == expected([".k."])
