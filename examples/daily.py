"""A web back end for a daily minefield and a daily nonogram, with undo and hints.

Each game has a random key, which the client puts in its URLs. Between requests, the game's whole
history is kept in SQLite under that key.
"""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from random import Random
from typing import Any, Literal

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from cluegrid import History, Minefield, PuzzleError, Rectangle, formats, minesweeper, nonogram

Cell = tuple[int, int]
Game = Minefield[Cell] | nonogram.Worksheet[Cell]

BOARD = Rectangle(width=9, height=9)
FIRST_CELL = (4, 4)
# Anyone who knows a puzzle's seed can compute its answer, so the seed must hold more than the date.
SECRET = os.environ.get("DAILY_SECRET") or secrets.token_hex()

app = FastAPI()


class Click(BaseModel):
    """A move on a minefield."""

    action: minesweeper.Action
    cell: Cell


class Streak(BaseModel):
    """A move on a nonogram. The colour 0 crosses the cells out, and null erases their marks."""

    cells: list[Cell]
    color: int | None


@app.exception_handler(PuzzleError)
def refuse(request: Request, error: PuzzleError) -> JSONResponse:
    """Turn any error of the library, such as an illegal move, into a response."""
    return JSONResponse({"detail": str(error)}, status_code=400)


@app.post("/daily/{kind}")
def start(kind: Literal["minefield", "nonogram"]) -> Any:
    """Start a new game of today's puzzle."""
    seed = Random(f"{SECRET}/{date.today()}")
    game: Game
    if kind == "minefield":
        field = minesweeper.no_guess(BOARD, mines=10, start=FIRST_CELL, seed=seed)
        game = field.reveal(FIRST_CELL)
    else:
        puzzle = nonogram.generate(BOARD, seed=seed)
        game = nonogram.Worksheet.start(puzzle)
    key = secrets.token_urlsafe()
    history = History(game)
    with transaction() as db:
        save(db, key, history)
    return response(key, history)


@app.get("/games/{key}")
def look(key: str) -> Any:
    """Show the game as it stands."""
    with transaction() as db:
        history = load(db, key)
    return response(key, history)


@app.post("/games/{key}/moves")
def play(key: str, move: Click | Streak) -> Any:
    """Make a move."""
    with transaction() as db:
        history = load(db, key)
        history = history.push(after_move(history.current, move))
        save(db, key, history)
    return response(key, history)


@app.post("/games/{key}/{step}")
def undo_or_redo(key: str, step: Literal["undo", "redo"]) -> Any:
    """Take back the last move, or make it again."""
    with transaction() as db:
        history = load(db, key)
        history = history.undo() if step == "undo" else history.redo()
        save(db, key, history)
    return response(key, history)


@app.get("/games/{key}/hint")
def hint(key: str) -> Any:
    """Explain a move that is certain."""
    with transaction() as db:
        game = load(db, key).current
    if isinstance(game, Minefield):
        return formats.to_data(minesweeper.hint(game.view))
    return formats.to_data(nonogram.hint(game, timeout=1))


def after_move(game: Game, move: Click | Streak) -> Game:
    if isinstance(game, Minefield) and isinstance(move, Click):
        return game.play(minesweeper.Move(move.action, move.cell))
    if isinstance(game, nonogram.Worksheet) and isinstance(move, Streak):
        if move.color is None:
            return game.erase(move.cells)
        return game.mark(move.cells, move.color)
    raise HTTPException(400, "that is a move of the other game")


def response(key: str, history: History[Game]) -> Any:
    """Return what the player may see, as data for JSON."""
    game = history.current
    # A minefield knows where its mines are, so send only its view.
    board = game.view if isinstance(game, Minefield) else game
    moves = len(history) - 1
    return formats.to_data({"key": key, "moves": moves, "status": game.status, "board": board})


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """Open the database, and commit the changes if the block ends without an error."""
    with closing(sqlite3.connect("daily.db")) as db:
        db.execute("CREATE TABLE IF NOT EXISTS games (key TEXT PRIMARY KEY, save TEXT)")
        # Lock the database now, so that two requests at the same time cannot lose a move.
        db.execute("BEGIN IMMEDIATE")
        yield db
        db.commit()


def load(db: sqlite3.Connection, key: str) -> History[Game]:
    row = db.execute("SELECT save FROM games WHERE key = ?", [key]).fetchone()
    if row is None:
        raise HTTPException(404, "there is no such game")
    return formats.loads(row[0], History[Game])


def save(db: sqlite3.Connection, key: str, history: History[Game]) -> None:
    db.execute("REPLACE INTO games VALUES (?, ?)", [key, formats.dumps(history)])
