import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import (
    FormatError,
    Graph,
    Hexagon,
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
    formats,
)
from cluegrid.strategies import minefields, nonograms, topologies
from tests import boards

PICTURE = Picture.from_rows(["1.2", ".1.", "22."], palette=["#fffff0", "#102030", "#ff0000"])
PUZZLE = Puzzle.from_picture(PICTURE, givens={(2, 2): 0}, metadata={"title": "Žluť", "x": "y"})
PATH = Graph({"a": [(1, None)], (1, None): ["a", 2.5], 2.5: [(1, None)]})

# The files in `saves/1` hold these. They stay for good, and no release may rewrite them.
VERSION_1 = {
    "puzzle": PUZZLE,
    "puzzle-hexagon": Puzzle(Hexagon(0), [[1]] * 3),
    "nonogram": Nonogram.start(PUZZLE)
    .fill((0, 0))
    .fill((0, 1))
    .cross((1, 1), timeout=0)
    .uncover(seed=1),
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


def extras(value):
    """What equality leaves out."""
    puzzle = getattr(value, "puzzle", value)
    return isinstance(puzzle, Puzzle) and (puzzle.goal, puzzle.metadata, puzzle.palette)


@pytest.mark.parametrize(("name", "value"), VERSION_1.items())
def test_the_saves_of_version_1_open_whole(name, value):
    loaded = formats.load(Path(__file__).parent / "1" / f"{name}.json", type(value))
    assert (loaded, extras(loaded)) == (value, extras(value))


@given(minefields(), st.integers())
def test_a_minefield_comes_back_at_every_move(game, seed):
    rng = Random(seed)
    for _ in range(8):
        assert formats.loads(formats.dumps(game), Minefield) == game
        with suppress(IllegalMoveError):
            game = rng.choice([game.reveal, game.flag])(rng.choice(list(game.view)))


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
            formats.dumps(PUZZLE).replace('"version":1', '"version":2'),
            "version 2, so it needs a newer",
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


@pytest.mark.parametrize("value", VERSION_1.values(), ids=VERSION_1)
def test_any_wrong_value_anywhere_is_refused_or_gives_a_sound_value(value):
    record, refused = json.loads(formats.dumps(value)), 0
    for parent, key in list(places(record)):
        original = parent[key]
        for parent[key] in [None, -1, 0, 3, 10**12, 1.5, True, "", "x", [], [[]], [0, 0, 0], {}]:
            try:
                loaded = formats.loads(json.dumps(record), type(value))
            except FormatError:
                refused += 1
            else:
                assert formats.loads(formats.dumps(loaded), type(value)) == loaded
        parent[key] = original
    assert refused > 50


def test_what_cannot_be_loaded_is_not_saved():
    for topology in (boards.Ring(3), Graph({frozenset(): []})):
        with pytest.raises(FormatError, match=r"built-in|a saved cell"):
            formats.dumps(Minefield.random(topology, mines=0))
