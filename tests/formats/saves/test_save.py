import gzip
import io
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import (
    FormatError,
    Graph,
    Hexagon,
    History,
    Honeycomb,
    IllegalMoveError,
    Masked,
    Minefield,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    Rules,
    Torus,
    WrongKindError,
    formats,
)
from cluegrid.minesweeper import Move, Replay
from cluegrid.nonogram import Origin, Worksheet
from cluegrid.nonogram._internal import marked_game
from cluegrid.strategies import nonograms, topologies
from tests import boards

PICTURE = Picture.from_rows(["1.2", ".1.", "22."], palette=["#fffff0", "#102030", "#ff0000"])
PUZZLE = Puzzle.from_picture(PICTURE, givens={(2, 2): 0}, metadata={"title": "Žluť", "x": "y"})
PATH = Graph({"a": [(1, None)], (1, None): ["a", 2.5], 2.5: [(1, None)]})

# The files in `saves/1` to `saves/3` hold these. They stay for good, and are never rewritten.
VERSION_1 = {
    "puzzle": PUZZLE,
    "puzzle-hexagon": Puzzle(Hexagon(0), [[1]] * 3),
    "nonogram": marked_game(
        Nonogram.start(PUZZLE).fill((0, 0)).fill((0, 1)), {4: Origin.UNPROVEN}
    ).uncover(seed=1),
    "nonogram-strict": Nonogram.random(Hexagon(1), seed=1, strict=True).cross((0, 0)),
    "minefield-rectangle": Minefield.from_mines(Rectangle(width=4, height=2), [(0, 3)])
    .reveal((0, 0))
    .flag((0, 3)),
    "minefield-torus": Minefield.from_mines(Torus(width=4, height=3), [(0, 0)])
    .flag((1, 1))
    .reveal((0, 0)),
    "minefield-honeycomb": Minefield.from_mines(
        Honeycomb(3), [(1, 0)], rules=Rules.BEESWEEPER
    ).reveal((1, 3)),
    "minefield-masked": Minefield.from_mines(
        Masked(Hexagon(1), [(0, 0), (1, 0), (0, 1)]), [(0, 1)]
    ),
    "minefield-graph": Minefield.from_mines(PATH, ["a"]).reveal((1, None)),
}

FIELD = Minefield.from_mines(Rectangle(width=4, height=2), [(0, 3)])
SHEET = Worksheet.start(PUZZLE).mark([(0, 0), (1, 0)]).mark([(0, 2)], 2).mark([(0, 1)], 0)
GAME = Nonogram.start(PUZZLE, strict=True)


class Woven(boards.Woven):
    """Its cells are of every sort that a fingerprint describes."""

    def cells(self):
        return list(dict.fromkeys(cell for line in self._lines for cell in line))


@dataclass(frozen=True)
class Room:
    floor: int
    name: str


@attrs.frozen
class Door:
    number: int


ODD_CELLS = [Room(1, "a"), frozenset("abc"), Origin.GIVEN, (2.5, None), Door(3), 7]
VERSION_2 = {
    "worksheet": SHEET,
    "history-minefield": History(FIELD.reshuffled(safe=[(0, 3)], seed=1))
    .push(FIELD)
    .push(FIELD.reveal((0, 0)))
    .push(FIELD.reveal((0, 0)).flag((1, 3)))
    .push(FIELD.reveal((0, 0)).flag((1, 3)).chord((0, 2)))
    .undo(),
    "history-nonogram": History(GAME).push(GAME.mark([(0, 0), (0, 1)])),
    "history-worksheet": History(SHEET).push(SHEET.erase([(1, 0)]).mark([(2, 0)], 2)).undo(),
    "minefield-own": Minefield.from_mines(Graph({frozenset([1]): []}), []),
    "puzzle-own": Puzzle(Woven(ODD_CELLS[:4], ODD_CELLS[3:]), [[2], [1]]),
}
VERSION_3 = {
    "replay": Replay(
        Minefield.from_rows(["*..*", "...."]).flag((0, 0)),
        [Move("reveal", (0, 1)), Move("chord", (0, 1)), Move("unflag", (0, 0))],
        [0, 0.25, 2],
    ),
}
SAMPLES = {1: VERSION_1, 2: VERSION_2, 3: VERSION_3}
EVERY_SAMPLE = VERSION_1 | VERSION_2 | VERSION_3


def own_board(name):
    return {"topology": VERSION_2[name].topology} if name.endswith("own") else {}


def extras(value):
    """What equality leaves out."""
    puzzle = getattr(value, "puzzle", value)
    return isinstance(puzzle, Puzzle) and (puzzle.goal, puzzle.metadata, puzzle.palette)


@pytest.mark.parametrize(("version", "name"), [(v, name) for v in SAMPLES for name in SAMPLES[v]])
def test_the_saves_of_every_version_open_whole(version, name):
    value, sample = SAMPLES[version][name], Path(__file__).parent / str(version) / f"{name}.json"
    loaded = formats.load(sample, type(value), **own_board(name))
    assert (loaded, extras(loaded)) == (value, extras(value))


