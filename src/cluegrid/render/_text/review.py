"""The reviews of both games as text.

A nonogram's review is its picture, with a note on each stalled or ambiguous cell, and then some
sentences. A minesweeper review holds no board, so it has only the sentences.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from cluegrid import minesweeper, nonogram
from cluegrid._core.words import counted, join_with_and
from cluegrid.nonogram._internal import EMPTY
from cluegrid.render._scenes.review import FIX_SIGNS, describe_outcome, picture_under
from cluegrid.render._text.grid import arrange_in_rows, lay_out
from cluegrid.render._text.nonogram import NO_NOTE, UNMARKED_SIGN, color_sign
from cluegrid.topology._internal import Numbering, board_of

_STALLED_NOTE = "~"
_AMBIGUOUS_NOTE = "?"

# A wider picture is cut into *bands* of this many columns, which are drawn one below the other. At
# this width, a picture that was made from an image stays whole, and a band fits a wide terminal.
_BAND_WIDTH = 50

_MOST_LISTED_CELLS = 8  # in a minesweeper review

# Each of these ends the sentence "In its hardest step, ...".
_MINESWEEPER_TACTICS = {
    minesweeper.Tactic.SATISFIED: "a number has all its mines, so its other cells are safe",
    minesweeper.Tactic.FULL: "a number needs all its hidden cells, so they are mines",
    minesweeper.Tactic.SUBSET: "one number's hidden cells all touch another number too",
    minesweeper.Tactic.OVERLAP: "two numbers that share some of their cells must be compared",
    minesweeper.Tactic.GROUP: "three numbers or more must be read together",
    minesweeper.Tactic.MINE_COUNT: "the mines that are left on the whole board must be counted",
}


def minesweeper_review_text(review: minesweeper.Review[Any], brief: bool) -> str:
    lines = []
    if review.stalled:
        cells = counted(len(review.stalled), "safe cell")
        lines.append("The board cannot be cleared without guessing.")
        lines.append(f"The numbers do not decide {cells}: {_list_cells(review.stalled)}.")
    else:
        lines.append("The board can be cleared without guessing.")
    if not brief:
        lines.append(_describe_difficulty(review.level, review.effort))
        if review.hardest is not None:
            opening = (
                "In its hardest step before a guess" if review.stalled else "In its hardest step"
            )
            lines.append(f"{opening}, {_MINESWEEPER_TACTICS[review.hardest]}.")
    return "\n".join(lines)


def _list_cells(cells: Collection[Any]) -> str:
    """Name the first 8 cells in sorted order, and count any others, as in "(0, 2) and 5 more"."""
    # There is no board to give the order. Cells that cannot be compared go by how they are written.
    ordered = sorted(cells, key=repr)
    with suppress(TypeError):
        ordered = sorted(ordered)
    names = [repr(cell) for cell in ordered[:_MOST_LISTED_CELLS]]
    if len(cells) > len(names):
        names.append(f"{len(cells) - len(names)} more")
    return join_with_and(names)


def _describe_difficulty(level: int, effort: int) -> str:
    return f"Its level is {level} of 5, for an effort of {effort}."


def nonogram_review_text(review: nonogram.Review[Any], brief: bool) -> str:
    lines = [*_picture_lines(review), *_describe_verdict(review)]
    if not isinstance(review.verdict, nonogram.Unsolvable):
        lines += _describe_stalled_cells(review)
        if not brief:
            lines += _describe_fixes(review)
            lines.append(_describe_level(review))
    return "\n".join(line.rstrip() for line in lines)


def _signs(review: nonogram.Review[Any]) -> list[str]:
    """Return each cell's text in a review, ending in `?` if ambiguous or else `~` if stalled.

    Any other text ends in a space. It begins with the cell's colour, as `.`, `#` or a number, or
    with `_` if the review has no picture.
    """
    notes = dict.fromkeys(review.stalled, _STALLED_NOTE)
    notes |= dict.fromkeys(review.ambiguous, _AMBIGUOUS_NOTE)
    signs = []
    for cell, color in picture_under(review).items():
        sign = UNMARKED_SIGN if review.picture is None else color_sign(color)
        signs.append(sign + notes.get(cell, NO_NOTE))
    return signs


def _picture_lines(review: nonogram.Review[Any]) -> Iterator[str]:
    """Yield the lines of text of a review's picture, with the numbers of its rows and columns.

    A picture over 50 columns wide comes in parts, one below the other. If the board has rows but no
    columns, as a hexagon does, each row lists its ambiguous cells. If its cells do not lie in rows,
    each is listed on a line of its own.
    """
    board = board_of(review.puzzle)
    signs = _signs(review)
    indices: Sequence[int | None] = range(board.size)
    grid = arrange_in_rows(board.topology, indices, blank=None)
    if grid is None:
        yield from lay_out(board.topology, signs).splitlines()
        return
    rows = [["" if cell is None else signs[cell] for cell in row] for row in grid]
    row_numbers = [_line_number(board, row, "row") for row in grid]
    column_numbers = [_line_number(board, column, "column") for column in zip(*grid, strict=True)]
    margin = max(map(len, row_numbers))
    sign_width = max(map(len, signs))

    for start in range(0, len(column_numbers), _BAND_WIDTH):
        band = slice(start, start + _BAND_WIDTH)
        is_last_band = band.stop >= len(column_numbers)
        lists_cells = is_last_band and not any(column_numbers)
        for heading in _column_headings(column_numbers[band], sign_width):
            yield f"{'':>{margin}}   {heading}"
        for number, row in zip(row_numbers, rows, strict=True):
            cells = "".join(sign.rjust(sign_width) for sign in row[band])
            listing = _list_ambiguous_cells(row) if number and lists_cells else ""
            yield f"{number:>{margin}} | {cells}  {listing}"


def _column_headings(numbers: Sequence[str], sign_width: int) -> Iterator[str]:
    """Yield the lines of text that spell each column's number downward, a digit to a line."""
    longest = max(map(len, numbers))
    padded_numbers = [number.rjust(longest) for number in numbers]
    for digits in zip(*padded_numbers, strict=True):
        yield "".join((digit + NO_NOTE).rjust(sign_width) for digit in digits)


