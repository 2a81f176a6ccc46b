"""Reading a minesweeper board, also for a command that takes nonograms too.

A table of signs could be a nonogram's picture, a position or a layout, so its look decides nothing.
`--from` names the *kind* of board that a file holds. Without that option, the file's extension
does, and a save says itself what it holds. Any other file is a nonogram.
"""

import argparse
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

import attrs

from cluegrid import (
    FormatError,
    History,
    Minefield,
    Nonogram,
    Puzzle,
    Status,
    WrongKindError,
    formats,
)
from cluegrid._cli.files import read_file
from cluegrid._cli.names import has_rows_and_columns
from cluegrid.minesweeper import Replay, View
from cluegrid.nonogram import Worksheet
from cluegrid.topology import Topology

Board: TypeAlias = Minefield[Any] | View[Any]
_MinesweeperSave: TypeAlias = Minefield[Any] | Replay[Any] | History[Minefield[Any]]
_NonogramSave: TypeAlias = (
    Puzzle[Any] | Nonogram[Any] | Worksheet[Any] | History[Nonogram[Any] | Worksheet[Any]]
)

_MOST_CELLS = 1_000_000  # in a position; each cell takes some 300 bytes and 10 microseconds

KINDS = ("position", "layout", "minefield")
_KIND_BY_EXTENSION = {
    ".mine": "position",
    ".mbf": "layout",
    ".avf": "layout",
    ".evf": "layout",
    ".rmv": "layout",
    ".mvf": "layout",
}


def board_kind(file: str, options: argparse.Namespace) -> str | None:
    """Return "position", "layout" or "minefield" for a minesweeper file, or None for a nonogram.

    `--from` decides, or else the extension. Failing both, only a saved game of minesweeper in a
    regular file is a "minefield".
    """
    named: str | None = getattr(options, "from")
    if named is not None:
        return named if named in KINDS else None
    extension = Path(file.lower().removesuffix(".gz")).suffix
    if extension in _KIND_BY_EXTENSION:
        return _KIND_BY_EXTENSION[extension]
    return "minefield" if _is_minesweeper_save(file, options.limits) else None


def _is_minesweeper_save(file: str, limits: formats.Limits) -> bool:
    # `load` tests a save's kind before its board, so with this limit it builds no real board.
    no_board = attrs.evolve(limits, side=1)
    try:
        # A pipe can be read only once, so only a regular file is examined.
        if file != "-" and Path(file).is_file():
            formats.load(file, cast("type[_NonogramSave]", _NonogramSave), limits=no_board)
    except WrongKindError:
        return True
    except (FormatError, OSError):  # the nonogram's reader reports these
        pass
    return False


def read_board(file: str, kind: str, options: argparse.Namespace) -> Board:
    """Read the minesweeper board to solve from a file.

    The `kind` "position" gives a view, and any other a game. That game starts afresh at the cell of
    `--start`, or else stands as it was saved, or after a recording's first reveal. Raise
    `FormatError` if no cell is revealed, or the game is over and there is no `--start`.
    """
    if kind == "position":
        return _started_position(file, options)

    def read(source: str | IO[bytes]) -> _MinesweeperSave:
        if kind == "layout":
            return formats.read_replay(source, size=options.size, limits=options.limits)
        return formats.load(
            source, cast("type[_MinesweeperSave]", _MinesweeperSave), limits=options.limits
        )

    field = _field_in(read_file(read, file))
    if options.start is not None:
        return _started_at(field, options.start, file)
    if field.status is not Status.PLAYING:
        raise FormatError(f"the game is {field.status}; {_how_to_start(field)}", file=file)
    if not field.revealed:
        raise FormatError(f"no cell is revealed; {_how_to_start(field)}", file=file)
    return field


def read_position(file: str, options: argparse.Namespace) -> View[Any]:
    """Read the minesweeper view in a file.

    Raise `FormatError` for one of over a million cells, unless the user passed `--limit side=N`.
    """
    read = partial(
        formats.read_view,
        mines=options.mines,
        encoding=options.encoding,
        size=options.size,
        limits=options.limits,
    )
    view = read_file(read, file)
    changed_limits = dict(options.limit or ())
    if len(view) > _MOST_CELLS and "side" not in changed_limits:
        raise FormatError(
            f"a position of {len(view):,} cells takes much time and memory; "
            f"to go ahead, pass --limit side={options.limits.side}",
            file=file,
        )
    return view


def _started_position(file: str, options: argparse.Namespace) -> View[Any]:
    view = read_position(file, options)
    if not any(isinstance(shown, int) for shown in view.values()):
        raise FormatError(
            "no cell is revealed, and a position does not say where the mines are; "
            "write in a number, or pass a layout with --from layout --start ROW,COLUMN",
            file=file,
        )
    return view


def _field_in(saved: _MinesweeperSave) -> Minefield[Any]:
    """Return a saved game as it stands, or a recorded game after its first reveal."""
    if isinstance(saved, History):
        return saved.current
    if isinstance(saved, Minefield):
        return saved
    field = saved.start
    for move in saved.moves:
        if field.revealed:
            break
        field = field.play(move)
    return field


def _started_at(field: Minefield[Any], start: str, file: str) -> Minefield[Any]:
    """Return a new game with the same mines, in which the cell of `--start` is revealed.

    Raise `FormatError` if that cell is a mine, or is not on the board.
    """
    topology = field.topology
    mines = field.mine_cells()
    wanted = start.replace(" ", "")
    for cell in topology.cells():
        if _spelled(cell, topology) != wanted:
            continue
        if cell in mines:
            raise FormatError(f"--start {start} is a mine; {_how_to_start(field)}", file=file)
        return Minefield.from_mines(topology, mines, rules=field.rules).reveal(cell)
    raise FormatError(f"--start {start} is not on the board; {_how_to_start(field)}", file=file)


def _how_to_start(field: Minefield[Any]) -> str:
    """Return the advice to pass `--start`, with a safe cell that touches the fewest mines."""
    topology = field.topology
    mines = field.mine_cells()

    def danger(cell: Any) -> tuple[bool, int]:
        return cell in mines, len(mines.intersection(topology.neighbors(cell)))

    example = _spelled(min(topology.cells(), key=danger), topology)
    by = " by its row and column" if has_rows_and_columns(topology) else ""
    return f"name the cell to reveal first{by}, as in --start={example}"


def _spelled(cell: Any, topology: Topology[Any]) -> str:
    """Return a cell as `--start` takes it: "row,column", counted from 1.

    On a board without rows and columns, it is the cell's own text without parentheses or spaces.
    """
    if has_rows_and_columns(topology):
        row, column = cell
        return f"{row + 1},{column + 1}"
    return str(cell).strip("()").replace(" ", "")
