import io
from typing import get_args

import pytest

from cluegrid import Puzzle, formats


@pytest.mark.parametrize("name", get_args(formats.Format))
def test_each_format_that_the_public_type_names_is_written_and_recognised(name):
    puzzle, file = Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]]), io.BytesIO()
    formats.write(puzzle, file, format=name)
    assert formats.read(io.BytesIO(file.getvalue())) == puzzle


@pytest.mark.parametrize("note", ["(rows: [1])", "Cols", "ver", ". = #fff", "[Rows]\n[Cols]"])
@pytest.mark.parametrize("name", ["non", "g", "nin", "mk", "cwd", "pattern", "puzzlink", "taai"])
def test_a_note_that_looks_like_an_everyday_shape_leaves_a_file_its_meaning(name, note):
    puzzle, file = Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]]), io.StringIO()
    formats.write(puzzle, file, format=name)
    assert formats.read(io.StringIO(f"{note}\n{file.getvalue()}")) == puzzle
