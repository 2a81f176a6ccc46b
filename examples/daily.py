"""A web back end for a daily minefield and a daily nonogram, with undo and hints."""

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

BOARD, START = Rectangle(width=9, height=9), (4, 4)
# Whoever knows a seed knows its answer, so the date alone will not do.
SECRET = os.environ.get("DAILY_SECRET") or secrets.token_hex()

app = FastAPI()


class Click(BaseModel):
    """A move on a minefield."""

    action: minesweeper.Action
    cell: Cell


class Streak(BaseModel):
    """Marks on a nonogram. No colour erases them."""

    cells: list[Cell]
    color: int | None


@app.exception_handler(PuzzleError)
def refuse(request: Request, error: PuzzleError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, status_code=400)


@app.post("/daily/{kind}")
def start(kind: Literal["minefield", "nonogram"]) -> Any:
    key, seed = secrets.token_urlsafe(), Random(f"{SECRET}/{date.today()}")
    if kind == "minefield":
        game: Game = minesweeper.no_guess(BOARD, mines=10, start=START, seed=seed).reveal(START)
    else:
        game = nonogram.Worksheet.start(nonogram.generate(BOARD, seed=seed))
    with database() as db:
        return keep(db, key, History(game))


@app.get("/games/{key}")
def look(key: str) -> Any:
    with database() as db:
        return shown(key, fetch(db, key))


@app.post("/games/{key}/moves")
def play(key: str, move: Click | Streak) -> Any:
    with database() as db:
        history = fetch(db, key)
        match history.current, move:
            case Minefield() as field, Click(action=action, cell=cell):
                game: Game = field.play(minesweeper.Move(action, cell))
            case nonogram.Worksheet() as sheet, Streak(cells=cells, color=color):
                game = sheet.erase(cells) if color is None else sheet.mark(cells, color)
            case _:
                raise HTTPException(400, "that is a move of the other game")
        return keep(db, key, history.push(game))


@app.post("/games/{key}/{step}")
def travel(key: str, step: Literal["undo", "redo"]) -> Any:
    with database() as db:
        history = fetch(db, key)
        return keep(db, key, history.undo() if step == "undo" else history.redo())


@app.get("/games/{key}/hint")
def hint(key: str) -> Any:
    with database() as db:
        game = fetch(db, key).current
    if isinstance(game, Minefield):
        return formats.to_data(minesweeper.hint(game.view))
    return formats.to_data(nonogram.hint(game, timeout=1))


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect("daily.db")) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS games (key TEXT PRIMARY KEY, save TEXT)")
        db.execute("BEGIN IMMEDIATE")  # so that two requests at once lose no move
        yield db


def fetch(db: sqlite3.Connection, key: str) -> History[Game]:
    row = db.execute("SELECT save FROM games WHERE key = ?", [key]).fetchone()
    if row is None:
        raise HTTPException(404, "there is no such game")
    return formats.loads(row[0], History[Game])


def keep(db: sqlite3.Connection, key: str, history: History[Game]) -> Any:
    db.execute("REPLACE INTO games VALUES (?, ?)", [key, formats.dumps(history)])
    return shown(key, history)


def shown(key: str, history: History[Game]) -> Any:
    game = history.current
    board = game.view if isinstance(game, Minefield) else game
    moves = len(history) - 1
    return formats.to_data({"key": key, "moves": moves, "status": game.status, "board": board})
