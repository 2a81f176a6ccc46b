import io
from typing import get_args

import pytest

from cluegrid import FormatError, Puzzle, formats


@pytest.mark.parametrize("name", get_args(formats.Format))
def test_each_format_that_the_public_type_names_is_written_and_recognised(name):
    puzzle, file = Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]]), io.BytesIO()
    formats.write(puzzle, file, format=name)
    assert formats.read(io.BytesIO(file.getvalue()), columns_first=False) == puzzle


@pytest.mark.parametrize("note", ["(rows: [1])", "Cols", "ver", "[Rows]\n[Cols]"])
@pytest.mark.parametrize("name", ["non", "g", "nin", "mk", "cwd", "pattern", "puzzlink", "taai"])
def test_a_note_that_looks_like_an_everyday_shape_leaves_a_file_its_meaning(name, note, tmp_path):
    puzzle, path = Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]]), tmp_path / f"a.{name}"
    formats.write(puzzle, path)
    path.write_text(f"{note}\n{path.read_text()}")
    assert formats.read(path) == puzzle


def test_the_option_beats_a_signature_which_beats_the_extension_which_beats_the_shape(tmp_path):
    (path := tmp_path / "a.mine").write_text("1..\n12.\n11.\n")
    with pytest.raises(FormatError, match="a minesweeper position"):
        formats.read(path)
    assert formats.read(path, format="text").topology.width == 3
    path.write_text("3x2:1/2//2/1")
    assert formats.read(path).topology.width == 3
    with pytest.raises(FormatError, match="no 'rows' line"):
        formats.read(path, format="non")
    with pytest.raises(FormatError, match="no text format 'doc'"):
        formats.read(path, format="doc")
