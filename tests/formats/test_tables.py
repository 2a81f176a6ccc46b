"""Text with no signature has one reading, or is refused with the way to settle it."""

import io
import json
import warnings
from pathlib import Path
from random import Random

import pytest

from cluegrid import FormatError, InvalidPuzzleError, Minefield, Picture, Puzzle, formats
from cluegrid.minesweeper import View
from tests.formats import shapes

FOLDER = Path(__file__).parent / "tables"
CASES = list(map(json.loads, (FOLDER / "expected.jsonl").read_text().splitlines()))
# No option tells apart two readings of one size, so these refusals say how to change the file.
EDITS = ("so write 0 or H for it", "write one sign for each cell")


def read(text, **options):
    return formats.read(io.StringIO(text), **options)


def read_view(text, **options):
    return formats.read_view(io.StringIO(text), **options)


def read_layout(text, **options):
    return formats.read_replay(io.StringIO(text), **options).start


def is_read_at_once(sample):
    """Read a sample as a user would, who adds each option that a refusal names."""
    options = dict(sample.options)
    while True:
        try:
            value = sample.read(io.StringIO(sample.text), **options)
        except FormatError as error:
            reason = error.reason
        else:
            assert value == sample.expected, sample.text
            return options == sample.options
        named = {key for key in sample.answers if f"{key}=" in reason} - options.keys()
        if not named:
            is_only_space = sample.text.isspace() and reason == "the file is empty"
            assert is_only_space or any(edit in reason for edit in EDITS), sample.text
            return False
        options |= {key: sample.answers[key] for key in named}


@pytest.mark.parametrize(
    "write", [shapes.a_picture, shapes.some_clues, shapes.a_position, shapes.a_layout]
)
def test_each_shape_reads_back_or_is_refused_with_what_settles_it(write):
    # Fixed seeds, since those that Hypothesis draws change with any edit of the source.
    for seed in range(400):
        is_read_at_once(write(Random(seed)))


def test_a_picture_with_a_row_like_the_size_of_a_minefield_is_told_its_option():
    text = "XX22X2\n2X23X3\n"
    with pytest.raises(FormatError, match='format="text"'):
        read(text)
    assert read(text, format="text").goal.to_rows()[0][:3] == [1, 1, 2]


def test_a_first_row_that_passes_for_a_size_is_told_to_put_the_size_above_it():
    text = "2X32\n....\n3..2\n"
    with pytest.raises(FormatError, match=r"if the line is a row, put the size 4x3 above it$"):
        read(text)
    assert read(f"4x3\n{text}").goal.to_rows()[0] == [2, 1, 3, 2]
    with pytest.raises(FormatError, match=r"but this line says 2x32$"):
        read("2X32\n....\n#..2\n")  # X is no cell where the ink is #


@pytest.mark.slow
def test_at_most_two_in_a_hundred_positions_are_refused():
    count = 2000
    read_at_once = sum(is_read_at_once(shapes.a_position(Random(seed))) for seed in range(count))
    assert read_at_once >= 0.98 * count


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_sample_gives_what_is_recorded(case):
    path = FOLDER / case["file"]
    if "view" in case:
        expected = View.from_rows(case["view"], mines=case["mines"])
        assert formats.read_view(path, mines=case["mines"]) == expected
    elif "layout" in case:
        assert formats.read_replay(path).start == Minefield.from_rows(case["layout"])
    else:
        expected = Puzzle.from_clues(rows=case["rows"], columns=case["columns"])
        assert formats.read(path, columns_first=case.get("columns_first")) == expected


def test_a_size_line_does_not_say_which_clues_come_first():
    with pytest.raises(FormatError, match=r"5x3 puzzle with its rows first.*--columns-first"):
        formats.read(FOLDER / "height-width-columns.txt")


def test_a_sheet_of_ones_is_what_the_caller_says_it_is():
    text = "1,,\n1,,\n,,\n1,,\n1,,\n"
    assert read(text, columns_first=False) == Puzzle.from_clues(rows=[[1]] * 2, columns=[[1]] * 2)
    assert read(text, format="text").goal == Picture.from_rows(["#..", "#..", "...", "#..", "#.."])
    with pytest.raises(FormatError, match=r"--from text.*--rows-first"):
        read(text)


