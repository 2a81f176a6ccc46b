import io
import struct
import subprocess
import sys
import warnings
import zlib
from random import Random

import pytest
from PIL import Image, ImageDraw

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
