"""What every kind of save provides, and the checks that are needed to read a record."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cluegrid.errors import FormatError
from cluegrid.formats._limits import Limits
from cluegrid.topology import Topology

T = TypeVar("T")

Record: TypeAlias = dict[str, Any]
# How a snapshot differs from the one before: for each changed cell's index, the cell's new value in
# the record.
Changes: TypeAlias = Mapping[int, Any]


class LoadOptions(NamedTuple):
    """The options that a caller passed to `load` or `loads`."""

    topology: Topology[Any] | None = None
    limits: Limits | None = None


class Kind(NamedTuple):
    """How the values of one class are saved.

    Attributes:
        name: The "type" in the record of such a value.
        write: Returns the record of a value.
        read: Returns the value that a record holds.
        find_changes: Returns the changes from an earlier snapshot to a later one, or None if
            changes cannot describe the later one. A class that has no moves has no such function.
        apply_changes: Returns the later snapshot, given the earlier one and the changes. A class
            that has no moves has no such function.
    """

    name: str
    write: Callable[[Any], Record]
    read: Callable[[object, LoadOptions], Any]
    find_changes: Callable[[Any, Any], Changes | None] | None = None
    apply_changes: Callable[[Any, Changes], Any] | None = None


def damaged(reason: str, line: int | None = None) -> FormatError:
    """Return the error for a save that `dumps` cannot have written."""
    return FormatError(f"the save is damaged: {reason}", line=line)


def field(record: object, name: str, expected_type: type[T]) -> T:
    """Return the value of a key in a save's JSON object.

    Refuse the save as damaged unless the value has exactly this type. A bool is no int.
    """
    value = record.get(name) if isinstance(record, dict) else None
    if type(value) is not expected_type:
        raise damaged(f"{name!r} is missing or of the wrong type")
    return value


def numbers_below(limit: int, values: object, name: str) -> list[int]:
    """Return `values` if it is a list of integers from 0 to `limit - 1`.

    Otherwise refuse the save as damaged, with an error that calls the list `name`.
    """
    if type(values) is list and all(type(value) is int and 0 <= value < limit for value in values):
        return values
    raise damaged(f"{name!r} holds something out of range")


def decode_signs(signs: Changes, meanings: Mapping[str, T], name: str) -> dict[int, T]:
    """Look up each cell's saved character in `meanings`, and return the results by cell index.

    An unknown character is refused as damage, with an error that calls the characters `name`.
    """
    if not all(type(sign) is str and sign in meanings for sign in signs.values()):
        raise damaged(f"the {name} do not match the board")
    return {index: meanings[sign] for index, sign in signs.items()}
