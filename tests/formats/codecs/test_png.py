import io
from random import Random

import pytest
from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from cluegrid import FormatError, Picture, Puzzle, Rectangle, formats, image
from tests.image.images import painted

PICTURE = Picture.from_rows(["1.2", "221"], palette=["#ffffff", "#0000ff", "#aa0000"])
PUZZLE = Puzzle.from_picture(PICTURE, metadata={"title": "Box"})


def test_a_puzzle_comes_back_with_its_picture_and_is_titled_by_the_file(tmp_path):
    formats.write(PUZZLE, tmp_path / "Box.png")
    again = formats.read(tmp_path / "Box.png")
    assert (again, again.goal, again.palette) == (PUZZLE, PICTURE, PUZZLE.palette)
    assert again.metadata == PUZZLE.metadata


def test_limits_hold_and_a_damaged_file_is_named(tmp_path):
    formats.write(PUZZLE, path := tmp_path / "box.png")
    for limits in formats.Limits(side=2), formats.Limits(colors=1):
        with pytest.raises(FormatError, match=r"box\.png: over the limit"):
            formats.read(path, limits=limits)
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(FormatError, match=r"box\.png: .*image"):
        formats.read(path)


@pytest.mark.filterwarnings("ignore:the png format has no place for the title")
def test_a_text_stream_is_refused():
    with pytest.raises(TypeError, match="binary mode"):
        formats.write(PUZZLE, io.StringIO(), format="png")


def test_a_format_is_checked_before_there_is_anything_to_write():
    formats.check_format("a.png", topology=PUZZLE.topology, is_colored=True)
    for what, cause in ({"count": 2}, "one puzzle"), ({"has_givens": True}, "no given cells"):
        with pytest.raises(FormatError, match=f"a.png: cannot write this as png: it holds {cause}"):
            formats.check_format("a.png", **what)


def speckled(width, height, palette):
    rng = Random(1)
    rows = [rng.choices(range(len(palette)), k=width) for _ in range(height)]
    return Picture.from_rows(rows, palette=palette)


def in_an_editor(picture):
    file = io.BytesIO()
    image.write(picture, file)
    return Image.open(file)


def saved(canvas, **options):
    """Save a PNG, which by default drops our note."""
    file = io.BytesIO()
    canvas.save(file, "PNG", **options)
    file.seek(0)
    return file


def smooth_disc():
    canvas = Image.new("RGB", (600, 600), "white")
    ImageDraw.Draw(canvas).ellipse((60, 60, 540, 540), "black")
    return canvas.resize((210, 210), Image.Resampling.LANCZOS)


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
def test_a_large_picture_without_its_note_is_read_cell_for_cell(mode):
    picture = speckled(210, 210, ["#ffffff", "#000000"])
    assert formats.read(saved(in_an_editor(picture).convert(mode))).goal == picture


@pytest.mark.parametrize("size", [(3, 3), (50, 50), (201, 5), (3, 2000)])
def test_a_picture_of_any_size_keeps_its_colours(size):
    picture = speckled(*size, ["#ffffff", "#000000", "#d02020", "#2040d0"])
    assert painted(formats.read(saved(in_an_editor(picture))).goal) == painted(picture)


def test_a_large_picture_keeps_its_margins_and_may_be_blank():
    for cells in ([], [(100, 100)]):
        picture = Picture.from_cells(Rectangle(width=210, height=210), cells)
        assert formats.read(saved(in_an_editor(picture))).goal == picture


def test_a_picture_in_many_colours_is_refused_rather_than_reduced():
    palette = ["#ffffff", *(f"#{6 * step:02x}8040" for step in range(40))]
    with pytest.raises(FormatError, match=r"one pixel to a cell.*from-image"):
        formats.read(saved(in_an_editor(speckled(70, 70, palette))))


def test_a_picture_of_ours_that_was_blurred_is_refused_rather_than_reduced():
    note = PngInfo()
    note.add_text("cluegrid", "210x210 #ffffff #000000")
    with pytest.raises(FormatError, match=r"one pixel to a cell.*from-image"):
        formats.read(saved(smooth_disc(), pnginfo=note))


def test_a_smooth_drawing_is_reduced_with_a_warning():
    with pytest.warns(UserWarning, match="210x210 pixels was read as 40x40 cells"):
        puzzle = formats.read(saved(smooth_disc()))
    assert puzzle.goal == image.read(saved(smooth_disc()))


def test_an_enlarged_picture_gets_a_warning_unless_its_note_gives_the_size():
    original = in_an_editor(PICTURE)
    enlarged = original.resize((300, 200), Image.Resampling.NEAREST)
    with pytest.warns(UserWarning, match="300x200 pixels was read as 3x2 cells"):
        assert painted(formats.read(saved(enlarged)).goal) == painted(PICTURE)
    note = PngInfo()
    note.add_text("cluegrid", original.text["cluegrid"])
    assert formats.read(saved(enlarged, pnginfo=note)).goal == PICTURE
