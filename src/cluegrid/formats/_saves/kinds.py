"""The classes that can be saved, and the record of a value of any of these classes."""

from collections.abc import Sequence
from typing import Any

from cluegrid._core.checks import wrong_type
from cluegrid.errors import WrongKindError
from cluegrid.formats._saves.minesweeper import MINEFIELD, REPLAY
from cluegrid.formats._saves.nonogram import NONOGRAM, PUZZLE, WORKSHEET
from cluegrid.formats._saves.record import Kind, LoadOptions, Record, field
from cluegrid.minesweeper import Minefield, Replay
from cluegrid.nonogram import Nonogram, Puzzle, Worksheet

KINDS: dict[type, Kind] = {
    Puzzle: PUZZLE,
    Minefield: MINEFIELD,
    Replay: REPLAY,
    Nonogram: NONOGRAM,
    Worksheet: WORKSHEET,
}


def kind_of(snapshot: object) -> Kind:
    """Return how a value's class is saved, or raise `TypeError` if the value cannot be saved."""
    for saved_class, kind in KINDS.items():
        if isinstance(snapshot, saved_class):
            return kind
    raise wrong_type(snapshot, tuple(KINDS), "each snapshot of a history")


def write_snapshot(snapshot: object) -> Record:
    """Return the JSON data that saves a puzzle, a game or a replay, with its "type"."""
    kind = kind_of(snapshot)
    return {"type": kind.name, **kind.write(snapshot)}


def read_snapshot(record: object, wanted: Sequence[Kind], options: LoadOptions) -> Any:
    """Return the puzzle, game or replay in a save's JSON data.

    Refuse damaged data, and a kind of value that is not `wanted`.
    """
    kinds_by_name = {kind.name: kind for kind in wanted}
    name = checked_type(record, list(kinds_by_name))
    return kinds_by_name[name].read(record, options)


def checked_type(record: object, wanted_names: Sequence[str]) -> str:
    """Return the "type" in a save's JSON data, or raise `WrongKindError` if it is not wanted."""
    name = field(record, "type", str)
    if name not in wanted_names:
        wanted = " or ".join(repr(wanted_name) for wanted_name in wanted_names)
        raise WrongKindError(f"the save holds a {name[:40]!r}, not a {wanted}")
    return name