@pytest.mark.parametrize(
    "text", ["1,\n,\n1,\n1,\n1,\n", "1,\n1,\n1,\n,\n1,\n,\n1,\n", "1 1\n1 0\n"]
)
def test_faulty_clues_are_no_picture_for_a_caller_who_gives_their_order(text):
    with pytest.raises(FormatError):
        read(text, columns_first=False)


def test_the_size_settles_whether_an_edge_is_labels():
    text = "1 ? ?\n2 ? ?\n"
    assert read_view(text, mines=2, size=(2, 2)) == View.from_rows(["..", ".."], mines=2)
    assert read_view(text, mines=2, size=(3, 2)) == View.from_rows(["1..", "2.."], mines=2)


def test_an_edge_that_could_be_labels_or_cells_is_refused():
    with pytest.raises(FormatError, match="--size 2x2 or --size 3x2"):
        read("0 1 1\n1 0 1\n")


def test_an_edge_that_no_game_could_show_is_labels():
    assert read_view("1 ? ?\n2 ? ?\n3 ? ?\n", mines=2) == View.from_rows([".."] * 3, mines=2)


def test_a_lone_number_is_a_cell_unless_the_size_says_otherwise():
    assert read_view("1 ? ?", mines=1) == View.from_rows(["1.."], mines=1)
    assert read_view("1 ? ?", mines=1, size=(2, 1)) == View.from_rows([".."], mines=1)


def test_stripes_of_colour_are_not_labels():
    text = "".join(f"{color} {color} {color}\n" for color in range(1, 6))
    with pytest.raises(FormatError, match="--size"):
        read(text, format="text")
    assert read(text, format="text", size=(3, 5)).topology.width == 3


def test_dashes_below_a_title_may_be_a_row():
    text = "Cat\n---\n##-\n-#-\n"
    with pytest.raises(FormatError, match="--size 3x3 or --size 3x2"):
        read(text)
    assert read(text, size=(3, 2)).goal == Picture.from_rows(["##.", ".#."])


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        (read, "##.\n.#.\n"),
        (read, "3x2:1/2//2/1"),
        (read_view, "3x2x1\n01H\n01H"),
        (read_layout, "..*\n...\n"),
        (read_layout, "3x2:0,0,u20"),
    ],
)
def test_a_given_size_is_never_overruled(reader, text):
    assert reader(text, size=(3, 2)) == reader(text)
    with pytest.raises(FormatError, match=r"the board is 3x2, but --size \(size=\) says 2x3"):
        reader(text, size=(2, 3))


def test_a_wrong_size_is_named():
    with pytest.raises(TypeError, match="a width and a height"):
        read("#", size=1)
    with pytest.raises(InvalidPuzzleError, match="the height in size"):
        read("#", size=(1, 0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Width: 4\n..*\n...\n", "is 3x2, but this line says that its width is 4"),
        ("Mines: 2\n..*\n...\n", "says 2 mines, not 1"),
        ("*.M\n...\n", "row 1 holds 'M', but a mine is '\\*'"),
        ("0 1 .\n0 1 .\n", "row 1 holds '0'"),
        ('{"a": [[1, 0]], "b": [[0, 1]]}', "expected one list"),
    ],
)
def test_a_wrong_layout_gets_the_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_layout(text)


def test_a_layout_as_long_as_an_mbf_board_is_still_text():
    text = ("*" + "." * 30 + "\n") * 739
    assert len(text) == 4 + 2 * int.from_bytes(b"..")
    assert formats.read_replay(io.BytesIO(text.encode())).start.topology.height == 739


@pytest.mark.parametrize("odd", [r"title = 'a\d \777'", "x = [1if y else 2]"])
def test_odd_python_in_a_file_warns_nobody(odd):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert read(f"{odd}\nrows = [[1]]\ncols = [[1]]\n").topology.width == 1
    assert caught == []


@pytest.mark.parametrize(
    "text",
    [
        "0,1,?\n\n0,1,?\n0,1,?\n",
        "0E+00,1E+00,?\n" * 3,
        "    1   2   3 \nA |   | 1 | ? | \nB |   | 1 | ? | \nC |   | 1 | ? | \n",
    ],
)
def test_a_position_as_people_save_it(text):
    assert read_view(text, mines=1) == View.from_rows(["01."] * 3, mines=1)
