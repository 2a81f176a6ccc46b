"""What a sentence calls a line, its cells, its runs and the colours. People count from 1."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Generic

from cluegrid._core.cells import C
from cluegrid._core.checks import expect, whole_number
from cluegrid._core.words import join_with_and
from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._model.color_names import color_names_of
from cluegrid.nonogram._solve.lines.bits import stretches
from cluegrid.topology import Line

_EMPTY_NAME = "empty"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_ORDINAL_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}  # by the last digit; any other digit has "th"
_MOST_RUNS = 3  # of more runs, a sentence names only the first and the last
_SHORTEST_RANGE = 3  # fewer cells in a row are listed, and not written as "5 to 9"


def chosen_color_names(palette: Sequence[str], own: Mapping[int, str] | None) -> dict[int, str]:
    """Return the name of each colour from 1: the caller's from `own`, or else one for its look.

    Raise `ValueError` if `own` has an unknown colour or a blank name, or leaves two names alike.
    """
    expect(own, Mapping, "color_names", optional=True)
    names = color_names_of(palette)
    if not own:
        return names
    for key, name in own.items():
        color = whole_number(
            key, "a key of color_names", least=1, most=len(names), error=ValueError
        )
        expect(name, str, f"color_names[{color}]")
        if not name.strip():
            raise ValueError(f"color_names[{color}] is blank")
        names[color] = name
    color_by_name = {_EMPTY_NAME: EMPTY}
    for color, name in names.items():
        namesake = color_by_name.setdefault(name.strip().casefold(), color)
        if namesake != color:
            raise ValueError(
                f"colours {namesake} and {color} would both be called {name!r}; "
                "give them different names in color_names"
            )
    return names


def join_with_or(words: Sequence[str]) -> str:
    """Join one or more words, as in "a, b or c"."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


class Names(Generic[C]):
    """The names of things along one line.

    Attributes:
        line: The line's own name, such as "row 3".
        clue: The line's clue.
        length: The number of cells in the line.
        in_color: Whether the puzzle has several inks. If not, its one ink is called "filled".
    """

    def __init__(self, line: Line[C], clue: Clue, color_names: Mapping[int, str]) -> None:
        self.line = f"{line.axis} {line.index + 1}"
        self.clue = clue
        self.length = len(line.cells)
        self.in_color = len(color_names) > 1
        self._color_names = color_names
        self._positions = dict(zip(line.cells, range(self.length), strict=True))

    def position(self, cell: C) -> int:
        """Return a cell's position in the line, from 0."""
        return self._positions[cell]

    def cells(self, cells: Collection[C]) -> str:
        """Name cells as in "cells 1, 2 and 5 to 9"."""
        numbers = sum(1 << (self._positions[cell] + 1) for cell in cells)
        parts = []
        for start, stop in stretches(numbers):
            if stop - start < _SHORTEST_RANGE:
                parts += [str(number) for number in range(start, stop)]
            else:
                parts.append(f"{start} to {stop - 1}")
        noun = "cells" if len(cells) > 1 else "cell"
        return f"{noun} {join_with_and(parts)}"

    def colors(self, colors: Iterable[int]) -> str:
        """Name colours as in "red, blue or empty"."""
        in_order = sorted(colors, key=empty_last)
        return join_with_or([self._color(color) for color in in_order])

    def any_run(self, places: Collection[int]) -> str:
        """Return "run", or as in "red run" if the runs at `places` lack a colour of the clue."""
        colors = {self.clue[place].color for place in places}
        if colors == {run.color for run in self.clue}:
            return "run"
        return f"{self.colors(colors)} run"

    def runs(self, places: Sequence[int]) -> str:
        """Name a choice of runs, as in "the 5 or the first 2". Of many, name the first and last."""
        if len(places) > _MOST_RUNS:
            return f"one of the runs from {self.run(places[0])} to {self.run(places[-1])}"
        return join_with_or([self.run(place) for place in places])

    def run(self, place: int) -> str:
        """Name a run as a player would: "the 5", "the red 5", or among equals, "the second 5"."""
        run = self.clue[place]
        name = f"{self._color(run.color)} {run.length}" if self.in_color else str(run.length)
        equal_count = self.clue.count(run)
        if equal_count == 1:
            return f"the {name}"
        number = self.clue[:place].count(run) + 1
        if number == equal_count and number > 2:
            return f"the last {name}"
        return f"the {_ordinal(number)} {name}"

    def _color(self, color: int) -> str:
        if color == EMPTY:
            return _EMPTY_NAME
        return self._color_names[color] if self.in_color else "filled"


def empty_last(color: int) -> tuple[bool, int]:
    """Return a key that sorts colours in the order in which a sentence names them."""
    return color == EMPTY, color


def _ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    is_teen = number % 100 in (11, 12, 13)
    suffix = "th" if is_teen else _ORDINAL_SUFFIXES.get(number % 10, "th")
    return f"{number}{suffix}"
