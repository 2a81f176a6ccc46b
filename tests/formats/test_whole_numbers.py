"""Each whole-number argument takes a NumPy integer, and refuses a float or a bool."""

import io

import numpy as np
import pytest

from cluegrid import FormatError, InvalidPuzzleError, formats, image

NOT_WHOLE = [2.0, True, "2", -1]
PBM = b"P1 2 1  1 0"


@pytest.mark.parametrize("name", ["side", "colors", "puzzles", "file_bytes"])
def test_a_limit(name):
    limit = getattr(formats.Limits(**{name: np.uint8(200)}), name)
    assert (type(limit), limit) == (int, 200)
    for wrong in [*NOT_WHOLE, None]:
        with pytest.raises(ValueError, match=f"{name} must be an integer"):
            formats.Limits(**{name: wrong})


def test_the_count_of_puzzles():
    formats.check_format("a.nin", count=np.int64(1))
    with pytest.raises(FormatError, match=r"one puzzle, not 2$"):
        formats.check_format("a.nin", count=np.int64(2))
    for wrong in NOT_WHOLE:
        with pytest.raises(ValueError, match="count must be an integer"):
            formats.check_format("a.non", count=wrong)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (formats.read, "#."),
        (formats.read_all, "#."),
        (formats.read_view, "2x1x1\n1H"),
        (formats.read_replay, "*."),
    ],
)
def test_a_size(read, text):
    assert read(io.StringIO(text), size=(np.int8(2), np.int8(1))) == read(io.StringIO(text))
    for wrong in NOT_WHOLE:
        with pytest.raises(InvalidPuzzleError, match="the width in size must be an integer"):
            read(io.StringIO(text), size=(wrong, 1))


def test_the_number_of_mines():
    assert type(formats.read_view(io.StringIO("1H"), mines=np.int64(1)).mines) is int
    for wrong in NOT_WHOLE:
        with pytest.raises(InvalidPuzzleError, match="mines must be an integer"):
            formats.read_view(io.StringIO("1H"), mines=wrong)


@pytest.mark.parametrize("name", ["width", "height", "colors", "threshold"])
def test_an_option_of_an_image(name):
    picture = image.read(io.BytesIO(PBM), **{name: np.uint8(130)})
    assert picture == image.read(io.BytesIO(PBM), **{name: 130})
    for wrong in [*NOT_WHOLE, 2001]:
        with pytest.raises(InvalidPuzzleError, match=f"{name} must be an integer from"):
            image.read(io.BytesIO(PBM), **{name: wrong})
