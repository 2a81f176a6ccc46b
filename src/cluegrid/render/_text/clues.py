"""Puzzles and nonogram games as plain text."""

from collections.abc import Iterator, Sequence
from typing import Any

from cluegrid.nonogram import Mark, Origin, Puzzle
from cluegrid.nonogram._internal import spelled
from cluegrid.render._geometry.marks import Marks, breaks, mark_at
from cluegrid.render._text.grid import arranged
from cluegrid.topology import Rectangle
from cluegrid.topology._internal import board_of

_UNMARKED = "_"
_FINISHED = "*"
_BROKEN = "!"
_NOTES = {Origin.CORRECTED: "!", Origin.UNCOVERED: "h", Origin.UNPROVEN: "?"}


def color_sign(color: int) -> str:
    return ".#"[color] if color < 2 else str(color)


def puzzle_text(puzzle: Puzzle[Any]) -> str:
    givens = map(puzzle.givens.get, puzzle.topology.cells())
    signs = [_UNMARKED if color is None else color_sign(color) for color in givens]
    return _with_clues(puzzle, signs, [spelled(clue).split() for clue in puzzle.clues])


def game_text(marks: Marks[Any]) -> str:
    """Every word keeps a place for a note after it, so that nothing moves during play."""
    clues = [_noted(marks, line) for line in range(len(marks.puzzle.clues))]
    signs = [_marked(mark_at(marks, cell)) for cell in marks]
    return _with_clues(marks.puzzle, signs, clues, numbered=True)


def _noted(marks: Marks[Any], line: int) -> list[str]:
    note = _BROKEN if breaks(marks, line) else " "
    runs = zip(marks.puzzle.clues[line], marks.finished(line), strict=True)
    return [spelled((run,)) + (_FINISHED if done else note) for run, done in runs] or [f"0{note}"]


def _marked(mark: Mark | None) -> str:
    return (
        f"{_UNMARKED} " if mark is None else color_sign(mark.color) + _NOTES.get(mark.origin, " ")
    )


def _with_clues(
    puzzle: Puzzle[Any], signs: list[str], clues: list[list[str]], *, numbered: bool = False
) -> str:
    board = puzzle.topology
    if type(board) is Rectangle:
        return _with_margins(signs, clues[: board.height], clues[board.height :], numbered)
    listed = (
        f"{name}: {' '.join(clue)}".rstrip()
        for name, clue in zip(_names(puzzle), clues, strict=True)
    )
    return "\n".join([arranged(board, signs), *listed])


def _names(puzzle: Puzzle[Any]) -> Iterator[str]:
    """Name each line, and say in terms of the first axis where the other axes' lines run."""
    lines = board_of(puzzle).lines
    places = {
        cell: f"{line.index + 1},{position + 1}"
        for line in lines
        if line.axis == lines[0].axis
        for position, cell in enumerate(line.cells)
    }
    for line in lines:
        first, last = places.get(line.cells[0]), places.get(line.cells[-1])
        is_located = line.axis != lines[0].axis and first and last
        yield f"{line} (from {first} to {last})" if is_located else str(line)


def _with_margins(
    signs: list[str], rows: list[list[str]], columns: list[list[str]], numbered: bool
) -> str:
    """Put the clues to the left and above, and if asked, the lines' numbers on the other sides."""
    depth, width = max(map(len, columns)), len(columns)
    above = zip(*([""] * (depth - len(clue)) + clue for clue in columns), strict=True)
    table: list[tuple[str, Sequence[str], str]] = [("", words, "") for words in above]
    for row, clue in enumerate(rows):
        number = f"| {row + 1}" if numbered else ""
        table.append((" ".join(clue), signs[row * width : (row + 1) * width], number))
    if numbered:
        table.append(("", ["- "] * width, ""))
        table.append(("", [f"{column + 1} " for column in range(width)], ""))
    margin = max(len(clue) for clue, _, _ in table)
    widest = max(len(word) for _, words, _ in table for word in words)
    return "\n".join(
        " ".join([clue.rjust(margin), *(word.rjust(widest) for word in words), number]).rstrip()
        for clue, words, number in table
    )
