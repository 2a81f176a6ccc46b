"""Telling whether a user's own board is the one that was saved.

A save cannot hold the board's code, so it holds a digest of all that the game asked of it: the
cells in order, and their neighbours or their lines. Saves depend on every detail of this file.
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
    indices = range(board.size)
    relations: list[object] = (
        [[str(line.axis), _label(line.index), list(line.cells)] for line in board.lines]
        if lined
        else [sorted(board.neighbors(index)) for index in indices]
    )
    cells = [_label(board.cell(index)) for index in indices]
    return sha256(json.dumps([cells, relations]).encode()).hexdigest()


def _label(cell: object) -> object:
    """Describe a cell alike in every process, which its `repr` or its hash would not."""
    match cell:
        case Enum():
            return cell.name
        case None | str() | float():
            return cell
        case Integral():
            return int(cell)
        case tuple():
            return list(map(_label, cell))
        case frozenset():
            return sorted(map(_label, cell), key=json.dumps)
    if type(cell).__hash__ is object.__hash__:  # it goes by identity, so its fields may change
        return None
    if dataclasses.is_dataclass(cell):
        return [
            _label(getattr(cell, each.name)) for each in dataclasses.fields(cell) if each.compare
        ]
    if attrs.has(kind := type(cell)):
        return [_label(getattr(cell, each.name)) for each in attrs.fields(kind) if each.eq]
    return None  # known by its place alone
