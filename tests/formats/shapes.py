"""Writes random pictures, clues, positions and layouts in every shape that the manual documents.

Each function takes a `Random` and returns a `Sample`. Nothing that it draws is thrown away.
"""

import csv
import io
import json
from collections.abc import Callable
from string import ascii_uppercase
from typing import NamedTuple

from cluegrid import Minefield, Picture, Puzzle, Rectangle, Status, formats
from cluegrid.minesweeper import Cover

LONGEST_SIDE = 12


class Sample(NamedTuple):
    text: str
    expected: object
    read: Callable  # takes a file and the options
    options: dict  # what the caller always passes
    answers: dict  # the true value of each option that a refusal may name


def random_size(rng):
    return rng.randint(1, LONGEST_SIDE), rng.randint(1, LONGEST_SIDE)


def series(rng, count, *, may_descend):
    choices = [range(count), range(1, count + 1), ascii_uppercase[:count]]
    if may_descend:
        choices.append(range(count, 0, -1))
    return [str(label) for label in rng.choice(choices)]


def random_labels(rng, width, height):
    """Return the labels for the top and for the left, each of which may be None."""
    sides = rng.choice(["", "", "", "top", "left", "top left", "top left"])
    top = series(rng, width, may_descend=False) if "top" in sides else None
    left = series(rng, height, may_descend=True) if "left" in sides else None
    # By the manual, a table's only label is a letter, since a lone 0 or 1 is a cell.
    if len(top or []) + len(left or []) == 1:
        return top and ["A"], left and ["A"]
    return top, left


