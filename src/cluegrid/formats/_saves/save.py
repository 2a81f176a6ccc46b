"""From a snapshot or a history to the text of its save, and back."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import UnionType
from typing import Any, NamedTuple, TypeAlias, TypeVar, Union, cast, get_args, get_origin

from cluegrid._core.checks import expect
from cluegrid.errors import FormatError
from cluegrid.formats._saves.history import HISTORY_TYPE, read_history, write_history
from cluegrid.formats._saves.kinds import KINDS, checked_type, read_snapshot, write_snapshot
from cluegrid.formats._saves.record import Kind, LoadOptions, Record, damaged, field
from cluegrid.history import History
from cluegrid.minesweeper import Minefield, Replay
from cluegrid.nonogram import Nonogram, Puzzle, Worksheet
from cluegrid.topology import Topology
from cluegrid.topology._internal import expect_topology

Saveable: TypeAlias = (
    Puzzle[Any] | Minefield[Any] | Replay[Any] | Nonogram[Any] | Worksheet[Any] | History[Any]
)
S = TypeVar("S", bound=Saveable)

# Version 2 added worksheets, histories and users' own boards, and version 3 added replays. Since
# each version only adds, one reader serves them all.
_VERSION = 3


def dumps(value: Saveable, /) -> str:
    """Return the save of a puzzle, a game or a history, as one line of JSON.

    `loads` reads the save back, in this release and in every later one. The save of a game holds
    the mines or a solution, so do not send it to a player: send `to_data(game.view)` instead.

    >>> game = Minefield.from_rows(["*.."]).reveal((0, 1))
    >>> text = dumps(game)
    >>> text[:52]
    '{"format":"cluegrid","version":3,"type":"minefield",'
    >>> loads(text, Minefield) == game
    True

    Args:
        value: A `Puzzle`, `Minefield`, `Nonogram`, `Worksheet` or `Replay`, or a `History` of such
            values. A history is saved with the snapshots that were undone.

    Returns:
        The JSON text, with no line break at its end.

    Raises:
        FormatError: A history has a snapshot on a topology of your own, and another snapshot on a
            different board or of the other game.
    """
    expect(value, (*KINDS, History), "value")
    record = write_history(value) if isinstance(value, History) else write_snapshot(value)
    save = {"format": "cluegrid", "version": _VERSION, **record}
    return json.dumps(save, separators=(",", ":"))


def loads(text: str, kind: type[S], /, *, topology: Topology[Any] | None = None) -> S:
    """Return the puzzle, the game or the history in a save that `dumps` made.

    >>> puzzle = Puzzle.from_clues(rows=[[1]], columns=[[1]])
    >>> loads(dumps(puzzle), Puzzle) == puzzle
    True

    Args:
        text: The JSON text of the save.
        kind: The class that the save must hold: `Puzzle`, `Minefield`, `Nonogram`, `Worksheet`,
            `Replay` or `History`, or a union of these classes. For type checkers, a class may have
            its type argument, as in `History[Minefield[tuple[int, int]]]`.
        topology: The board that the value was saved on. A topology of your own must be passed.
            With None, a built-in board is rebuilt from the save.

    Returns:
        A value equal to the value that was saved.

    Raises:
        WrongKindError: The save holds a value of another class than `kind`.
        FormatError: The save is damaged, holds a game that no play leads to, or is from a newer
            release; or `topology` is missing, or differs from the saved board.
    """
    return parse_save(text, kind, LoadOptions(topology))


def parse_save(text: str, kind: type[S], options: LoadOptions) -> S:
    """Return the value in a save. This is `loads` with limits among its options."""
    if options.topology is not None:
        expect_topology(options.topology)
    wanted = _wanted_kinds(kind)
    type_names = [snapshot_kind.name for snapshot_kind in wanted.alone]
    if wanted.in_a_history:
        type_names.append(HISTORY_TYPE)
    with _errors_as_damage():
        record = _parse_record(text)
        if checked_type(record, type_names) == HISTORY_TYPE:
            return cast("S", read_history(record, wanted.in_a_history, options))
        return cast("S", read_snapshot(record, wanted.alone, options))


class _WantedKinds(NamedTuple):
    """The kinds that a caller accepts as the whole save, and as the snapshots of a history."""

    alone: list[Kind]
    in_a_history: list[Kind]


def _wanted_kinds(annotation: Any) -> _WantedKinds:
    """Return the kinds that a type such as `Puzzle | History[Minefield]` allows."""
    wanted = _WantedKinds(alone=[], in_a_history=[])
    for member in _union_members(annotation):
        if _bare_class(member) is History:
            wanted.in_a_history.extend(_snapshot_kinds(member))
        else:
            wanted.alone.append(_kind_for(member))
    return wanted


def _snapshot_kinds(history_type: Any) -> list[Kind]:
    """Return the kinds that `History[...]` allows. A bare `History` allows every kind."""
    arguments = get_args(history_type)
    if not arguments or arguments[0] is Any:
        return list(KINDS.values())
    return [_kind_for(member) for member in _union_members(arguments[0])]


def _union_members(annotation: Any) -> Sequence[Any]:
    """Return the members of a union. Any other type is its own only member."""
    if get_origin(annotation) in (Union, UnionType):
        return get_args(annotation)
    return [annotation]


def _bare_class(annotation: Any) -> Any:
    """Return a class without its type arguments, such as `Puzzle` for `Puzzle[str]`."""
    return get_origin(annotation) or annotation


def _kind_for(annotation: Any) -> Kind:
    kind = KINDS.get(_bare_class(annotation))
    if kind is None:
        raise TypeError(
            "kind must be Puzzle, Minefield, Nonogram, Worksheet, Replay or History, "
            f"not {annotation!r}"
        )
    return kind


def _parse_record(text: str) -> Record:
    """Parse the JSON of a save. Refuse other JSON, and a version that this release cannot read."""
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
def _errors_as_damage() -> Iterator[None]:
    """Report broken JSON, and a value that the games' own classes refuse, as a damaged save."""
    try:
        yield
    except FormatError:  # this is a ValueError too, but already says what is wrong
        raise
    except json.JSONDecodeError as error:
        raise damaged(error.msg, error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise damaged(str(error)) from None
