"""What every kind of save provides, and the checks that reading one relies on."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cluegrid.errors import FormatError
from cluegrid.formats._limits import Limits
from cluegrid.topology import Topology

T = TypeVar("T")

Record: TypeAlias = dict[str, Any]
# The new entries in a record's list of cells, by index.
Changes: TypeAlias = Mapping[int, Any]


class Options(NamedTuple):
    """What the caller of a load passed."""

    topology: Topology[Any] | None = None
    limits: Limits | None = None


class Kind(NamedTuple):
    """How one class of snapshots is saved.

    Attributes:
        name: Its "type" in a record.
        write: Makes a value's record.
        read: Makes the value again.
        changes: Takes an earlier and a later snapshot. None means that the later needs a record.
        changed: Makes the later snapshot from the earlier one and those changes.
    """

    name: str
    write: Callable[[Any], Record]
    read: Callable[[object, Options], Any]
    changes: Callable[[Any, Any], Changes | None]
    changed: Callable[[Any, Changes], Any]


def damaged(reason: object, line: int | None = None) -> FormatError:
    return FormatError(f"the save is damaged: {reason}", line=line)


def field(record: object, name: str, kind: type[T]) -> T:
    value = record.get(name) if isinstance(record, dict) else None
    if type(value) is not kind:
        raise damaged(f"{name!r} is missing or of the wrong type")
    return value


def numbers_below(limit: int, values: object, name: str) -> list[int]:
    if type(values) is not list or not all(type(n) is int and 0 <= n < limit for n in values):
        raise damaged(f"{name!r} holds something out of range")
    return values


def meanings(signs: Changes, table: Mapping[str, T], name: str) -> dict[int, T]:
    """Look up the sign of each cell."""
    if not all(type(sign) is str and sign in table for sign in signs.values()):
        raise damaged(f"the {name} do not match the board")
    return {index: table[sign] for index, sign in signs.items()}
