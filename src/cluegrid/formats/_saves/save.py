"""Versioned JSON for puzzles and games. What a version means never changes."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar, cast

from cluegrid.errors import FormatError
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.formats._saves.topology import field, numbers_below, topology_from, topology_record
from cluegrid.minesweeper import Cover, Minefield, Rules
from cluegrid.minesweeper._internal import layout_of, restored_field
from cluegrid.nonogram import Nonogram, Origin, Picture, Puzzle
from cluegrid.nonogram._internal import restored_game, solution_of
from cluegrid.topology import Hexagon, Rectangle
from cluegrid.topology._internal import board_of, numbering_of

Saveable: TypeAlias = Puzzle[Any] | Minefield[Any] | Nonogram[Any]
S = TypeVar("S", bound=Saveable)

VERSION = 1

_KINDS = {Puzzle: "puzzle", Minefield: "minefield", Nonogram: "nonogram"}
_RULES = ("cascade", "limit_flags", "win_by_flags")
_ORIGINS = {
    "g": Origin.GIVEN,
    "p": Origin.PLAYER,
    "c": Origin.CORRECTED,
    "h": Origin.UNCOVERED,
    "u": Origin.UNPROVEN,
}


def dumps(value: Saveable, /) -> str:
    """Return a puzzle or a game as one line of JSON, which every later release can load.

    A save holds the mines or a solution, so it is no secret from a player who reads it.

    Raises:
        FormatError: The topology is not built in, or a graph has a cell that JSON cannot hold.
    """
    match value:
        case Puzzle():
            record = {"type": "puzzle", **_puzzle_record(value)}
        case Minefield():
            record = {"type": "minefield", **_minefield_record(value)}
        case Nonogram():
            record = {"type": "nonogram", **_nonogram_record(value)}
        case _:
            raise TypeError(f"cannot save a {type(value).__name__}")
    return json.dumps({"format": "cluegrid", "version": VERSION, **record}, separators=(",", ":"))


def loads(text: str, kind: type[S], /) -> S:
    """Return what `dumps` saved. `kind` is `Puzzle`, `Minefield` or `Nonogram`.

    >>> puzzle = Puzzle.from_clues(rows=[[1]], columns=[[1]])
    >>> loads(dumps(puzzle), Puzzle) == puzzle
    True

    Raises:
        FormatError: The save is damaged, holds another kind, or is from a newer release.
    """
    if kind not in _KINDS:
        raise TypeError(f"kind must be Puzzle, Minefield or Nonogram, not {kind!r}")
    with _damage_named():
        record = _record(text, _KINDS[kind])
        read = {"puzzle": _puzzle, "minefield": _minefield, "nonogram": _nonogram}[record["type"]]
        return cast("S", read(record))


def puzzle_within(text: str, limits: Limits) -> Puzzle[Any]:
    with _damage_named():
        record = _record(text, "puzzle")
        for name, size in field(record, "topology", dict).items():
            if isinstance(size, int):
                check_side(2 * size + 1 if name == "radius" else size, limits, None)
        check_limit(len(field(record, "palette", list)) - 1, limits.colors, "colours")
        return _puzzle(record)


def _record(text: str, kind: str) -> dict[str, Any]:
    record = json.loads(text)
    if not isinstance(record, dict) or record.get("format") != "cluegrid":
        raise FormatError("not a cluegrid save")
    version, found = field(record, "version", int), field(record, "type", str)
    if version > VERSION:
        raise FormatError(f"the save has version {version}, so it needs a newer cluegrid")
    if version < 1:
        raise FormatError(f"the save is damaged: there is no version {version}")
    if found != kind:
        raise FormatError(f"the save holds a {found[:40]!r}, not a {kind!r}")
    return record


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except json.JSONDecodeError as error:
        raise FormatError(f"the save is damaged: {error.msg}", line=error.lineno) from None
    except (ValueError, RecursionError) as error:  # the models refuse what cannot be
        raise FormatError(f"the save is damaged: {error}") from None


def _puzzle_record(puzzle: Puzzle[Any]) -> dict[str, Any]:
    return {
        "topology": topology_record(puzzle.topology),
        "clues": [[run if run.color > 1 else run.length for run in clue] for clue in puzzle.clues],
        "givens": [[board_of(puzzle).index(cell), color] for cell, color in puzzle.givens.items()],
        "goal": list(puzzle.goal.values()) if puzzle.goal else [],
        "palette": puzzle.palette,
        "metadata": dict(puzzle.metadata),
    }


def _puzzle(record: object) -> Puzzle[Any]:
    topology, written = topology_from(field(record, "topology", dict)), field(record, "clues", list)
    # Counted here, so that a wrong size never has its lines built.
    match topology:
        case Rectangle(width=width, height=height) if width + height == len(written):
            pass
        case Hexagon(radius=radius) if 6 * radius + 3 == len(written):
            pass
        case _:
            raise FormatError("the save is damaged: the clues do not match the board")
    board, palette = numbering_of(topology), field(record, "palette", list)
    givens = {}
    for given in field(record, "givens", list):
        number, color = numbers_below(max(board.size, len(palette)), given, "givens")
        givens[board.cell(numbers_below(board.size, [number], "givens")[0])] = color
    goal = field(record, "goal", list)
    return Puzzle(
        topology,
        map(_clue, written),
        givens=givens,
        goal=_picture(goal, topology, palette) if goal else None,
        metadata=field(record, "metadata", dict),
        palette=palette,
    )


def _clue(record: object) -> list[Any]:
    if type(record) is not list:
        raise FormatError("the save is damaged: a clue is no list")
    return [tuple(run) if type(run) is list else run for run in record]


def _picture(colors: object, topology: Any, palette: Any) -> Picture[Any]:
    cells = numbers_below(len(palette), colors, "picture")
    if len(cells) != topology.cell_count:
        raise FormatError("the save is damaged: a picture does not match the board")
    return Picture.from_cells(
        topology, dict(zip(topology.cells(), cells, strict=True)), palette=palette
    )


def _minefield_record(game: Minefield[Any]) -> dict[str, Any]:
    """A cell is `.` hidden, `f` flagged or `o` open; on a mine, `*`, `F` or `X`."""
    signs: dict[int | Cover, str] = {Cover.HIDDEN: ".*", Cover.FLAG: "fF"}
    cells = zip(game.view.values(), layout_of(game), strict=True)
    return {
        "topology": topology_record(game.topology),
        "rules": {name: getattr(game.rules, name) for name in _RULES},
        "mines": game.view.mines,
        "cells": "".join(signs.get(shown, "oX")[is_mine] for shown, is_mine in cells),
    }


def _minefield(record: object) -> Minefield[Any]:
    board, signs = (
        numbering_of(topology_from(field(record, "topology", dict))),
        field(record, "cells", str),
    )
    if len(signs) != board.size or not set(signs) <= set(".*fFoX"):
        raise FormatError("the save is damaged: the cells do not match the board")

    def where(wanted: str) -> list[int]:
        return [number for number, sign in enumerate(signs) if sign in wanted]

    rules = Rules(**{name: field(field(record, "rules", dict), name, bool) for name in _RULES})
    game = Minefield.from_mines(board.topology, map(board.cell, where("*FX")), rules=rules)
    if game.view.mines != field(record, "mines", int):
        raise FormatError("the save is damaged: the mines do not add up")
    return restored_field(game, revealed=where("oX"), flagged=where("fF"))


def _nonogram_record(game: Nonogram[Any]) -> dict[str, Any]:
    """Each mark has the colour of the solution, so its origin is all that is left to say."""
    signs = {origin: sign for sign, origin in _ORIGINS.items()}
    return {
        "puzzle": _puzzle_record(game.puzzle),
        "strict": game.strict,
        "solution": solution_of(game),
        "marks": "".join(signs[mark.origin] if mark else "." for mark in game.view.values()),
    }


def _nonogram(record: object) -> Nonogram[Any]:
    puzzle, signs = _puzzle(field(record, "puzzle", dict)), field(record, "marks", str)
    solution = _picture(field(record, "solution", list), puzzle.topology, puzzle.palette)
    if len(signs) != len(solution) or not set(signs) <= {".", *_ORIGINS}:
        raise FormatError("the save is damaged: the marks do not match the board")
    origins = {number: _ORIGINS[sign] for number, sign in enumerate(signs) if sign != "."}
    return restored_game(puzzle, solution, origins, strict=field(record, "strict", bool))
