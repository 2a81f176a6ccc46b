"""Saves of positions that no play leads to."""

import json
from contextlib import suppress
from itertools import product

import pytest

from cluegrid import FormatError, Graph, Minefield, Nonogram, Picture, Puzzle, Rules, formats
from tests.minesweeper.oracles import reachable

STAR = Graph({0: [1, 2, 3, 4], 1: [0], 2: [0], 3: [0], 4: [0]})
PATH = Graph({0: [1], 1: [0, 2], 2: [1, 3], 3: [2, 4], 4: [3]})


def loadable(start):
    record, found = json.loads(formats.dumps(start)), set()
    for signs in product(*("*FX" if sign == "*" else ".fo" for sign in record["cells"])):
        with suppress(FormatError):
            found.add(formats.loads(json.dumps(record | {"cells": "".join(signs)}), Minefield))
    return found


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.BEESWEEPER, Rules(limit_flags=True)])
@pytest.mark.parametrize(("board", "mines"), [(STAR, [1, 2]), (STAR, []), (PATH, [0, 2])])
def test_exactly_the_minefields_that_play_reaches_are_loaded(board, mines, rules):
    start = Minefield.from_mines(board, mines, rules=rules)
    assert loadable(start) == reachable(start)


def test_two_explosions_need_a_chord():
    lost = Minefield.from_mines(STAR, [1, 2]).reveal(0).flag(3).flag(4).chord(0)
    with pytest.raises(FormatError, match="2 mines exploded, which no chord explains"):
        formats.loads(formats.dumps(lost).replace("oXXff", "oXXf."), Minefield)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"solution": [0, 1, 1, 0]}, "is not its goal"), ({"marks": "u..."}, "no unproven marks")],
)
def test_a_strict_game_is_held_to_its_goal(changes, cause):
    game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#.", ".#"])))
    record = json.loads(formats.dumps(game)) | changes
    assert not formats.loads(json.dumps(record), Nonogram).strict
    with pytest.raises(FormatError, match=cause):
        formats.loads(json.dumps(record | {"strict": True}), Nonogram)
