import io

import pytest

from cluegrid import Puzzle, formats

COLUMNS_FIRST = Puzzle.from_clues(columns=[[2], []], rows=[[1], [1]])
ROWS_FIRST = Puzzle.from_clues(rows=[[2], []], columns=[[1], [1]])


@pytest.mark.parametrize("format", [None, "pattern"])
@pytest.mark.parametrize(
    ("columns_first", "expected"),
    [(None, COLUMNS_FIRST), (True, COLUMNS_FIRST), (False, ROWS_FIRST)],
)
def test_a_task_string_follows_the_order_that_is_given(format, columns_first, expected):
    file = io.StringIO("2/0/1/1")
    assert formats.read(file, format=format, columns_first=columns_first) == expected


@pytest.mark.parametrize("text", ["2x2:2//1/1", "2:2//1/1", "$1\n2\n\n1\n1\n"])
def test_a_format_that_fixes_the_order_keeps_it(text):
    assert formats.read(io.StringIO(text), columns_first=False) == COLUMNS_FIRST
