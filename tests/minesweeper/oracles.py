"""Plain ways to get the right answer, which share no code with the solvers."""

from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

from cluegrid import Rectangle, Status
from cluegrid.minesweeper import Cover, View


def hidden_in(view):
    return [cell for cell, shown in view.items() if shown in (Cover.HIDDEN, Cover.FLAG)]


def explains(view, mines, numbers):
    return all(len(mines.intersection(view.topology.neighbors(at))) == view[at] for at in numbers)


def layouts_of(view):
    numbers = [cell for cell, shown in view.items() if isinstance(shown, int)]
    exploded = frozenset(cell for cell, shown in view.items() if shown is Cover.MINE)
    if len(exploded) > view.mines:
        return []
    every = map(exploded.union, combinations(hidden_in(view), view.mines - len(exploded)))
    return [mines for mines in every if explains(view, mines, numbers)]


def chances(view):
    layouts = layouts_of(view)
    return {
        cell: Fraction(sum(cell in mines for mines in layouts), len(layouts))
        for cell in hidden_in(view)
    }


def wins_by_first_move(view):
    """For each cell, in how many layouts the best play wins after revealing it."""

    @cache
    def after(cell, layouts, hidden):
        outcomes = {}
        for mines in layouts:
            if cell not in mines:
                shown = len(mines.intersection(view.topology.neighbors(cell)))
                outcomes.setdefault(shown, []).append(mines)
        rest = hidden - {cell}
        return sum(
            1 if len(left) == 1 else max(after(other, tuple(left), rest) for other in rest)
            for left in outcomes.values()
        )

    layouts, hidden = tuple(layouts_of(view)), frozenset(hidden_in(view))
    return {cell: after(cell, layouts, hidden) for cell in hidden}


def is_cleared_by_logic(field, start):
    """Play through the view alone, with subsets and differences of the numbers' cells."""
    field, mines = field.reveal(start), set()
    while field.status is Status.PLAYING:
        view = dict(field.view.items())
        unknown = {cell for cell, shown in view.items() if shown is Cover.HIDDEN} - mines
        facts = {(frozenset(unknown), field.view.mines - len(mines))}
        for cell, shown in view.items():
            if isinstance(shown, int):
                around = frozenset(field.topology.neighbors(cell))
                facts.add((around & unknown, shown - len(around & mines)))
        safe, found = set(), set()
        for cells, need in facts:
            for others, other_need in facts:
                if need - other_need == len(cells - others):
                    found |= cells - others
                    safe |= others - cells
        if not safe and not found:
            return False
        mines |= found
        for cell in safe:
            if field.view[cell] is Cover.HIDDEN:
                field = field.reveal(cell)
    return field.status is Status.WON


def lattice(side, seed=1):
    """Numbers on every other row and column, which tangle the whole board into one region."""
    board, rng = Rectangle(width=side, height=side), Random(seed)
    seen = {(row, column) for row, column in board.cells() if row % 2 and column % 2}
    mines = set()
    for row, column in sorted(seen):  # one to four mines each, so that no number decides alone
        mines.add((row - 1, column - rng.randint(0, 1)))
    numbers = {cell: len(mines.intersection(board.neighbors(cell))) for cell in seen}
    return View.from_numbers(board, numbers, mines=len(mines)), mines


def reachable(start):
    found, pending = {start}, [start]
    for field in pending:
        later = set(map(field.play, field.legal_moves())) - found
        found |= later
        pending += later
    return found
