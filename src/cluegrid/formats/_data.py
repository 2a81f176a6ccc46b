"""Plain data for a client: what a player may see, in a form that `json.dumps` takes.

A value of one of our classes is converted only if `_FIELD_GETTERS` lists the class, and then only
the listed fields are read. So no secret leaks because a class gained an attribute. To support a new
class, add it to that table.

A value is *in a field* if it lies, at any depth, inside one of our own values. There every mapping
has cells as its keys, and any value of an unknown class must be a cell.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from enum import Enum
from fractions import Fraction
from functools import partial
from numbers import Integral, Real
from typing import Any, TypeAlias

from cluegrid import minesweeper, nonogram
from cluegrid._core.cells import ByCell, FrozenByCell
from cluegrid.errors import InvalidPuzzleError
from cluegrid.history import History
from cluegrid.topology import DrawableTopology, Line, LinedTopology, Topology
from cluegrid.topology._internal import board_of

_Fields: TypeAlias = dict[str, Any]  # by name, and not yet converted
_FieldGetter: TypeAlias = Callable[[Any], _Fields]

_JUST_ABOVE_0 = math.nextafter(0, 1)
_JUST_BELOW_1 = math.nextafter(1, 0)


def to_data(value: object, /) -> Any:
    """Convert what a player may see to plain data, ready for `json.dumps` and a client.

    Two games that look alike to a player give equal data. The API reference lists
    [the keys of the data][the-keys-of-data] for each class of value.

    >>> view = minesweeper.View.from_rows(["1F"], mines=1)
    >>> to_data(view)
    {'type': 'minesweeper_view', 'mines': 1, 'cells': [[[0, 0], 1], [[0, 1], 'flag']]}

    Args:
        value: A view, a worksheet, a topology, a move, a status, a hint or a step, the odds, a
            verdict, a grade, a review, an analysis or statistics. It may also be a dict, a list, a
            set or an iterator of such values, of numbers and of strings.

    Returns:
        The same information as nested dicts and lists of strings, numbers, bools and None.

    Raises:
        TypeError: The value is or holds a game, a replay, a history, a puzzle or a picture, any of
            which may give the answer away. A value of any other unsupported class is refused too.
    """
    return _convert(value, is_in_a_field=False)


def _convert(value: Any, *, is_in_a_field: bool) -> Any:
    # Our own classes come first, because a view and a picture are mappings too.
    for kind in type(value).__mro__:
        if kind in _FIELD_GETTERS:
            return _convert_fields(_FIELD_GETTERS[kind](value))
        if kind in _SAFE_ALTERNATIVES:
            alternative = _SAFE_ALTERNATIVES[kind]
            raise TypeError(f"a {kind.__name__} may hold the answer; send {alternative}")
    if value is None or isinstance(value, Enum | str | Real):
        return _convert_scalar(value)
    if isinstance(value, Mapping):
        return _convert_mapping(value, is_in_a_field)
    if isinstance(value, AbstractSet | list | tuple | Iterator):
        items = [_convert(item, is_in_a_field=is_in_a_field) for item in value]
        return _in_a_fixed_order(items) if isinstance(value, AbstractSet) else items
    if hasattr(value, "tolist"):  # NumPy's arrays and booleans
        return _convert(value.tolist(), is_in_a_field=is_in_a_field)
    if is_in_a_field:  # a cell of the user's own class
        return str(value)
    if isinstance(value, Topology) and not isinstance(value, type):
        return _convert_fields(_topology_fields(value))
    raise TypeError(f"a {type(value).__name__} has no data for a client")


def _convert_fields(fields: _Fields) -> dict[str, Any]:
    return {name: _convert(value, is_in_a_field=True) for name, value in fields.items()}


def _convert_scalar(value: Any) -> Any:
    match value:
        case Enum():  # this comes first, so that a member of a StrEnum becomes a plain str
            return value.name.lower()
        case None | bool() | str():
            return value
        case Integral():
            return int(value)
        case Fraction() if 0 < value < 1:
            # A chance must not round to 0 or 1, which a client would take for a certainty.
            return min(max(float(value), _JUST_ABOVE_0), _JUST_BELOW_1)
    # JSON has no infinity and no NaN.
    return float(value) if math.isfinite(value) else str(value)


def _convert_mapping(mapping: Mapping[Any, Any], is_in_a_field: bool) -> Any:
    """Return a dict if the keys are names, and a list of `[key, value]` if they may be cells.

    With `is_in_a_field`, the mapping lies inside one of cluegrid's values, so its keys are cells.
    """
    values = [_convert(value, is_in_a_field=is_in_a_field) for value in mapping.values()]
    is_by_cell = is_in_a_field or isinstance(mapping, ByCell | FrozenByCell)
    if not is_by_cell and all(type(key) is str for key in mapping):
        return dict(zip(mapping, values, strict=True))
    keys = [_convert(key, is_in_a_field=True) for key in mapping]
    return [[key, value] for key, value in zip(keys, values, strict=True)]


def _in_a_fixed_order(items: list[Any]) -> list[Any]:
    """Return the converted items of a set in sorted order, so that equal sets give equal data."""
    try:
        return sorted(items)
    except TypeError:  # the items have mixed types
        return sorted(items, key=repr)


def _topology_fields(topology: Topology[Any]) -> _Fields:
    cells = list(topology.cells())
    return {
        "type": "topology",
        "cells": cells,
        "neighbors": {cell: list(topology.neighbors(cell)) for cell in cells},
        "lines": list(topology.lines()) if isinstance(topology, LinedTopology) else None,
        "outlines": _outlines(topology, cells),
    }


def _outlines(topology: Topology[Any], cells: Sequence[Any]) -> dict[Any, list[Any]] | None:
    if not isinstance(topology, DrawableTopology):
        return None
    try:
        return {cell: list(topology.outline(cell)) for cell in cells}
    except InvalidPuzzleError:  # a `Masked` has the method even if its base has no outlines
        return None


def _minesweeper_view_fields(view: minesweeper.View[Any]) -> _Fields:
    return {"type": "minesweeper_view", "mines": view.mines, "cells": dict(view.items())}


def _nonogram_view_fields(view: nonogram.View[Any]) -> _Fields:
    return {"type": "nonogram_view", **_clues_and_marks(view)}


def _worksheet_fields(sheet: nonogram.Worksheet[Any]) -> _Fields:
    board = board_of(sheet)
    return {
        "type": "worksheet",
        **_clues_and_marks(sheet),
        "givens": sheet.puzzle.givens,
        "broken": [board.place_of(line) for line in sheet.broken()],
        "status": sheet.status,
    }


def _clues_and_marks(position: nonogram.View[Any] | nonogram.Worksheet[Any]) -> _Fields:
    """Return the fields that a nonogram's view and a worksheet share."""
    board = board_of(position)
    places = range(len(position.puzzle.clues))
    # The title is left out, since it often names the picture.
    return {
        "palette": position.puzzle.palette,
        "lines": [board.line(place) for place in places],
        "clues": position.puzzle.clues,
        "finished": [position.finished(place) for place in places],
        "cells": dict(position.items()),
    }


