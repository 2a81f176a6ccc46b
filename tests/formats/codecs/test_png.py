import io

import pytest

from cluegrid import FormatError, Picture, Puzzle, formats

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
