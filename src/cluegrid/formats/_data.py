"""Plain data for a client: what a player may see, in a form that `json.dumps` takes.

Only what `_RECORDS` lists is ever opened, and only the attributes that it names. So nothing leaks
because a class gained a field, and a new kind of value takes one line there.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from collections.abc import Set as AbstractSet
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, TypeAlias

from cluegrid import minesweeper, nonogram
from cluegrid._core.cells import ByCell, FrozenByCell
from cluegrid.errors import InvalidPuzzleError
from cluegrid.history import History
from cluegrid.topology import DrawableTopology, Line, LinedTopology, Topology
from cluegrid.topology._internal import board_of

_Parts: TypeAlias = Callable[[Any], dict[str, Any]]


def to_data(value: object, /) -> Any:
    """Return plain data to send to a client, with [these keys](#the-keys-of-data).

    It takes views, worksheets, topologies, moves, statuses, hints, odds, steps, verdicts and
    reviews, and dicts, lists and iterators of these. Two games that look alike give equal data.

    >>> view = minesweeper.View.from_rows(["1F"], mines=1)
    >>> to_data(view)
    {'type': 'minesweeper_view', 'mines': 1, 'cells': [[[0, 0], 1], [[0, 1], 'flag']]}

    Raises:
        TypeError: The value is or holds a game, a history, a puzzle or a picture, any of which
            may give the answer away; or something else that has no data.
    """
    return _data(value, is_part=False)


def _data(value: Any, *, is_part: bool) -> Any:
    """A *part* comes from one of our own values. Whatever is strange there must be a cell."""
    for kind in type(value).__mro__:
        if kind in _RECORDS:
            return {name: _part(part) for name, part in _RECORDS[kind](value).items()}
        if kind in _SECRETS:
            raise TypeError(f"a {kind.__name__} may hold the answer; send {_SECRETS[kind]}")
    if value is None or isinstance(value, Enum | str | Real):
        return _scalar(value)
    if isinstance(value, Mapping | AbstractSet | list | tuple | Iterator):
        return _collection(value, is_part)
    if hasattr(value, "tolist"):  # NumPy's arrays and booleans
        return _data(value.tolist(), is_part=is_part)
    if is_part:
        return str(value)
    if isinstance(value, Topology) and not isinstance(value, type):
        return _board(value)
    raise TypeError(f"a {type(value).__name__} has no data for a client")


def _part(value: object) -> Any:
    return _data(value, is_part=True)


def _scalar(value: Any) -> Any:
    match value:
        case Enum():
            return str(value.name).lower()
        case None | bool() | str():
            return value
        case Integral():
            return int(value)
        case Fraction() if 0 < value < 1:  # a chance, which only if certain may round to 0 or 1
            return min(max(float(value), math.nextafter(0, 1)), math.nextafter(1, 0))
    return float(value) if math.isfinite(value) else str(value)


def _collection(items: Any, is_part: bool) -> Any:
    if isinstance(items, Mapping):
        data = [_data(each, is_part=is_part) for each in items.values()]
        is_by_cell = is_part or isinstance(items, ByCell | FrozenByCell)
        if is_by_cell or any(type(key) is not str for key in items):
            return [[_part(cell), each] for cell, each in zip(items, data, strict=True)]
        return dict(zip(items, data, strict=True))
    data = [_data(each, is_part=is_part) for each in items]
    if not isinstance(items, AbstractSet):
        return data
    try:
        return sorted(data)
    except TypeError:  # of mixed types
        return sorted(data, key=repr)


def _board(topology: Topology[Any]) -> dict[str, Any]:
    cells = list(topology.cells())
    parts: dict[str, object] = {
        "cells": cells,
        "neighbors": {cell: list(topology.neighbors(cell)) for cell in cells},
    }
    lines = list(topology.lines()) if isinstance(topology, LinedTopology) else None
    outlines = None
    if isinstance(topology, DrawableTopology):
        with suppress(InvalidPuzzleError):  # a mask of a board that has none
            outlines = {cell: list(topology.outline(cell)) for cell in cells}
    parts |= {"lines": lines, "outlines": outlines}
    return {"type": "topology"} | {name: _part(part) for name, part in parts.items()}


def _attributes(tag: str | None, *names: str) -> _Parts:
    """Take these attributes. What only ever lies inside another value needs no `tag`."""
    start = {"type": tag} if tag else {}
    return lambda value: start | {name: _opened(getattr(value, name)) for name in names}


def _opened(attribute: object) -> object:
    """Whoever sends a verdict means to send its pictures."""
    return dict(attribute.items()) if isinstance(attribute, nonogram.Picture) else attribute


def _minesweeper_view(view: minesweeper.View[Any]) -> dict[str, Any]:
    return {"type": "minesweeper_view", "mines": view.mines, "cells": dict(view.items())}


def _marks(marks: nonogram.View[Any] | nonogram.Worksheet[Any]) -> dict[str, Any]:
    """The title is left out, as it often names the picture."""
    places = range(len(marks.puzzle.clues))
    return {
        "palette": marks.puzzle.palette,
        "lines": map(board_of(marks).line, places),
        "clues": marks.puzzle.clues,
        "finished": map(marks.finished, places),
        "cells": dict(marks.items()),
    }


def _worksheet(sheet: nonogram.Worksheet[Any]) -> dict[str, Any]:
    return {
        "type": "worksheet",
        **_marks(sheet),
        "givens": sheet.puzzle.givens,
        "broken": map(board_of(sheet).place_of, sheet.broken()),
        "status": sheet.status,
    }


_RECORDS: dict[type, _Parts] = {
    Line: _attributes(None, "axis", "index", "cells"),
    minesweeper.View: _minesweeper_view,
    minesweeper.Move: _attributes("move", "action", "cell"),
    minesweeper.Step: _attributes(
        *("minesweeper_step", "tactic", "forced", "cell", "is_mine", "because", "evidence"),
        *("pattern", "premises", "reason", "explanation"),
    ),
    minesweeper.Review: _attributes("minesweeper_review", "stalled", "hardest", "level", "effort"),
    minesweeper.Judgement: _attributes("judgement", "index", "move", "kind", "risk", "least_risk"),
    minesweeper.Analysis: _attributes(
        "analysis", "judgements", "efficiency", "three_bv_per_second"
    ),
    minesweeper.Statistics: _attributes("statistics", "three_bv", "three_bv_done", "openings"),
    nonogram.View: lambda view: {"type": "nonogram_view", **_marks(view)},
    nonogram.Mark: _attributes(None, "color", "origin"),
    nonogram.Worksheet: _worksheet,
    nonogram.Move: _attributes("move", "action", "cell", "color"),
    nonogram.Step: _attributes(
        *("step", "tactic", "line", "forced", "ruled_out", "runs", "room", "anchors", "evidence"),
        *("supposed", "because", "breaks", "premises", "reason", "explanation"),
    ),
    nonogram.Grade: _attributes("grade", "technique", "level", "effort"),
    nonogram.Fix: _attributes(None, "cell", "color", "stalled"),
    nonogram.Review: _attributes(
        *("review", "verdict", "stalled", "ambiguous", "fixes"),
        *("technique", "hardest", "level", "effort", "unproven"),
    ),
    nonogram.Unique: _attributes("unique", "solution"),
    nonogram.Ambiguous: _attributes("ambiguous", "first", "second", "differences"),
    nonogram.Unsolvable: _attributes("unsolvable"),
    nonogram.Undecided: _attributes("undecided", "found"),
}

# What to send instead of each.
_SECRETS: dict[type, str] = {
    minesweeper.Minefield: "its view",
    minesweeper.Replay: "its moves, or the view of its final game",
    nonogram.Nonogram: "its view",
    History: "the view of its current snapshot",
    nonogram.Puzzle: "Worksheet.start(puzzle)",
    nonogram.Picture: "dict(picture) if that is what you mean",
}
