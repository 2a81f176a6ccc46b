"""Plain ways to get the right answer, which share no code with the solver."""

from itertools import groupby, pairwise, product
from random import Random

import clingo

from cluegrid import Picture, Puzzle, Rectangle


def runs_in(colors):
    return tuple((len(list(run)), color) for color, run in groupby(colors) if color)


def fillings(clue, length, colors):
    every = product(range(colors + 1), repeat=length)
    return [filling for filling in every if runs_in(filling) == tuple(clue)]


def brute_force(puzzle, colors):
    """Return every solution as a tuple of colours, by joining each line's fillings in turn."""
    partial = [dict(puzzle.givens)]
    for line, clue in zip(puzzle.topology.lines(), puzzle.clues, strict=True):
        ways = [
            dict(zip(line.cells, filling, strict=True))
            for filling in fillings(clue, len(line.cells), colors)
        ]
        partial = [
            known | way
            for known in partial
            for way in ways
            if all(known.get(cell, color) == color for cell, color in way.items())
        ]
    return {tuple(known[cell] for cell in puzzle.topology.cells()) for known in partial}


def noise(topology, seed, density=0.5, colors=1):
    rng = Random(seed)
    draws = {cell: rng.random() / density for cell in topology.cells()}
    paint = {cell: 1 + int(draw * colors) for cell, draw in draws.items() if draw < 1}
    return Puzzle.from_picture(Picture.from_cells(topology, paint))


def random_puzzle(side, seed, density=0.5):
    return noise(Rectangle(width=side, height=side), seed, density)


def solutions_by_rules(puzzle):
    """Return up to two solutions from clingo, with no line logic and an encoding of its own."""
    cells = list(puzzle.topology.cells())
    facts = []
    for number, (line, clue) in enumerate(zip(puzzle.topology.lines(), puzzle.clues, strict=True)):
        facts += [f"on({number},{at},{cells.index(cell)})." for at, cell in enumerate(line.cells)]
        facts += [f"run({number},{at},{n},{color})." for at, (n, color) in enumerate(clue)]
    rules = """
        1 { start(L,R,P) : on(L,P,_), on(L,P+N-1,_) } 1 :- run(L,R,N,_).
        :- start(L,R,P), start(L,R+1,Q), run(L,R,N,_), Q < P+N.
        :- start(L,R,P), start(L,R+1,P+N), run(L,R,N,K), run(L,R+1,_,K).
        paints(L,C,K) :- start(L,R,P), run(L,R,N,K), on(L,Q,C), P <= Q, Q < P+N.
        has(C,K) :- paints(_,C,K).
        :- has(C,K), on(L,_,C), not paints(L,C,K).
        #show has/2.
    """
    control = clingo.Control(["--models=2"])
    control.add("\n".join([*facts, rules]))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        found = [[atom.arguments for atom in model.symbols(shown=True)] for model in models]
    return [
        dict.fromkeys(cells, 0) | {cells[cell.number]: color.number for cell, color in atoms}
        for atoms in found
    ]


def pieces_and_holes(picture):
    """Count the pieces of ink, joined by neighbours, and of enclosed paper, joined along lines."""
    board, outside = picture.topology, object()
    ink = {cell for cell, color in picture.items() if color}
    touching = [(cell, other) for cell in ink for other in board.neighbors(cell)]
    along = [pair for line in board.lines() for pair in pairwise([outside, *line.cells, outside])]
    return _pieces(ink, touching), _pieces({outside, *picture} - ink, along) - 1


def _pieces(cells, links):
    piece_of = {cell: {cell} for cell in cells}
    for one, other in links:
        if one in cells and other in cells and piece_of[one] is not piece_of[other]:
            small, large = sorted((piece_of[one], piece_of[other]), key=len)
            large |= small
            piece_of.update(dict.fromkeys(small, large))
    return len(set(map(id, piece_of.values())))
