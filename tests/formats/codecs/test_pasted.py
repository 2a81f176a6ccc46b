"""Pictures, positions and collections as people paste them."""

import json
from pathlib import Path

import pytest

from cluegrid import Picture, Puzzle, formats
from cluegrid.minesweeper import View

FOLDER = Path(__file__).parents[1] / "pasted"
CASES = list(map(json.loads, (FOLDER / "expected.jsonl").read_text().splitlines()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_sample_gives_what_is_recorded(case):
    path = FOLDER / case["file"]
    if "view" in case:
        view = formats.read_view(path, mines=case.get("pass_mines"))
        assert view == View.from_rows(case["view"], mines=case["mines"])
        return
    puzzle = formats.read_all(path, columns_first=case.get("columns_first"))[case.get("index", 0)]
    if "picture" in case:
        rows = [row.translate(str.maketrans("rb", "12")) for row in case["picture"]]
        assert puzzle.goal == Picture.from_rows(rows)
        assert puzzle.palette[1:] == tuple(case.get("colours", {"#": "#000000"}).values())
    else:
        assert puzzle == Puzzle.from_clues(rows=case["rows"], columns=case["columns"])