@given(nonograms(topologies(lined=True, max_cells=20), colors=2), st.integers())
def test_a_nonogram_comes_back_at_every_move_and_plays_on_alike(game, seed):
    rng = Random(seed)
    with suppress(IllegalMoveError):
        for _ in range(8):
            loaded, cell = (
                formats.loads(formats.dumps(game), Nonogram),
                rng.choice(list(game.view)),
            )
            assert (loaded, extras(loaded)) == (game, extras(game))
            game = game.mark([cell])
            assert loaded.mark([cell]) == game


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (formats.dumps(PUZZLE)[:-9], "damaged"),
        ("[" * 100_000, "damaged"),
        ("[1]", "not a cluegrid save"),
        (
            formats.dumps(PUZZLE).replace('"version":3', '"version":4'),
            "version 4, so it needs a newer",
        ),
        (formats.dumps(PUZZLE).replace('"width":3', '"width":3000000'), "do not match the board"),
        (formats.dumps(VERSION_1["nonogram"]), "holds a 'nonogram', not a 'puzzle'"),
    ],
    ids=range(6),
)
def test_a_damaged_newer_or_other_save_is_named(text, cause):
    with pytest.raises(FormatError, match=cause):
        formats.loads(text, Puzzle)


def places(record):
    for key, value in record.items() if isinstance(record, dict) else enumerate(record):
        yield record, key
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize("name", EVERY_SAMPLE)
def test_any_wrong_value_anywhere_is_refused_or_gives_a_sound_value(name):
    value, board = EVERY_SAMPLE[name], own_board(name)
    record, refused = json.loads(formats.dumps(value)), 0
    for parent, key in list(places(record)):
        original = parent[key]
        for parent[key] in [None, -1, 0, 3, 10**12, 1.5, True, "", "x", [], [[]], [0, 0, 0], {}]:
            try:
                loaded = formats.loads(json.dumps(record), type(value), **board)
            except FormatError:
                refused += 1
            else:
                assert formats.loads(formats.dumps(loaded), type(value), **board) == loaded
        parent[key] = original
    assert refused > 50


@pytest.mark.parametrize(("version", "name"), [(v, name) for v in SAMPLES for name in SAMPLES[v]])
def test_a_value_is_written_as_its_sample_but_in_the_newest_version(version, name):
    sample = Path(__file__).parent / str(version) / f"{name}.json"
    text = (
        sample.read_text(encoding="utf-8").strip().replace(f'"version":{version},', '"version":3,')
    )
    assert formats.dumps(SAMPLES[version][name]) == text


def test_the_kind_may_name_its_cells():
    game = VERSION_1["minefield-rectangle"]
    assert formats.loads(formats.dumps(game), Minefield[tuple[int, int]]) == game
    text = formats.dumps(History(game))
    assert formats.loads(text, History[Minefield[tuple[int, int]]]) == History(game)
    with pytest.raises(FormatError, match="holds a 'minefield', not a 'worksheet'"):
        formats.loads(text, History[Worksheet])
    assert formats.loads(text, History[Worksheet | Minefield[int]]) == History(game)
    with pytest.raises(TypeError, match="kind must be"):
        formats.loads(text, History[int])
    with pytest.raises(TypeError, match=r"must be a nonogram\.Puzzle, .*, not a str"):
        formats.dumps(History(game).push("text"))


def load(value, **limits):
    return formats.load(io.StringIO(formats.dumps(value)), type(value), **limits)


@pytest.mark.parametrize(
    ("name", "limits", "cause"),
    [
        ("puzzle", {"side": 2}, "2 cells a side"),
        ("puzzle", {"colors": 1}, "1 colours"),
        ("puzzle", {"puzzles": 0}, "0 puzzles"),
        ("puzzle", {"file_bytes": 9}, "9 bytes"),
        ("nonogram", {"colors": 1}, "1 colours"),
        ("nonogram-strict", {"side": 2}, "2 cells a side"),
        ("minefield-torus", {"side": 3}, "3 cells a side"),
        ("minefield-masked", {"side": 2}, "2 cells a side"),
        ("minefield-graph", {"side": 1}, "1 cells"),
        ("worksheet", {"colors": 1}, "1 colours"),
        ("history-minefield", {"side": 3}, "3 cells a side"),
    ],
)
def test_load_heeds_each_limit_that_is_passed(name, limits, cause):
    value = EVERY_SAMPLE[name]
    with pytest.raises(FormatError, match=f"over the limit of {cause}"):
        load(value, limits=formats.Limits(**limits))
    assert load(value, limits=formats.Limits(side=4, colors=2, puzzles=1)) == value


def test_a_save_past_the_default_limits_opens_unless_they_are_passed():
    wide = Minefield.random(Rectangle(width=2001, height=1), mines=1)
    for value in (wide, Puzzle.from_picture(Picture.from_rows([[256]]))):
        assert load(value) == load(value, limits=None) == value
        for limits in formats.Limits(), formats.Limits(file_bytes=10**9):
            with pytest.raises(FormatError, match="over the limit"):
                load(value, limits=limits)


def test_a_union_takes_any_of_its_kinds_and_another_kind_has_an_error_of_its_own():
    kinds = Nonogram | History[Worksheet]
    for value in VERSION_1["nonogram"], History(VERSION_2["worksheet"]):
        assert formats.loads(formats.dumps(value), kinds) == value
    for value in PUZZLE, VERSION_2["worksheet"], VERSION_2["history-minefield"]:
        with pytest.raises(WrongKindError):
            formats.load(io.StringIO(formats.dumps(value)), kinds)
    with pytest.raises(WrongKindError):
        formats.read(io.StringIO(formats.dumps(VERSION_1["minefield-torus"])))


def test_a_small_gzip_file_cannot_flood_load_with_lists():
    flood = formats.dumps(PUZZLE).replace('"clues":[', '"clues":[' + "[]," * 2_100_000)
    with pytest.raises(FormatError, match="over the limit of 2,000,000 lists"):
        formats.load(io.BytesIO(gzip.compress(flood.encode(), 1)), Puzzle)