def _line_number(board: Numbering[Any], cells: Sequence[int | None], axis: str) -> str:
    """Return the number, from 1, of the line of `axis` through the first cell that is not None.

    The result is "" if there is no such cell or line.
    """
    first = next((cell for cell in cells if cell is not None), None)
    if first is not None:
        for place in board.lines_through(first):
            line = board.lines[place]
            if line.axis == axis:
                return str(line.index + 1)
    return ""


def _list_ambiguous_cells(row: Sequence[str]) -> str:
    """Return where a row has its ambiguous cells, counted from the left, as in "? at 2-4, 7".

    `row` holds each cell's text, or "" where there is no cell. A row without a `?` gives "".
    """
    are_ambiguous = [_AMBIGUOUS_NOTE in sign for sign in row if sign]
    spans = []
    first = 1
    for is_ambiguous, stretch in groupby(are_ambiguous):
        last = first + len(list(stretch)) - 1
        if is_ambiguous:
            spans.append(str(first) if first == last else f"{first}-{last}")
        first = last + 1
    return f"{_AMBIGUOUS_NOTE} at {', '.join(spans)}" if spans else ""


def _describe_verdict(review: nonogram.Review[Any]) -> Iterator[str]:
    match review.verdict:
        case nonogram.Unique():
            yield "It has one solution."
        case nonogram.Ambiguous():
            if review.puzzle.goal is None:
                yield "It has more than one solution, and this is one."
            else:
                yield "It has more than one solution."
            cells = counted(len(review.ambiguous), "cell")
            if "ambiguous" in review.unproven:
                yield f"The clues do not decide at least {cells}, marked ?; time ran out."
            else:
                yield f"The clues do not decide {cells}, marked ?."
        case nonogram.Undecided():
            yield "Time ran out before it was proved to have one solution."
        case nonogram.Unsolvable():
            yield "It has no solution."


def _describe_stalled_cells(review: nonogram.Review[Any]) -> Iterator[str]:
    only_stalled = review.stalled - review.ambiguous
    if only_stalled:
        cells = counted(len(only_stalled), "more cell" if review.ambiguous else "cell")
        yield f"A player who takes one line at a time is stuck at {cells}, marked ~."
    elif not review.stalled and "stalled" not in review.unproven:
        yield "A player can solve it one line at a time."


def _describe_fixes(review: nonogram.Review[Any]) -> Iterator[str]:
    if review.fixes:
        yield f"Any one of {counted(len(review.fixes), 'change')} helps. The best:"
    elif review.stalled and "fixes" not in review.unproven:
        yield "No change to a single cell was found to help."
    for fix in review.fixes[: len(FIX_SIGNS)]:
        yield f"- {_describe_change(review.puzzle, fix)}, and {describe_outcome(fix)}."
    if "fixes" in review.unproven:
        yield "Time ran out before every change was tried."


def _describe_level(review: nonogram.Review[Any]) -> str:
    # If nothing else is incomplete, the caller may have asked for no level, so time is not blamed.
    if review.unproven == ("effort",) and review.effort == 0:
        return "Its level was not measured."
    if "effort" in review.unproven:
        return f"Its level is at least {review.level} of 5; time ran out."
    return _describe_difficulty(review.level, review.effort)


def _describe_change(puzzle: nonogram.Puzzle[Any], fix: nonogram.Fix[Any]) -> str:
    """Return a fix as an instruction, such as "fill row 2, column 3"."""
    where = _describe_cell(board_of(puzzle), fix.cell)
    if fix.color == EMPTY:
        return f"empty {where}"
    if len(puzzle.palette) > 2:
        return f"give colour {fix.color} to {where}"
    return f"fill {where}"


def _describe_cell(board: Numbering[Any], cell: Any) -> str:
    """Name a cell by its first line, and then by its column or else its position in that line."""
    index = board.index(cell)
    first_line, *other_lines = [board.lines[place] for place in board.lines_through(index)]
    for line in other_lines:
        if line.axis == "column":
            return f"{first_line}, {line}"
    return f"{first_line}, cell {first_line.cells.index(index) + 1}"
