"""Boards, puzzles, games and reviews as rows of characters."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any

from cluegrid import minesweeper, nonogram
from cluegrid._core.cells import C, Pair
from cluegrid._core.words import counted
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper import Cover
from cluegrid.nonogram import (
    Ambiguous,
    Fix,
    Mark,
    Origin,
    Puzzle,
    Review,
    Undecided,
    Unique,
    Unsolvable,
)
from cluegrid.nonogram._internal import spelled, unproven_so_far
from cluegrid.render._geometry.drawable import Drawable, Marks, breaks, mark_at
from cluegrid.render._geometry.plan import Plan
from cluegrid.render._scenes.heat import check_odds, has_odds, percent
from cluegrid.render._scenes.review import FIX_SIGNS, outcome, picture_under
from cluegrid.topology import Rectangle, Topology
from cluegrid.topology._internal import board_of


def text(value: Drawable, *, brief: bool = False) -> str:
    """Draw a value as lines of text, with no final newline. A game shows what its player sees.

    A minefield has numbers, `.` for hidden, `F` for a flag and `*` for a mine.

    A picture has `.` for empty, `#` for colour 1, and numbers for the other colours. An ambiguous
    verdict has `?` where its two solutions differ. A review explains its own marks, and with
    `brief` it leaves out its fixes and its level.

    A nonogram in any state adds the clues, and has `_` for an unmarked cell. In a game, `!`
    follows a corrected cell, `h` an uncovered one, `?` an unproven one, and `*` a finished run.
    In a worksheet, `!` follows the numbers of a broken line. The clue `3:2` is a 3 in colour 2.

    >>> from cluegrid import Hexagon, Picture
    >>> stripe = [(0, -1), (0, 0), (0, 1)]
    >>> print(text(Picture.from_cells(Hexagon(radius=1), stripe)))
     # .
    . # .
     . #
    """
    match value:
        case minesweeper.Minefield() | nonogram.Nonogram():
            return text(value.view)
        case minesweeper.View():
            return arranged(value.topology, [_mine_sign(shown) for shown in value.values()])
        case (nonogram.Picture() as picture) | nonogram.Unique(picture):
            return arranged(picture.topology, [color_sign(color) for color in picture.values()])
        case nonogram.Ambiguous(first, second):
            pairs = zip(first.values(), second.values(), strict=True)
            signs = [color_sign(one) if one == other else "?" for one, other in pairs]
            return arranged(first.topology, signs)
        case nonogram.Review():
            return review_text(value, brief)
        case nonogram.Puzzle():
            return puzzle_text(value)
        case nonogram.View() | nonogram.Worksheet():
            return game_text(value)
    raise TypeError(f"cannot draw a {type(value).__name__}")


def probabilities_text(view: minesweeper.View[C], odds: Mapping[C, Fraction], /) -> str:
    """Draw a view as text, with `odds` as percentages. A flag that is certainly right gets none.

    >>> view = minesweeper.View.from_rows([".1.."], mines=1)
    >>> print(probabilities_text(view, minesweeper.probabilities(view)))
    50%   1 50%  0%

    Raises:
        InvalidPuzzleError: A cell of `odds` is revealed.
        UnknownCellError: A cell of `odds` is not on the board.
    """
    check_odds(view, odds)
    signs = [
        "F" * (shown is Cover.FLAG) + percent(odds[cell])
        if has_odds(view, odds, cell)
        else _mine_sign(shown)
        for cell, shown in view.items()
    ]
    return arranged(view.topology, signs)


def _mine_sign(shown: int | Cover) -> str:
    return shown.value if isinstance(shown, Cover) else str(shown)


def arranged(topology: Topology[Any], signs: Sequence[str]) -> str:
    """Lay out a sign for each cell as the board looks, or list them if it has no look."""
    rows = _rows(topology, signs)
    if rows is None:
        cells = zip(topology.cells(), signs, strict=True)
        return "\n".join(f"{cell!r}: {sign}" for cell, sign in cells)
    widest = max(map(len, signs))
    touching = any(left and right for row in rows for left, right in pairwise(row))
    gap = " " if widest > 1 and touching else ""
    return "\n".join(gap.join([sign.rjust(widest) for sign in row]).rstrip() for row in rows)


def _rows(topology: Topology[Any], signs: Sequence[str]) -> Sequence[Sequence[str]] | None:
    if type(topology) is Rectangle:  # by far the commonest, so it skips the outlines
        width = topology.width
        return [signs[start : start + width] for start in range(0, len(signs), width)]
    places = _places(topology)
    if places is None:
        return None
    height, width = (max(along) + 1 for along in zip(*places, strict=True))
    rows = [[""] * width for _ in range(height)]
    for (row, column), sign in zip(places, signs, strict=True):
        rows[row][column] = sign
    return rows


def _places(topology: Topology[Any]) -> Sequence[Pair] | None:
    """Return each cell's row and column, if the outlines give each a place of its own."""
    try:
        plan = Plan.of(topology)
    except InvalidPuzzleError:  # no outlines
        return None
    xs, ys = zip(
        *((round(x, 6), round(y, 6)) for x, y in (bounds.center for bounds in plan.cell_bounds)),
        strict=True,
    )
    # Hexagons and triangles are staggered, so each takes two columns.
    rows, columns = _ranks(ys, step=1), _ranks(xs, step=1 if len(plan.outlines[0]) == 4 else 0.5)
    places = list(zip(rows, columns, strict=True))
    return places if len(set(places)) == len(places) else None


