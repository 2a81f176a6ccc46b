"""The record of one snapshot of any kind, and that of a history of them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from cluegrid.errors import FormatError
from cluegrid.formats._saves.minefield import MINEFIELD
from cluegrid.formats._saves.nonogram import NONOGRAM
from cluegrid.formats._saves.puzzle import PUZZLE
from cluegrid.formats._saves.record import Changes, Kind, Options, Record, damaged, field
from cluegrid.formats._saves.topology import OWN
from cluegrid.formats._saves.worksheet import WORKSHEET
from cluegrid.history import History
from cluegrid.minesweeper import Minefield
from cluegrid.nonogram import Nonogram, Puzzle, Worksheet
from cluegrid.topology._internal import board_of

KINDS: dict[type, Kind] = {
    Puzzle: PUZZLE,
    Minefield: MINEFIELD,
    Nonogram: NONOGRAM,
    Worksheet: WORKSHEET,
}
_HISTORY = "history"


def kind_of(snapshot: object) -> Kind:
    for cls, kind in KINDS.items():
        if isinstance(snapshot, cls):
            return kind
    raise TypeError(f"cannot save a {type(snapshot).__name__}")


def snapshot_record(snapshot: object) -> Record:
    kind = kind_of(snapshot)
    return {"type": kind.name, **kind.write(snapshot)}


def snapshot_from(record: object, wanted: Sequence[Kind], options: Options) -> Any:
    by_name = {kind.name: kind for kind in wanted}
    return by_name[_type_among(record, *by_name)].read(record, options)


def _type_among(record: object, *names: str) -> str:
    if (found := field(record, "type", str)) not in names:
        raise FormatError(f"the save holds a {found[:40]!r}, not a {' or '.join(map(repr, names))}")
    return found


def is_on_own_board(record: Record) -> bool:
    return bool(_board_in(record)["shape"] == OWN)


def _board_in(record: Record) -> Any:
    return record.get("puzzle", record)["topology"]


def history_record(history: History[Any]) -> Record:
    """Each snapshot is a list of [index, new entry] if that says it all, and else a record."""
    whole = history
    while whole.can_redo:
        whole = whole.redo()
    snapshots = list(whole)
    saved = [snapshot_record(snapshots[0]), *(_step(*pair) for pair in pairwise(snapshots))]
    records = [each for each in saved if isinstance(each, dict)]
    if any(map(is_on_own_board, records)) and len({repr(_board_in(each)) for each in records}) > 1:
        raise FormatError("a history on a board of your own must keep to that board and one game")
    return {"type": _HISTORY, "current": len(history) - 1, "snapshots": saved}


def _step(earlier: object, later: object) -> Record | list[tuple[int, Any]]:
    kind = kind_of(later)
    changes = kind.changes(earlier, later) if kind is kind_of(earlier) else None
    return snapshot_record(later) if changes is None else list(changes.items())


def history_from(record: object, wanted: Sequence[Kind], options: Options) -> History[Any]:
    _type_among(record, _HISTORY)
    saved, current = field(record, "snapshots", list), field(record, "current", int)
    if current not in range(len(saved)):
        raise damaged("the current snapshot is not among the snapshots")
    history = History(snapshot_from(saved[0], wanted, options))
    for step in saved[1:]:
        earlier = history.current
        if isinstance(step, list):
            size = board_of(getattr(earlier, "view", earlier)).size
            history = history.push(kind_of(earlier).changed(earlier, _changes_in(step, size)))
        else:
            history = history.push(snapshot_from(step, wanted, options))
    while len(history) > current + 1:
        history = history.undo()
    return history


def _changes_in(step: list[Any], size: int) -> Changes:
    for pair in step:
        if not (
            type(pair) is list and len(pair) == 2 and type(pair[0]) is int and 0 <= pair[0] < size
        ):
            raise damaged("a change names no cell of the board")
    return dict(step)
