import io
import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import FormatError, Minefield, Nonogram, Puzzle, Torus, formats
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
        TEXT.replace("H", "?"),
        "3x2x2\n1,H,F\n1,2,H",
        "3x2x2\n1IO\n12.",
        TEXT + "\nCreated by JSMinesweeper\n",
    ],
)
def test_a_file_as_people_save_it(text):
    assert formats.read_view(io.StringIO(text)) == VIEW


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1HF\n12H", 1, "no line like 30x16x99.*--mines"),
        ("rows\n1\n1\n", 1, "not a minesweeper position"),
        ("0x2x2\n", 1, "not a minesweeper position"),
        (TEXT.replace("x2\n", "x7\n"), 1, "7 mines do not fit on 6 cells"),
        (TEXT.replace("3x2", "2x3"), 1, "is 3x2, and this line must give its width first"),
        (TEXT.replace("3x2", "3x3"), 1, "the position is 3x2, but this line says 3x3"),
        (TEXT + "HHH\n", 1, "the position is 3x3, but this line says 3x2"),
        (TEXT + TEXT, 4, "row 3 has 5 cells, but the position is 3 wide"),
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


def test_of_a_game_only_the_view_is_written():
    for layout in ("*..", "..*"):
        file = io.StringIO()
        formats.write_view(Minefield.from_rows([layout]).reveal((0, 1)), file)
        assert file.getvalue() == "3x1x1\nH1H\n"


def test_a_lost_game_is_not_written():
    with pytest.raises(FormatError, match="no sign for the"):
        formats.write_view(Minefield.from_rows(["*."]).reveal((0, 0)), io.StringIO())


def test_a_nonograms_view_is_named_as_the_wrong_type():
    game = Nonogram.start(Puzzle.from_clues(rows=[[1]], columns=[[1]]))
    with pytest.raises(TypeError, match=r"or a minesweeper\.Minefield, not a nonogram\.View"):
        formats.write_view(game.view, io.StringIO())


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


@given(
    st.lists(st.text("012.F", min_size=3, max_size=3), max_size=3),
    st.sampled_from("H?#."),
    st.sampled_from(["", " ", "\t", ","]),
    st.sampled_from(["", "Game 3\n\n", "# a note\n"]),
    st.booleans(),
)
def test_a_position_as_other_tools_show_it(rows, covered, gap, title, has_header):
    rows = ["...", *rows]
    header = f"3x{len(rows)}x2\n" * has_header
    text = title + header + "\n".join(gap.join(row).replace(".", covered) for row in rows)
    assert formats.read_view(io.StringIO(text), mines=2) == View.from_rows(rows, mines=2)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [(TEXT, 1, "says 2 mines, not 1"), ("19H\n12H", 1, "holds '9'"), ("1HF\n12", 2, "2 cells")],
)
def test_a_wrong_position_with_a_count_of_mines(text, line, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        formats.read_view(io.StringIO(text), mines=1)
    assert caught.value.line == line


@pytest.mark.parametrize(
    "text",
    [
        "3x2\nMines: 1\n01H\n01H",
        "Mines,1,,\n,,,\n0,1,?,\n0,1,?,\n,,,",
        "3\u00d72\u00d71\n|0|1|?|\n|0|1|?|",
        '"0","1","?"\n' * 2,
    ],
)
def test_other_ways_to_give_the_count_and_to_part_the_cells(text):
    assert formats.read_view(io.StringIO(text), mines=1) == formats.read_view(
        io.StringIO("3x2x1\n01H\n01H")
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Mines: 2\n01?\n01?", "says 2 mines"),
        ("xxx\n01?\n01?", "holds 'X'"),
        ("--1..\n--1..", "could be a 0 or a hidden cell"),
        ("1.?\n11?", "could be a 0"),
    ],
)
def test_no_count_or_row_is_taken_for_a_title(text, cause):
    with pytest.raises(FormatError, match=cause):
        formats.read_view(io.StringIO(text), mines=1)


ROWS = ["001F..", "002...", "001...", "001..."]
SIGNS = [".F0", "?F0", "#F.", "-F.", ".F-", "?*-", "xF0", "*F0", "9F0", "■⚑·", "🟦🚩⬜"]
LABELS = ["ABCDEF", "abcdef", "123456", "012345"]


@settings(max_examples=120)
@given(
    st.sampled_from(SIGNS),
    st.sampled_from([" ", "  ", ",", "\t", "|", " | "]),
    st.none() | st.tuples(st.sampled_from(LABELS), st.sampled_from([*LABELS, "4321"])),
    st.sampled_from(["Mines: 4\n", "Game 3, 4 mines\n\n", "6x4x4\n", "4 6 4\n"]),
)
def test_a_position_in_any_signs_with_or_without_labels(signs, gap, labels, above):
    grid = [list(row.translate(str.maketrans(".F0", signs))) for row in ROWS]
    if labels:
        grid = [[" ", *labels[0]], *([a, *row] for a, row in zip(labels[1], grid, strict=False))]
    text = above + "\n".join(map(gap.join, grid))
    assert formats.read_view(io.StringIO(text)) == View.from_rows(ROWS, mines=4)


@pytest.mark.parametrize(("hidden", "flag"), [(-1, -2), (10, 11), (9, "F"), (None, "F")])
@pytest.mark.parametrize("form", ['{{"mines": 4, "board": {}}}', "mines = 4\nboard = {}"])
def test_a_position_as_nested_lists(hidden, flag, form):
    signs = {".": hidden, "F": flag, "0": 0, "1": 1, "2": 2}
    text = form.format(json.dumps([list(map(signs.get, row)) for row in ROWS]))
    assert formats.read_view(io.StringIO(text)) == View.from_rows(ROWS, mines=4)
