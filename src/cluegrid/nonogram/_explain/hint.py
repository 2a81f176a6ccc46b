"""Free advice: a line that forces some cells, and why."""

from collections.abc import Iterable, Mapping
from enum import IntEnum, auto
from itertools import groupby
from typing import Generic, NamedTuple

import attrs

from cluegrid._core.cells import C, FrozenByCell
from cluegrid._core.checks import expect
from cluegrid._core.words import listed
from cluegrid.nonogram._model.clue import EMPTY, Clue, room_needed, spelled
from cluegrid.nonogram._model.view import View
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.line import Fit, fit_around, undecided
from cluegrid.topology import Line

# Beyond these, a sentence counts instead of listing.
_MOST_STRETCHES = 4
_MOST_RUNS = 2


@attrs.frozen
class Hint(Generic[C]):
    """What one line's clue and marks prove.

    Attributes:
        line: The line to look at.
        forced: The colour of each of its unmarked cells that has only one left, 0 for empty.
        explanation: A sentence that says why. It counts lines and cells from 1.
    """

    line: Line[C]
    forced: Mapping[C, int]
    explanation: str


class _Reason(IntEnum):
    """From the easiest to see."""

    NO_RUNS = auto()
    EXACT_FIT = auto()
    ALL_FOUND = auto()
    ONE_WAY = auto()
    EVERY_WAY = auto()


class _Lead(NamedTuple):
    reason: _Reason
    line: int
    found: Fit
    forced: dict[int, int]  # by position


def hint(view: View[C]) -> Hint[C] | None:
    """Return the easiest line that forces a cell now. This costs nothing and marks nothing.

    None means that the game is won, or that no line forces anything by itself.

    >>> from cluegrid import Nonogram, Picture, Puzzle
    >>> picture = Picture.from_rows(["###.", "...#"])
    >>> game = Nonogram.start(Puzzle.from_picture(picture))
    >>> hint(game.view).explanation
    'In row 1, the 3 covers cells 2 and 3 wherever it lies.'
    """
    expect(view, View, "view")
    leads, won = [], True
    for line, clue in enumerate(view.puzzle.clues):
        known = view._known(line)
        all_found = sum(map(bool, known.values())) == sum(run.length for run in clue)
        won &= all_found
        leads.append(_lead(line, clue, len(view._board.lines[line].cells), known, all_found))
    useful = [lead for lead in leads if lead.forced]
    if won or not useful:
        return None
    best = min(useful, key=lambda lead: (lead.reason, -len(lead.forced)))
    chosen = view._board.line(best.line)
    forced = {chosen.cells[position]: color for position, color in best.forced.items()}
    why = _why(best, view.puzzle.clues[best.line])
    return Hint(chosen, FrozenByCell(forced), f"In {view._board.lines[best.line]}, {why}.")


def _lead(line: int, clue: Clue, length: int, known: Mapping[int, int], all_found: bool) -> _Lead:
    found = fit_around(clue, length, known)
    assert found is not None, "some solution agrees with a view"
    open_cells = undecided(found.options)
    forced = sorted(
        (position, color)
        for color, cells in enumerate(found.options)
        for position in positions(cells & ~open_cells)
        if position not in known
    )
    if all_found:
        reason = _Reason.ALL_FOUND if clue else _Reason.NO_RUNS
    elif room_needed(clue) == length:
        reason = _Reason.EXACT_FIT
    else:
        reason = _Reason.EVERY_WAY if open_cells else _Reason.ONE_WAY
    return _Lead(reason, line, found, dict(forced))


def _why(lead: _Lead, clue: Clue) -> str:
    match lead.reason:
        case _Reason.NO_RUNS:
            return "the clue is empty, so every cell is empty"
        case _Reason.EXACT_FIT:
            return "the clue needs the whole line, so there is only one way to lay it"
        case _Reason.ALL_FOUND:
            return "every run is already there, so the other cells are empty"
        case _Reason.ONE_WAY:
            return "only one way to lay the clue agrees with the marks"
    filled = {position for position, color in lead.forced.items() if color != EMPTY}
    parts = _overlaps(filled, clue, lead.found)
    if parts is None:
        parts = [f"every way to lay the clue covers {_cells(filled)}"]
    if empty := lead.forced.keys() - filled:
        parts.append(f"no run can lie on {_cells(empty)}")
    return ", and ".join(parts)


def _overlaps(filled: set[int], clue: Clue, found: Fit) -> list[str] | None:
    """Put the filled cells down to a few single runs, if that can be done."""
    parts, unexplained = [], set(filled)
    for index, (run, starts) in enumerate(zip(clue, found.starts, strict=True)):
        latest_start, earliest_end = starts.bit_length() - 1, positions(starts)[0] + run.length
        if covers := filled.intersection(range(latest_start, earliest_end)):
            name = spelled((run,))
            name = f"the {name}" if clue.count(run) == 1 else f"run {index + 1} (a {name})"
            parts.append(f"{name} covers {_cells(covers)} wherever it lies")
            unexplained -= covers
    return None if unexplained or len(parts) > _MOST_RUNS else parts


def _cells(places: Iterable[int]) -> str:
    numbers = sorted(place + 1 for place in places)
    stretches = []
    for _, stretch in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        members = [str(number) for _, number in stretch]
        stretches += members if len(members) < 3 else [f"{members[0]} to {members[-1]}"]
    if len(stretches) > _MOST_STRETCHES:
        return f"{len(numbers)} of the unmarked cells"
    return f"{'cells' if len(numbers) > 1 else 'cell'} {listed(stretches)}"
