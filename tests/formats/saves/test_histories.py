from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import (
    FormatError,
    History,
    IllegalMoveError,
    Minefield,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    formats,
)
from cluegrid.nonogram import Worksheet
from cluegrid.strategies import minefields, nonograms, topologies, worksheets
from tests import boards
from tests.formats.saves.test_save import extras

LINED = topologies(lined=True, max_cells=16) | boards.weaves()
ANY_GAME = (
    minefields(topologies(max_cells=20) | st.builds(boards.Ring, st.integers(3, 9)))
    | nonograms(LINED, colors=2, fresh=True)
    | worksheets(LINED, colors=2)
)


def moved(game, rng):
    cells = rng.choices(list(getattr(game, "view", game)), k=2)
    match game:
        case Minefield():
            moves = list(game.legal_moves())
            return (
                game.play(rng.choice(moves))
                if rng.random() < 0.9 and moves
                else game.reshuffled(seed=rng)
            )
        case Worksheet() if rng.random() < 0.3:
            return game.erase(cells)
    return game.mark(cells, color=rng.randrange(3))


@settings(max_examples=70)
@given(ANY_GAME, st.integers())
def test_any_history_on_any_board_comes_back_with_its_redo_side(game, seed):
    history, rng = History(game), Random(seed)
    for _ in range(12):
        with suppress(IllegalMoveError):
            if (luck := rng.random()) < 0.25:
                history = history.undo()
            else:  # mostly a move, but also a jump back
                earlier = rng.choice(list(history))
                history = history.push(earlier if luck < 0.35 else moved(history.current, rng))
    board = getattr(game, "view", game).topology
    loaded = formats.loads(formats.dumps(history), History[type(game)], topology=board)
    assert loaded == history
    assert list(map(extras, loaded)) == list(map(extras, history))
    assert (
        formats.loads(formats.dumps(history.current), type(game), topology=board) == history.current
    )


def test_a_history_may_change_its_game_or_only_a_title():
    picture = Picture.from_rows(["#.", "##"])
    first, second = (Puzzle.from_picture(picture, metadata={"title": title}) for title in "ab")
    history = History(Minefield.random(picture.topology, mines=1))
    for start in (Nonogram.start, Worksheet.start, lambda puzzle: puzzle):
        history = history.push(start(first)).push(start(second))
    loaded = formats.loads(formats.dumps(history), History)
    assert (loaded, list(map(extras, loaded))) == (history, list(map(extras, history)))


def test_a_history_that_could_not_be_loaded_is_not_saved():
    small, large = (Minefield.random(boards.Ring(size), mines=1) for size in (3, 4))
    with pytest.raises(FormatError, match="must keep to that board"):
        formats.dumps(History(small).push(large))


def test_a_whole_expert_game_takes_under_15_kb():
    history = History(Minefield.random(Rectangle(width=30, height=16), mines=99, seed=1))
    mines = history.current.mine_cells()
    for cell in sorted(history.current.view, key=lambda cell: cell not in mines):
        with suppress(IllegalMoveError):
            field = history.current
            history = history.push(field.flag(cell) if cell in mines else field.reveal(cell))
    text = formats.dumps(history)
    assert (history.current.status.value, len(history) > 300) == ("won", True)
    assert len(text) < 15_000
    assert formats.loads(text, History) == history