def _attribute_fields(type_name: str | None, names: Sequence[str], value: object) -> _Fields:
    fields: _Fields = {} if type_name is None else {"type": type_name}
    for name in names:
        attribute = getattr(value, name)
        # A picture by itself is refused, but whoever sends a verdict means to send its solutions.
        if isinstance(attribute, nonogram.Picture):
            attribute = dict(attribute.items())
        fields[name] = attribute
    return fields


def _attributes(type_name: str | None, names: Sequence[str]) -> _FieldGetter:
    """Return a getter for the named attributes of a value, with `type_name` as their "type".

    A class whose values only ever lie inside other values needs no `type_name`.
    """
    return partial(_attribute_fields, type_name, names)


_FIELD_GETTERS: dict[type, _FieldGetter] = {
    Line: _attributes(None, ["axis", "index", "cells"]),
    minesweeper.View: _minesweeper_view_fields,
    minesweeper.Move: _attributes("move", ["action", "cell"]),
    minesweeper.Step: _attributes(
        "minesweeper_step",
        [
            "tactic",
            "forced",
            "cell",
            "is_mine",
            "because",
            "evidence",
            "pattern",
            "supposed",
            "chain",
            "breaks",
            "premises",
            "reason",
            "explanation",
        ],
    ),
    minesweeper.Review: _attributes(
        "minesweeper_review", ["stalled", "hardest", "level", "effort"]
    ),
    minesweeper.Judgement: _attributes(
        "judgement", ["index", "move", "kind", "risk", "least_risk"]
    ),
    minesweeper.Analysis: _attributes(
        "analysis", ["judgements", "survival", "efficiency", "three_bv_per_second"]
    ),
    minesweeper.Statistics: _attributes("statistics", ["three_bv", "three_bv_done", "openings"]),
    nonogram.View: _nonogram_view_fields,
    nonogram.Mark: _attributes(None, ["color", "origin"]),
    nonogram.Worksheet: _worksheet_fields,
    nonogram.Move: _attributes("move", ["action", "cell", "color"]),
    nonogram.Step: _attributes(
        "step",
        [
            "tactic",
            "line",
            "forced",
            "ruled_out",
            "runs",
            "room",
            "anchors",
            "rivals",
            "evidence",
            "supposed",
            "chain",
            "breaks",
            "premises",
            "reason",
            "explanation",
        ],
    ),
    nonogram.Grade: _attributes("grade", ["technique", "level", "effort"]),
    nonogram.Fix: _attributes(None, ["cell", "color", "stalled"]),
    nonogram.Review: _attributes(
        "review",
        [
            "verdict",
            "stalled",
            "ambiguous",
            "fixes",
            "technique",
            "hardest",
            "level",
            "effort",
            "unproven",
        ],
    ),
    nonogram.Unique: _attributes("unique", ["solution"]),
    nonogram.Ambiguous: _attributes("ambiguous", ["first", "second", "differences"]),
    nonogram.Unsolvable: _attributes("unsolvable", []),
    nonogram.Undecided: _attributes("undecided", ["found"]),
}

# The classes that may hold the answer, each with what an error suggests sending instead.
_SAFE_ALTERNATIVES: dict[type, str] = {
    minesweeper.Minefield: "its view",
    minesweeper.Replay: "its moves, or the view of its final game",
    nonogram.Nonogram: "its view",
    History: "the view of its current snapshot",
    nonogram.Puzzle: "Worksheet.start(puzzle)",
    nonogram.Picture: "dict(picture) if that is what you mean",
}
