"""Telling whether a user's own board is the board that was saved.

A save cannot hold the code of such a board. It holds a *fingerprint* instead, which is a hash of
all that the game asked of the board: the cells in order, and their neighbours or their lines.

Old saves depend on every detail of this file, so its results must never change.
"""

import dataclasses
import json
from enum import Enum
from hashlib import sha256
from numbers import Integral
from typing import Any

import attrs

from cluegrid.topology._internal import Numbering


def fingerprint(board: Numbering[Any], *, lined: bool) -> str:
    """Return the hash of a board's cells, with its lines if `lined`, or else its neighbours."""
    indices = range(board.size)
    relations: list[object]
    if lined:
        relations = [[str(line.axis), _label(line.index), list(line.cells)] for line in board.lines]
    else:
        relations = [sorted(board.neighbors(index)) for index in indices]
    labels = [_label(board.cell(index)) for index in indices]
    description = json.dumps([labels, relations])
    return sha256(description.encode()).hexdigest()


def _label(cell: object) -> object:
    """Return JSON data for a cell that is the same in every process, unlike its repr or its hash.

    A cell that cannot be described gets None, and is then known only by its index.
    """
    match cell:
        case Enum():
            return cell.name
        case None | str() | float():
            return cell
        case Integral():
            return int(cell)
        case tuple():
            return [_label(item) for item in cell]
        case frozenset():
            return sorted((_label(item) for item in cell), key=json.dumps)
    names = _compared_fields(cell)
    if names is None:
        return None
    return [_label(getattr(cell, name)) for name in names]


def _compared_fields(cell: object) -> list[str] | None:
    """Return the names of the fields by which a dataclass or an attrs class compares.

    Return None for a cell of any other class, or one that hashes by identity.
    """
    cell_type = type(cell)
    # An object that hashes by identity may have fields that change.
    if cell_type.__hash__ is object.__hash__:
        return None
    if dataclasses.is_dataclass(cell):
        return [field.name for field in dataclasses.fields(cell) if field.compare]
    if attrs.has(cell_type):
        return [field.name for field in attrs.fields(cell_type) if field.eq]
    return None
