"""The web back end and the learning environment."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from fastapi.testclient import TestClient
from gymnasium.utils.env_checker import check_env

from cluegrid import History, Minefield, Rectangle, formats, minesweeper
from examples import daily, environment, just


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(daily, "SECRET", "for the tests")
    monkeypatch.setattr(daily, "BOARD", Rectangle(width=8, height=5))
    return TestClient(daily.app)


def started(client, kind):
    game = client.post(f"/daily/{kind}").json()
    return game, f"/games/{game['key']}"


def moves_from(hint):
    if hint["type"] == "minesweeper_step":
        return [{"action": "flag" if hint["is_mine"] else "reveal", "cell": hint["cell"]}]
    forced = hint["forced"]
    return [
        {"cells": [cell for cell, its in forced if its == color], "color": color}
        for color in {color for _, color in forced}
    ]


@pytest.mark.parametrize("kind", ["minefield", "nonogram"])
def test_a_client_wins_the_days_game_by_hints_alone(client, kind):
    game, url = started(client, kind)
    assert started(client, kind)[0]["board"] == game["board"]
    while game["status"] == "playing":
        for move in moves_from(client.get(f"{url}/hint").json()):
            game = client.post(f"{url}/moves", json=move).json()
    assert game["status"] == "won"
    assert client.post(f"{url}/undo").json()["moves"] == game["moves"] - 1
    assert client.post(f"{url}/redo").json() == TestClient(daily.app).get(url).json() == game


def test_a_wrong_mark_is_corrected_and_erased(client):
    game, url = started(client, "nonogram")
    cell, color = client.get(f"{url}/hint").json()["forced"][0]
    assert client.post(f"{url}/moves", json={"cells": [cell], "color": 1 - color}).json()["board"][
        "broken"
    ]
    assert client.get(f"{url}/hint").json()["tactic"] == "correction"
    erased = client.post(f"{url}/moves", json={"cells": [cell], "color": None}).json()
    assert erased["board"] == game["board"]


def test_a_response_is_the_same_wherever_the_hidden_mines_lie(client):
    game, url = started(client, "minefield")
    responses = []
    for mine in ((0, 0), (2, 2)):
        history = History(Minefield.from_mines(daily.BOARD, [mine]).reveal((1, 1)))
        with closing(sqlite3.connect("daily.db")) as db, db:
            db.execute("UPDATE games SET save = ?", [formats.dumps(history)])
        responses.append((client.get(url).text, client.get(f"{url}/hint").text))
    assert responses[0] == responses[1]
    assert client.get(url).json() != game


def test_a_bad_request_is_refused_with_its_cause_and_changes_nothing(client):
    game, url = started(client, "minefield")
    for path, move, status, cause in [
        (f"{url}/moves", {"action": "reveal", "cell": [4, 4]}, 400, "already revealed"),
        (f"{url}/moves", {"action": "flag", "cell": [9, 9]}, 400, "not a cell"),
        (f"{url}/moves", {"action": "dig", "cell": [0, 0]}, 422, "'reveal', 'flag'"),
        (f"{url}/moves", {"cells": [], "color": 1}, 400, "the other game"),
        (f"{url}/undo", None, 400, "nothing to undo"),
        ("/games/none/undo", None, 404, "no such game"),
    ]:
        response = client.post(path, json=move)
        assert (response.status_code, cause in response.text) == (status, True)
    assert client.get(url).json() == game


def test_moves_at_the_same_time_all_count(client):
    _, url = started(client, "nonogram")
    with ThreadPoolExecutor(4) as pool:
        for column in range(8):
            pool.submit(client.post, f"{url}/moves", json={"cells": [[0, column]], "color": 1})
    assert client.get(url).json()["moves"] == 8


def test_the_environment_passes_gymnasiums_checker():
    check_env(environment.Minesweeper(width=7, height=5, mines=4), skip_render_check=True)


def test_a_good_agent_collects_a_reward_of_1_and_a_masked_action_nothing():
    env = environment.Minesweeper(width=7, height=5, mines=4)
    (seen, info), total, is_over = env.reset(seed=2), 0, False
    assert env.step(np.argmin(info["action_mask"]))[1:3] == (0, False)
    while not is_over:
        cell = minesweeper.best_move(minesweeper.View.from_rows(seen, mines=4))
        action = env.moves.index(minesweeper.Move("reveal", cell))
        assert info["action_mask"][action]
        seen, reward, is_over, _, info = env.step(action)
        total += reward
    assert (total, info["action_mask"].any()) == (pytest.approx(1), False)


def test_the_mask_is_the_legal_moves():
    env, actions = environment.Minesweeper(width=5, height=4, mines=3), set()
    env.action_space.seed(0)
    for seed in range(30):
        (_, info), is_over = env.reset(seed=seed), False
        while not is_over:
            _, _, is_over, _, info = env.step(env.action_space.sample(info["action_mask"]))
            masked = [env.moves[at] for at in np.flatnonzero(info["action_mask"])]
            assert set(masked) == set(env.field.legal_moves())
            actions |= {move.action for move in masked}
    assert actions == set(minesweeper.Action)


def test_the_first_click_is_safe_and_a_game_that_drags_on_is_truncated():
    env = environment.Minesweeper(width=4, height=4, mines=14, max_steps=3)
    reveal, flag, unflag = (
        minesweeper.Move(action, (0, 0)) for action in ("reveal", "flag", "unflag")
    )
    for seed in range(20):
        env.reset(seed=seed)
        assert env.step(env.moves.index(reveal))[0][0, 0] >= 0
    env.reset(seed=0)
    ends = [env.step(env.moves.index(move))[2:4] for move in (flag, unflag, flag)]
    assert ends == [(False, False), (False, False), (False, True)]


def test_in_a_just_game_only_needless_guesses_lose(capsys):
    just.main()
    assert capsys.readouterr().out.split("\n")[:2] == [
        "A careful player wins 10 games of 10.",
        "A careless player wins 0 games of 10.",
    ]


def test_the_random_agent(capsys):
    environment.main(games=5)
    assert "A random agent clears" in capsys.readouterr().out
