"""From a snapshot or a history of them to the text of its save, and back."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from types import UnionType
from typing import Any, TypeAlias, TypeVar, Union, cast, get_args, get_origin

from cluegrid.errors import FormatError, WrongKindError
from cluegrid.formats._limits import Limits
from cluegrid.formats._saves.minesweeper import MINEFIELD, REPLAY
from cluegrid.formats._saves.nonogram import NONOGRAM, PUZZLE, WORKSHEET
from cluegrid.formats._saves.record import Changes, Kind, Options, Record, damaged, field
from cluegrid.formats._saves.topology import OWN
from cluegrid.history import History
from cluegrid.minesweeper import Minefield, Replay
from cluegrid.nonogram import Nonogram, Puzzle, Worksheet
from cluegrid.topology import Topology
from cluegrid.topology._internal import board_of, expect_topology

KINDS: dict[type, Kind] = {
    Puzzle: PUZZLE,
    Minefield: MINEFIELD,
    Replay: REPLAY,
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
        wanted = " or ".join(map(repr, names))
        raise WrongKindError(f"the save holds a {found[:40]!r}, not a {wanted}")
    return found


def history_record(history: History[Any]) -> Record:
    """Each snapshot is a list of [index, new entry] if that says it all, and else a record."""
    whole = history
    while whole.can_redo:
        whole = whole.redo()
    snapshots = list(whole)
    saved = [snapshot_record(snapshots[0]), *(_step(*pair) for pair in pairwise(snapshots))]
    boards = [each.get("puzzle", each)["topology"] for each in saved if isinstance(each, dict)]
    if any(board["shape"] == OWN for board in boards) and len(set(map(repr, boards))) > 1:
        raise FormatError("a history on a board of your own must keep to that board and one game")
    return {"type": _HISTORY, "current": len(history) - 1, "snapshots": saved}


def _step(earlier: object, later: object) -> Record | list[tuple[int, Any]]:
    kind = kind_of(later)
    changes = kind.changes(earlier, later) if kind is kind_of(earlier) else None
    return snapshot_record(later) if changes is None else list(changes.items())


def history_from(record: object, wanted: Sequence[Kind], options: Options) -> History[Any]:
    saved, current = field(record, "snapshots", list), field(record, "current", int)
    if current not in range(len(saved)):
        raise damaged("the current snapshot is not among the snapshots")
    history = History(snapshot_from(saved[0], wanted, options))
    for step in saved[1:]:
        earlier = history.current
        if isinstance(step, list):
            shown: Any = earlier.start if isinstance(earlier, Replay) else earlier
            size = board_of(getattr(shown, "view", shown)).size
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


Saveable: TypeAlias = (
    Puzzle[Any] | Minefield[Any] | Replay[Any] | Nonogram[Any] | Worksheet[Any] | History[Any]
)
S = TypeVar("S", bound=Saveable)

# Version 2 added worksheets, histories and users' own boards, and 3 replays. As each only adds,
# one reader serves them all.
_VERSION = 3


def dumps(value: Saveable, /) -> str:
    """Return a puzzle, a game, a worksheet, a replay or a history as one line of JSON.

    Every later release can load it. A history keeps what was undone, too. The save of a game holds
    the mines or a solution, so send a player `to_data` instead.

    Raises:
        FormatError: A history is on a topology of your own, and also on another.
    """
    record = history_record(value) if isinstance(value, History) else snapshot_record(value)
    return json.dumps({"format": "cluegrid", "version": _VERSION, **record}, separators=(",", ":"))


def loads(text: str, kind: type[S], /, *, topology: Topology[Any] | None = None) -> S:
    """Return what `dumps` saved.

    >>> puzzle = Puzzle.from_clues(rows=[[1]], columns=[[1]])
    >>> loads(dumps(puzzle), Puzzle) == puzzle
    True

    Args:
        text: The save.
        kind: `Puzzle`, `Minefield`, `Nonogram`, `Worksheet`, `Replay` or `History`, or a union of
            these. For type checkers, each may have its argument, as in
            `History[Minefield[tuple[int, int]]]`.
        topology: The board of the save. One of your own must be passed.

    Raises:
        WrongKindError: The save holds another kind.
        FormatError: The save is damaged, holds a game that no play leads to, or is from a newer
            release; or `topology` is missing, or differs from the saved board.
    """
    return loaded(text, kind, Options(topology))


def loaded(text: str, kind: type[S], options: Options) -> S:
    if options.topology is not None:
        expect_topology(options.topology)
    histories = [each for each in _members(kind) if (get_origin(each) or each) is History]
    alone = [_kind_named(each) for each in _members(kind) if each not in histories]
    # A bare `History` takes snapshots of any kind.
    within = [kind for each in histories for kind in _kinds((*get_args(each), Any)[0])]
    with _damage_named():
        record = _record(text)
        names = [each.name for each in alone] + [_HISTORY] * bool(histories)
        if _type_among(record, *names) == _HISTORY:
            return cast("S", history_from(record, within, options))
        return cast("S", snapshot_from(record, alone, options))


def puzzle_within(text: str, limits: Limits) -> Puzzle[Any]:
    return loaded(text, Puzzle, Options(limits=limits))


def _members(kind: Any) -> Sequence[Any]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else [kind]


def _kinds(snapshots: Any) -> list[Kind]:
    return list(KINDS.values() if snapshots is Any else map(_kind_named, _members(snapshots)))


def _kind_named(kind: Any) -> Kind:
    if (found := KINDS.get(get_origin(kind) or kind)) is None:
        raise TypeError(
            f"kind must be Puzzle, Minefield, Nonogram, Worksheet, Replay or History, not {kind!r}"
        )
    return found


def _record(text: str) -> Record:
    record = json.loads(text)
    if not isinstance(record, dict) or record.get("format") != "cluegrid":
        raise FormatError("not a cluegrid save")
    version = field(record, "version", int)
    if version > _VERSION:
        raise FormatError(f"the save has version {version}, so it needs a newer cluegrid")
    if version < 1:
        raise damaged(f"there is no version {version}")
    return record


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except json.JSONDecodeError as error:
        raise damaged(error.msg, error.lineno) from None
    except (ValueError, RecursionError) as error:  # the models refuse what cannot be
        raise damaged(error) from None