def _ranks(coordinates: Sequence[float], step: float) -> list[int]:
    """Number the distinct coordinates in order, skipping numbers where the board has a hole."""
    ranks: dict[float, int] = {}
    rank, previous = -1, min(coordinates)
    for coordinate in sorted(set(coordinates)):
        rank += max(round((coordinate - previous) / step), 1)
        ranks[coordinate], previous = rank, coordinate
    return [ranks[coordinate] for coordinate in coordinates]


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


_BAND = 50  # columns of a review: a picture from an image stays whole, and fits a wide terminal


def review_text(review: Review[Any], brief: bool) -> str:
    notes = dict.fromkeys(review.stalled, "~") | dict.fromkeys(review.ambiguous, "?")
    signs = [
        (color_sign(color) if review.picture else _UNMARKED) + notes.get(cell, " ")
        for cell, color in picture_under(review).items()
    ]
    lines = [*_numbered(review.puzzle, signs), *_trouble(review)]
    if not brief and not isinstance(review.verdict, Unsolvable):
        lines += _advice(review)
    return "\n".join(line.rstrip() for line in lines)


def _numbered(puzzle: Puzzle[Any], signs: Sequence[str]) -> Iterator[str]:
    """Lay out signs with the numbers of their rows and columns.

    Where cells stand in no columns, each row says which of its cells have a note.
    """
    board, widest = board_of(puzzle), max(map(len, signs))
    cells = _rows(puzzle.topology, [str(cell) for cell in range(board.size)])
    if cells is None:
        yield from arranged(puzzle.topology, signs).splitlines()
        return
    rows = [[signs[int(cell)] if cell else "" for cell in row] for row in cells]
    down = [_number(puzzle, row, "row") for row in cells]
    across = [_number(puzzle, column, "column") for column in zip(*cells, strict=True)]
    margin = max(map(len, down))
    for start in range(0, len(across), _BAND):
        band = slice(start, start + _BAND)
        # A column's number is written downward, as it may be wider than the column.
        depth = max(map(len, across[band]))
        for digits in zip(*(number.rjust(depth) for number in across[band]), strict=True):
            yield " " * (margin + 3) + "".join(f"{digit} ".rjust(widest) for digit in digits)
        for number, row in zip(down, rows, strict=True):
            drawn = "".join(sign.rjust(widest) for sign in row[band])
            is_listed = number and not any(across) and start + _BAND >= len(across)
            yield f"{number:>{margin}} | {drawn}  {_noted_cells(row) if is_listed else ''}"


def _number(puzzle: Puzzle[Any], cells: Sequence[str], axis: str) -> str:
    """Return the number of the line of an axis that these cells lie on, if there is one."""
    board, present = board_of(puzzle), [int(cell) for cell in cells if cell]
    lines = (board.lines[line] for cell in present[:1] for line in board.lines_through(cell))
    return next((str(line.index + 1) for line in lines if line.axis == axis), "")


def _noted_cells(row: Sequence[str]) -> str:
    """Say where a row has its ambiguous cells, counted from the left, as in "? at 2-4, 7"."""
    places = enumerate(filter(None, row), start=1)
    runs = (list(run) for is_noted, run in groupby(places, lambda at: "?" in at[1]) if is_noted)
    spans = [f"{run[0][0]}" + f"-{run[-1][0]}" * (len(run) > 1) for run in runs]
    return f"? at {', '.join(spans)}" if spans else ""


def _trouble(review: Review[Any]) -> Iterator[str]:
    match review.verdict:
        case Unique():
            yield "It has one solution."
        case Ambiguous():
            cells = counted(len(review.ambiguous), "cell")
            shown = "" if review.puzzle.goal else ", and this is one"
            yield f"It has more than one solution{shown}."
            if "ambiguous" in unproven_so_far(review):
                yield f"The clues do not decide at least {cells}, marked ?; time ran out."
            else:
                yield f"The clues do not decide {cells}, marked ?."
        case Undecided():
            yield "Time ran out before it was proved to have one solution."
        case Unsolvable():
            yield "It has no solution."
            return
    if others := len(review.stalled - review.ambiguous):
        cells = counted(others, "more cell" if review.ambiguous else "cell")
        yield f"A player who takes one line at a time is stuck at {cells}, marked ~."
    elif not review.stalled and "stalled" not in unproven_so_far(review):
        yield "A player can solve it one line at a time."


def _advice(review: Review[Any]) -> Iterator[str]:
    if review.fixes:
        yield f"Any one of {counted(len(review.fixes), 'change')} helps. The best:"
    elif review.stalled and "fixes" not in review.unproven:
        yield "No change to a single cell was found to help."
    for fix in review.fixes[: len(FIX_SIGNS)]:
        yield f"- {_change(review, fix)}, and {outcome(fix)}."
    if "fixes" in review.unproven:
        yield "Time ran out before every change was tried."
    if "effort" in review.unproven:
        yield f"Its level is at least {review.level} of 5; time ran out."
    else:
        yield f"Its level is {review.level} of 5, for an effort of {review.effort}."


def _change(review: Review[Any], fix: Fix[Any]) -> str:
    board = board_of(review.puzzle)
    cell = board.index(fix.cell)
    line, *others = (board.lines[each] for each in board.lines_through(cell))
    column = next((each for each in others if each.axis == "column"), None)
    where = f"{line}, {column or f'cell {line.cells.index(cell) + 1}'}"
    if fix.color and len(review.puzzle.palette) > 2:
        return f"give colour {fix.color} to {where}"
    return f"{'fill' if fix.color else 'empty'} {where}"
