"""The record of a history.

The record has an *entry* for each snapshot, including the snapshots that were undone. The first
entry is a whole record. A later entry is a list of `[index, new value]` for the cells that changed
since the snapshot before. Where such changes cannot describe a snapshot, as when a new game starts,
its entry is a whole record again.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from cluegrid.errors import FormatError
from cluegrid.formats._saves.kinds import kind_of, read_snapshot, write_snapshot
from cluegrid.formats._saves.record import Kind, LoadOptions, Record, damaged, field
from cluegrid.formats._saves.topology import OWN_SHAPE
from cluegrid.history import History
from cluegrid.nonogram import Worksheet
from cluegrid.topology._internal import board_of

HISTORY_TYPE = "history"

_Entry: TypeAlias = Record | list[tuple[int, Any]]


def write_history(history: History[Any]) -> Record:
    """Return the JSON data that saves a history, with its undone snapshots.

    Refuse a history that mixes a user's own board with any other.
    """
    redone = history
    while redone.can_redo:
        redone = redone.redo()
    snapshots = list(redone)
    entries: list[_Entry] = [write_snapshot(snapshots[0])]
    for earlier, later in pairwise(snapshots):
        entries.append(_write_entry(earlier, later))
    _check_boards(entries)
    return {"type": HISTORY_TYPE, "current": len(history) - 1, "snapshots": entries}


def _write_entry(earlier: object, later: object) -> _Entry:
    """Return the JSON data for `later`: its changed cells since `earlier`, or else all of it."""
    kind = kind_of(later)
    if kind.find_changes is not None and kind is kind_of(earlier):
        changes = kind.find_changes(earlier, later)
        if changes is not None:
            return list(changes.items())
    return write_snapshot(later)


def _check_boards(entries: Sequence[_Entry]) -> None:
    """Refuse a user's own board beside any other board, since `loads` takes only one topology."""
    boards = []
    for entry in entries:
        if isinstance(entry, dict):
            # A nonogram and a worksheet keep their board in the record of their puzzle.
            holder = entry.get("puzzle", entry)
            boards.append(holder["topology"])
    has_own_board = any(board["shape"] == OWN_SHAPE for board in boards)
    if has_own_board and any(board != boards[0] for board in boards):
        raise FormatError("a history on a board of your own must keep to that board and one game")


def read_history(record: object, wanted: Sequence[Kind], options: LoadOptions) -> History[Any]:
    """Return the history in a save's JSON data. Refuse damage, and snapshots not `wanted`."""
    entries = field(record, "snapshots", list)
    current = field(record, "current", int)
    if not 0 <= current < len(entries):
        raise damaged("the current snapshot is not among the snapshots")
    history = History(read_snapshot(entries[0], wanted, options))
    for entry in entries[1:]:
        if isinstance(entry, list):
            snapshot = _with_changes(history.current, entry)
        else:
            snapshot = read_snapshot(entry, wanted, options)
        history = history.push(snapshot)
    while len(history) > current + 1:
        history = history.undo()
    return history


def _with_changes(earlier: Any, changes: list[Any]) -> Any:
    """Return the snapshot after `earlier`, from a saved list of `[cell index, new value]`.

    Refuse a malformed list as a damaged save.
    """
    kind = kind_of(earlier)
    if kind.apply_changes is None:
        raise damaged(f"a {kind.name} has no cells to change")
    board = board_of(earlier if isinstance(earlier, Worksheet) else earlier.view)
    if not all(_is_a_change(change, board.size) for change in changes):
        raise damaged("a change names no cell of the board")
    return kind.apply_changes(earlier, dict(changes))


def _is_a_change(change: object, cell_count: int) -> bool:
    """Return whether a value is a list of two items, of which the first is a cell's index."""
    if type(change) is not list or len(change) != 2:
        return False
    index = change[0]
    return type(index) is int and 0 <= index < cell_count
