import json
from dataclasses import dataclass
from fractions import Fraction

import attrs
import numpy as np
import pytest
from hypothesis import given, settings

from cluegrid import (
    Graph,
    History,
    Masked,
    Minefield,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    Status,
    minesweeper,
    nonogram,
)
from cluegrid.formats import to_data
from cluegrid.nonogram import Worksheet
from cluegrid.strategies import minefields, nonograms, topologies
from cluegrid.topology import Line
from tests import boards

PUZZLE = Puzzle.from_picture(
    Picture.from_rows(["#."]), givens={(0, 1): 0}, metadata={"title": "Dot"}
)
ROW = {"axis": "row", "index": 0, "cells": [[0, 0], [0, 1]]}
COLUMNS = [{"axis": "column", "index": index, "cells": [[0, index]]} for index in (0, 1)]
CLUES = {
    "palette": ["#ffffff", "#000000"],
    "lines": [ROW, *COLUMNS],
    "clues": [[[1, 1]], [[1, 1]], []],
}


def diagonal(*rows):
    return Puzzle.from_picture(Picture.from_rows(rows), metadata={"title": rows[0]})


def test_a_nonograms_view_and_a_worksheet():
    assert to_data(Nonogram.start(PUZZLE).view) == CLUES | {
        "type": "nonogram_view",
        "finished": [[False], [False], []],
        "cells": [[[0, 0], None], [[0, 1], {"color": 0, "origin": "given"}]],
    }
    assert to_data(Worksheet.start(PUZZLE).mark([(0, 0)], 0)) == CLUES | {
        "type": "worksheet",
        "finished": [[False], [False], []],
        "cells": [[[0, 0], 0], [[0, 1], 0]],
        "givens": [[[0, 1], 0]],
        "broken": [0, 1],
        "status": "playing",
    }


def test_hints_and_verdicts():
    step = minesweeper.hint(minesweeper.View.from_rows(["0."], mines=0))
    assert to_data(step) == {
        "type": "minesweeper_step",
        "tactic": "satisfied",
        "forced": [[[0, 1], False]],
        "cell": [0, 1],
        "is_mine": False,
        "because": [[0, 0]],
        "supposed": None,
        "chain": [],
        "breaks": None,
        "evidence": [],
        "pattern": None,
        "premises": [],
        "reason": step.reason,
        "explanation": step.explanation,
    }
    hint = to_data(nonogram.hint(Nonogram.start(PUZZLE).view))
    assert (hint["type"], hint["forced"]) == ("step", [[[0, 0], 1]])
    assert hint["line"] in CLUES["lines"]
    assert to_data(nonogram.check(PUZZLE)) == {
        "type": "unique",
        "solution": [[[0, 0], 1], [[0, 1], 0]],
    }
    assert to_data(nonogram.check(diagonal("#.", ".#")))["differences"] == [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
    ]
    assert to_data([nonogram.Unsolvable(), nonogram.Undecided()]) == [
        {"type": "unsolvable"},
        {"type": "undecided", "found": None},
    ]


def test_odds_have_one_shape_whatever_the_cells_and_only_certainty_is_0_or_1():
    view = minesweeper.View.from_numbers(Graph({"a": [], "b": []}), {}, mines=1)
    data = to_data({"odds": minesweeper.probabilities(view), "status": Status.WON})
    assert data == {"odds": [["a", 0.5], ["b", 0.5]], "status": "won"}
    tiny = Fraction(1, 10**400)
    assert [chance in (0, 1) for chance in to_data([tiny * 0, tiny, 1 - tiny, tiny**0])] == [
        1,
        0,
        0,
        1,
    ]


def test_a_member_of_an_enum_becomes_a_plain_str():
    status = to_data(Worksheet.start(PUZZLE))["status"]
    _, mark = to_data(Nonogram.start(PUZZLE).view)["cells"][1]
    texts = [status, mark["origin"], *to_data([*Status, *nonogram.Origin])]
    assert {type(text) for text in texts} == {str}
    assert texts == ["playing", "given", *(each.value for each in [*Status, *nonogram.Origin])]


@dataclass(frozen=True)
class Room:
    name: str


def test_any_cell_has_data():
    cells = [
        Room("hall"),
        frozenset({2, 10, 1}),
        frozenset({"a", 1}),
        ("x", (1.5, None)),
        Status.WON,
    ]
    view = minesweeper.View.from_numbers(Graph(dict.fromkeys(cells, ())), {}, mines=0)
    written = [cell for cell, _ in to_data(view)["cells"]]
    assert written == ["Room(name='hall')", [1, 2, 10], ["a", 1], ["x", [1.5, None]], "won"]
    assert [to_data(minesweeper.Move("flag", cell))["cell"] for cell in cells] == written


