import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import FormatError, Torus, formats
from cluegrid.minesweeper import View

TEXT = "3x2x2\n1HF\n12H\n"
VIEW = View.from_rows(["1.F", "12."], mines=2)


@given(st.integers(1, 5), st.data())
def test_a_position_comes_back_as_it_was_written(width, data):
    rows = data.draw(st.lists(st.text("012345678.F", min_size=width, max_size=width), min_size=1))
    view, file = View.from_rows(rows, mines=data.draw(st.integers(0, width))), io.BytesIO()
    formats.write_view(view, file)
    assert formats.read_view(io.BytesIO(file.getvalue())) == view


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.lower().replace("\n", " \r\n\r\n"),
        "Game 3\n# a note\n3 X 2 X 2\n1 H F\n1 2 H",
        TEXT + "\nCreated by JSMinesweeper\n",
    ],
)
def test_a_file_as_people_save_it(text):
    assert formats.read_view(io.StringIO(text)) == VIEW


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1HF\n12H", 1, "no line like 30x16x99"),
        ("0x2x2\n", 1, "at least 1 cell"),
        (TEXT.replace("x2\n", "x7\n"), 1, "7 mines do not fit on 6 cells"),
        (TEXT.replace("3x2", "2x3"), 2, "row 1 has 3 cells, but the width is 2"),
        (TEXT.replace("3x2", "3x3"), 1, "rows: 3 declared, 2 found"),
        (TEXT + "HHH\n", 4, "rows: 2 declared, but more follow"),
        (TEXT + TEXT, 4, "more follow"),
        (TEXT.replace("12H", "19H"), 3, "row 2 holds '9'"),
    ],
)
def test_a_wrong_file_gets_the_line_and_the_cause(text, line, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        formats.read_view(io.StringIO(text))
    assert caught.value.line == line


def test_writing_goes_to_a_path_or_a_text_file(tmp_path):
    path, file = tmp_path / "a.mine", io.StringIO()
    formats.write_view(VIEW, path)
    formats.write_view(VIEW, file)
    assert path.read_text() == file.getvalue() == TEXT


def test_a_failure_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "a.mine"
    path.write_text("old")
    for view, cause in [
        (View.from_rows(["1*"], mines=1), "no sign for the Cover.MINE"),
        (View.from_numbers(Torus(width=3, height=3), {}, mines=1), "only a Rectangle"),
    ]:
        with pytest.raises(FormatError, match=cause):
            formats.write_view(view, path)

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space left.*a\.mine"):
        formats.write_view(VIEW, path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
