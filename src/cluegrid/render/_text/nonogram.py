"""Pictures, puzzles and nonogram games as text.

A *note* is one character after a cell's sign or a clue's number, such as `*` for a finished run.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cluegrid.nonogram import Mark, Origin, Picture, Puzzle
from cluegrid.nonogram._internal import spelled
from cluegrid.render._geometry.drawable import Marks, is_line_broken, mark_at
from cluegrid.render._text.grid import lay_out
from cluegrid.topology import Rectangle
from cluegrid.topology._internal import board_of

UNMARKED_SIGN = "_"
NO_NOTE = " "
_FINISHED_NOTE = "*"
_BROKEN_NOTE = "!"
_ORIGIN_NOTES = {Origin.CORRECTED: "!", Origin.UNCOVERED: "h", Origin.UNPROVEN: "?"}


def color_sign(color: int) -> str:
    """Return `.` for an empty cell, `#` for colour 1, and the number of any other colour."""
    return ".#"[color] if color < 2 else str(color)


def picture_text(picture: Picture[Any]) -> str:
    return lay_out(picture.topology, [color_sign(color) for color in picture.values()])


def ambiguous_text(first: Picture[Any], second: Picture[Any]) -> str:
    """Draw what two solutions have in common, with `?` where they differ."""
    pairs = zip(first.values(), second.values(), strict=True)
    signs = [color_sign(color) if color == other else "?" for color, other in pairs]
    return lay_out(first.topology, signs)


def puzzle_text(puzzle: Puzzle[Any]) -> str:
    givens = [puzzle.givens.get(cell) for cell in puzzle.topology.cells()]
    signs = [UNMARKED_SIGN if color is None else color_sign(color) for color in givens]
    clues = [spelled(clue).split() for clue in puzzle.clues]
    return _with_clues(puzzle, signs, clues, is_numbered=False)


def marks_text(marks: Marks[Any]) -> str:
    """Draw a nonogram game's view or a worksheet as text, with its clues.

    Every cell and number has room for one more character, such as `*` for a finished run, so that
    nothing moves during play.
    """
    clues = [_clue_with_notes(marks, line) for line in range(len(marks.puzzle.clues))]
    signs = [_sign_with_note(mark_at(marks, cell)) for cell in marks]
    return _with_clues(marks.puzzle, signs, clues, is_numbered=True)


def _clue_with_notes(marks: Marks[Any], line: int) -> list[str]:
    """Return a line's clue numbers, each ending in `*` if finished, `!` if broken, or a space."""
    clue = marks.puzzle.clues[line]
    line_note = _BROKEN_NOTE if is_line_broken(marks, line) else NO_NOTE
    if not clue:
        return ["0" + line_note]
    numbers = []
    for run, is_finished in zip(clue, marks.finished(line), strict=True):
        note = _FINISHED_NOTE if is_finished else line_note
        numbers.append(spelled((run,)) + note)
    return numbers


def _sign_with_note(mark: Mark | None) -> str:
    if mark is None:
        return UNMARKED_SIGN + NO_NOTE
    return color_sign(mark.color) + _ORIGIN_NOTES.get(mark.origin, NO_NOTE)


def _with_clues(
    puzzle: Puzzle[Any], signs: list[str], clues: list[list[str]], *, is_numbered: bool
) -> str:
    """Draw a rectangle with its clues around it, or any other board with its clues listed below.

    `signs` has the text of each cell, and `clues` the numbers of each line. With `is_numbered`, a
    rectangle's rows and columns are numbered too.
    """
    topology = puzzle.topology
    if type(topology) is Rectangle:
        row_clues = clues[: topology.height]
        column_clues = clues[topology.height :]
        return _format_table(_rectangle_table(signs, row_clues, column_clues, is_numbered))
    lines = [lay_out(topology, signs)]
    for name, clue in zip(_line_names(puzzle), clues, strict=True):
        lines.append(f"{name}: {' '.join(clue)}".rstrip())
    return "\n".join(lines)


def _line_names(puzzle: Puzzle[Any]) -> Iterator[str]:
    """Yield a name for each line, such as "row 2" or "diagonal 1 (from 1,1 to 3,1)".

    The text shows only the first axis as rows. So each other line names the cells at its ends, by
    their row and their position in that row.
    """
    lines = board_of(puzzle).lines
    first_axis = lines[0].axis
    places = {}
    for line in lines:
        if line.axis == first_axis:
            for position, cell in enumerate(line.cells, start=1):
                places[cell] = f"{line.index + 1},{position}"
    for line in lines:
        first = places.get(line.cells[0])
        last = places.get(line.cells[-1])
        if line.axis != first_axis and first and last:
            yield f"{line} (from {first} to {last})"
        else:
            yield str(line)


class _TableRow(NamedTuple):
    """One line of a rectangle's text: an entry for each column, between two margins."""

    entries: Sequence[str]
    left: str = ""
    right: str = ""


def _rectangle_table(
    signs: list[str], row_clues: list[list[str]], column_clues: list[list[str]], is_numbered: bool
) -> list[_TableRow]:
    """Return the rows of a table of the cells' `signs`, with the clues above and to the left.

    With `is_numbered`, the rows are numbered on the right, and the columns below.
    """
    width = len(column_clues)
    longest = max(map(len, column_clues))
    padded_clues = [[""] * (longest - len(clue)) + clue for clue in column_clues]
    table = [_TableRow(numbers) for numbers in zip(*padded_clues, strict=True)]
    for row, clue in enumerate(row_clues):
        row_signs = signs[row * width : (row + 1) * width]
        row_number = f"| {row + 1}" if is_numbered else ""
        table.append(_TableRow(row_signs, left=" ".join(clue), right=row_number))
    if is_numbered:
        table.append(_TableRow(["-" + NO_NOTE] * width))
        table.append(_TableRow([f"{column + 1}{NO_NOTE}" for column in range(width)]))
    return table


def _format_table(table: Sequence[_TableRow]) -> str:
    """Return a table as text, with every column of entries as wide as the widest entry of all."""
    left_width = max(len(row.left) for row in table)
    entry_width = max(len(entry) for row in table for entry in row.entries)
    lines = []
    for row in table:
        entries = [entry.rjust(entry_width) for entry in row.entries]
        line = " ".join([row.left.rjust(left_width), *entries, row.right])
        lines.append(line.rstrip())
    return "\n".join(lines)