def test_a_topology_gives_what_it_has():
    assert to_data(Masked(boards.Ring(3), [0, 1])) == {
        "type": "topology",
        "cells": [0, 1],
        "neighbors": [[0, [1]], [1, [0]]],
        "lines": None,
        "outlines": None,
    }
    data = to_data(Rectangle(width=2, height=1))
    assert (data["lines"], data["outlines"][1]) == (
        CLUES["lines"],
        [[0, 1], [[1, 0], [2, 0], [2, 1], [1, 1]]],
    )


@settings(max_examples=12)
@given(
    minefields(topologies(max_cells=20), status=None),
    nonograms(topologies(lined=True, max_cells=12) | boards.weaves(), colors=2),
)
def test_it_is_plain_json_on_any_board(field, game):
    data = to_data(
        [
            (field.view, field.topology, field.legal_moves(), minesweeper.statistics(field)),
            (minesweeper.hint(field.view), minesweeper.probabilities(field.view)),
            (game.view, nonogram.hint(game.view), nonogram.check(game.puzzle)),
            (Worksheet.start(game.puzzle), nonogram.steps(game.view), nonogram.review(game.puzzle)),
        ]
    )
    assert repr(json.loads(json.dumps(data, allow_nan=False))) == repr(data)


def test_games_that_look_alike_give_equal_data():
    one, other = diagonal("#.", ".#"), diagonal(".#", "#.")
    assert to_data(Nonogram.start(one).view) == to_data(Nonogram.start(other, strict=True).view)
    assert to_data(Worksheet.start(one)) == to_data(Worksheet.start(other))
    left, right = (Minefield.from_mines(Rectangle(width=3, height=1), [(0, at)]) for at in (0, 2))
    assert to_data(left.reveal((0, 1)).view) == to_data(right.reveal((0, 1)).view)


@pytest.mark.parametrize(
    "secret",
    [
        Minefield.random(boards.Ring(3), mines=1),
        Nonogram.start(PUZZLE),
        History(1),
        PUZZLE,
        PUZZLE.goal,
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_may_hold_the_answer_is_refused_however_deep_it_lies(secret):
    for value in (secret, {"a": [secret]}, {(0, 0): secret}, iter([secret]), {(secret, 1): 2}):
        with pytest.raises(TypeError, match="may hold the answer; send"):
            to_data(value)


def test_what_is_strange_is_refused():
    for value in (nonogram.repair(PUZZLE, seed=1), Room("hall"), b"bytes", Rectangle):
        with pytest.raises(TypeError, match="has no data for a client"):
            to_data([value])


class Shelf:
    def cells(self):
        return ["a", "b"]

    def neighbors(self, cell):
        return []

    def lines(self):
        return [Line("row", 0, ("a", "b"))]


def test_a_mapping_from_cells_is_a_list_even_if_they_are_text_or_there_are_none():
    puzzle = Puzzle.from_picture(Picture.from_cells(Shelf(), ["a", "b"]), givens={"a": 1})
    sheet, step = Worksheet.start(puzzle), next(nonogram.steps(puzzle))
    hint = nonogram.hint(Nonogram.start(puzzle).view)
    for cells in (step.forced, hint.forced, sheet.mark(["b"]).changes_since(sheet)):
        assert to_data(cells) == [["b", 1]]
    assert to_data(puzzle.givens) == [["a", 1]]
    assert to_data([step.ruled_out, sheet.changes_since(sheet)]) == [[], []]


def test_numpy_values_are_sent_as_lists_and_numbers():
    view = minesweeper.View.from_rows(["1."], mines=1)
    data = to_data({"rows": np.asarray(view), "done": np.True_})
    assert json.dumps(data) == '{"rows": [[1, -1]], "done": true}'


def test_a_step_gives_all_its_facts():
    puzzle = nonogram.generate(Rectangle(width=9, height=9), seed=3, level=4)
    step = next(step for step in nonogram.steps(puzzle) if step.breaks)
    data = json.loads(json.dumps(to_data(step)))
    assert data.keys() == {"type", *attrs.fields_dict(nonogram.Step)}
    assert data["supposed"] == [[list(cell), color] for cell, color in step.supposed.items()]
    assert data["evidence"] == sorted(map(list, step.evidence))
    assert (data["breaks"], data["chain"][0]) == tuple(to_data([step.breaks, step.chain[0]]))