def as_a_sheet(rng, grid, top, left):
    if left:
        grid = [[label, *row] for label, row in zip(left, grid, strict=True)]
    if top:
        grid = [[""] * bool(left) + top, *grid]
    file = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(file, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(grid)
    return file.getvalue().splitlines()


def between_bars(rng, grid, top, left):
    if left:
        grid = [[label, *row] for label, row in zip(left, grid, strict=True)]
    if top:
        grid = [[""] * bool(left) + top, *grid]
    lines = ["| " + " | ".join(cell.ljust(2) for cell in row) + " |" for row in grid]
    if top:
        lines.insert(1, "|" + "----|" * len(grid[0]))
    if rng.random() < 0.5:
        rule = "+" + "----+" * len(grid[0])
        lines = [rule, *lines, rule]
    return lines


def in_columns(rng, grid, top, left):
    """Write the cells next to each other, or with spaces between them."""
    cell_width = max(1, *(len(cell) for row in grid for cell in row))
    gap = rng.choice(["", " ", " ", "  "] if cell_width == 1 else [" ", "  "])
    if not top and not left and set().union(*grid) == {"*", ""}:
        gap = ""  # by the manual, each space of such a layout is a cell
    lines = [gap.join(cell.rjust(cell_width) for cell in row) for row in grid]
    margin = ""
    if left:
        separator = rng.choice([" ", " | ", ": "])
        label_width = max(map(len, left))
        margin = " " * (label_width + len(separator))
        pairs = zip(left, lines, strict=True)
        lines = [label.rjust(label_width) + separator + line for label, line in pairs]
    if top:
        lines.insert(0, margin + gap.join(label[-cell_width:].rjust(cell_width) for label in top))
    if not left and not top and rng.random() < 0.2:
        rule = "─" * len(lines[0])
        lines = [f"┌{rule}┐", *(f"│{line}│" for line in lines), f"└{rule}┘"]
    return lines


def in_brackets(rng, grid, top, left):
    return ["[" + ", ".join(row) + "]" for row in grid]


def as_a_table(rng, grid, size_line):
    """Return the lines of a table, perhaps with labels and its size."""
    writers = [as_a_sheet, between_bars, in_columns, in_columns, in_brackets]
    lines = rng.choice(writers)(rng, grid, *random_labels(rng, len(grid[0]), len(grid)))
    return [size_line, *lines] if size_line else lines


def with_notes(rng, lines, keys=()):
    above = rng.choice(
        [[], [], [""], ["My board"], ["Game 3, page 12", ""], ["Old one", "======="]]
    )
    below = rng.choice([[], [], [""], ["", "Drawn in May"]])
    return rng.choice(["\n", "\r\n"]).join([*above, *keys, *lines, *below, ""])


def random_cells(rng, colors=1):
    width, height = random_size(rng)
    density = rng.choice([0, 0.1, 0.3, 0.5, 0.5, 0.8, 1])
    return [
        [rng.randint(1, colors) if rng.random() < density else 0 for _ in range(width)]
        for _ in range(height)
    ]


def a_picture(rng):
    colors = rng.choice([1, 1, 1, 3])
    cells = random_cells(rng, colors)
    width, height = len(cells[0]), len(cells)
    pairs = [(".", "#"), ("-", "X"), ("0", "1"), ("·", "█"), ("⬜", "⬛"), ("FALSE", "TRUE")]
    if colors == 1:
        pairs += [("", "X"), ("", "#"), ("", "1"), ("", "█"), ("_", "O"), ("○", "●")]
    signs = [*rng.choice(pairs), "2", "3"]
    grid = [[signs[cell] for cell in row] for row in cells]
    size_line = rng.choice([None, None, None, f"{width}x{height}", f"{width} {height}"])
    text = with_notes(rng, as_a_table(rng, grid, size_line))
    used = sorted({0}.union(*cells))
    expected = Picture.from_rows([[used.index(cell) for cell in row] for row in cells])

    def read(file, **options):
        return formats.read(file, **options).goal

    return Sample(text, expected, read, {}, {"size": (width, height), "format": "text"})


def some_clues(rng):
    puzzle = Puzzle.from_picture(Picture.from_rows(random_cells(rng)))
    width, height = puzzle.topology.width, puzzle.topology.height
    clues = [[str(run.length) for run in clue] or ["0"] for clue in puzzle.clues]
    columns_first = rng.random() < 0.5
    blocks = [clues[height:], clues[:height]] if columns_first else [clues[:height], clues[height:]]
    gap = rng.choice([" ", ",", ", ", ";", "\t"])
    padding = rng.choice([None, None, "", "0"])
    if padding is not None:  # as a spreadsheet makes all lines equally long
        longest = max(map(len, clues)) + rng.randint(0, 2)
        blocks = [[clue + [padding] * (longest - len(clue)) for clue in block] for block in blocks]
    form = rng.choice(["{}", "{}", "[{}]", '"{}"'])
    first, second = ([form.format(gap.join(clue)) for clue in block] for block in blocks)
    sides = rng.choice([(width, height), (height, width)])
    size_line = rng.choice([" ", "x", ","]).join(map(str, sides))
    shapes = [
        [*first, rng.choice(["", "#", gap * 2]), *second],
        [size_line, *first, *second],
        [size_line, *first, "", *second],
    ]
    if not columns_first:
        shapes += [[*first, "&", *second], [f"{height} {width}", *first, "#", *second]]
    text = with_notes(rng, rng.choice(shapes))
    answers = {"size": (width, height), "columns_first": columns_first}
    options = rng.choice([{}, {"columns_first": columns_first}])
    return Sample(text, puzzle, formats.read, options, answers)


def random_field(rng):
    width, height = random_size(rng)
    cells = width * height
    mines = min(round(cells * rng.uniform(0.05, 0.3) + rng.random()), cells - 1)
    return Minefield.random(Rectangle(width=width, height=height), mines=mines, seed=rng)


def played(rng, field):
    """Reveal some safe cells, perhaps none, and flag some mines."""
    mines = field.mine_cells()
    reveals = rng.choice([0, 0.1, 0.1, 0.3, 0.3, 0.6])
    flags = rng.choice([0, 0, 0.5])
    for cell in field.topology.cells():
        if field.status is Status.PLAYING and field.view[cell] is Cover.HIDDEN:
            if cell in mines and rng.random() < flags:
                field = field.flag(cell)
            elif cell not in mines and rng.random() < reveals:
                field = field.reveal(cell)
    return field


def a_position(rng):
    view = played(rng, random_field(rng)).view
    width, height = view.topology.width, view.topology.height
    hidden, flag, zero = rng.choice(
        [
            *(".F0", "?F0", "HF0", "#M0", "-!0", "_F0", "xF0", "*F0", "9F0", "□🚩0"),
            *("?*0", "?x0", "#F.", "?F-", "■F_", ".F-"),
            *(("-1", "-2", "0"), ("", "F", "0"), ("?", "F", ""), ("#", "F", "")),
        ]
    )
    if Cover.HIDDEN not in view.values():  # these signs have their meaning only beside a hidden one
        flag, zero = "F", "0"
    signs = {-1: hidden, -2: flag, 0: zero}
    grid = [[signs.get(cell, str(cell)) for cell in row] for row in view.to_rows()]
    size_line, keys, options = rng.choice(
        [
            (f"{width}x{height}x{view.mines}", [], {}),
            (f"{height} {width} {view.mines}", [], {}),
            (None, [f"Mines: {view.mines}"], {}),
            (None, [], {"mines": view.mines}),
            (None, [], {"mines": view.mines}),
        ]
    )
    text = with_notes(rng, as_a_table(rng, grid, size_line), keys)
    if rng.random() < 0.1:
        text = json.dumps({"mines": view.mines, "board": grid})
    return Sample(text, view, formats.read_view, options, {"size": (width, height)})


def a_layout(rng):
    field = random_field(rng)
    board, mines = field.topology, field.mine_cells()
    mine, safe = rng.choice(["*.", "M.", "X-", "10", "*n", "Mn", ("-1", "n"), ("*", ""), ("1", "")])

    def sign(cell):
        if cell in mines:
            return mine
        return str(len(mines.intersection(board.neighbors(cell)))) if safe == "n" else safe

    grid = [[sign((row, column)) for column in range(board.width)] for row in range(board.height)]
    size_line = rng.choice([None, None, f"{board.width}x{board.height}x{len(mines)}"])
    text = with_notes(rng, as_a_table(rng, grid, size_line))
    if rng.random() < 0.1:
        text = json.dumps({"n_mines": len(mines), "layout": grid})

    def read(file, **options):
        return formats.read_replay(file, **options).start

    return Sample(text, field, read, {}, {"size": (board.width, board.height)})
