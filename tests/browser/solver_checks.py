"""Questions for the solvers, which a test asks both in Pyodide and in its own Python.

Pyodide has 32-bit words, and no threads, clingo or kernel, yet it must give the same answers. The
module imports only cluegrid, since the browser has nothing else.
"""

import json

from cluegrid import Nonogram, Puzzle, Rectangle, formats, minesweeper, nonogram, render

BOARD = Rectangle(width=10, height=10)


def hard_nonogram(level, seed):
    """Return what a game learns of a puzzle that line logic cannot finish."""
    puzzle = nonogram.generate(BOARD, level=level, seed=seed)
    clues_only = Puzzle(BOARD, puzzle.clues)
    empty = [cell for cell in BOARD.cells() if puzzle.goal[cell] == 0]
    wrong_sheet = nonogram.Worksheet.start(clues_only).mark(empty[:3])
    return {
        "solution": render.text(nonogram.check(clues_only).solution),
        "level": nonogram.grade(clues_only).level,
        "wrong fill": render.text(Nonogram.start(clues_only).fill(empty[0])),
        "correction": nonogram.hint(wrong_sheet).explanation,
        "file": formats.dumps(puzzle),
    }


def verdicts(engine):
    """Return the kind of verdict on ten random puzzles, and on one that has no solution."""
    puzzles = [Nonogram.random(BOARD, seed=seed).puzzle for seed in range(10)]
    puzzles.append(Puzzle.from_clues(rows=[[2], [], [2]], columns=[[1], [2], [1]]))
    return [type(nonogram.check(puzzle, engine=engine)).__name__ for puzzle in puzzles]


def hard_minefield():
    """Return the odds, the best move and the whole solve of a board of level 4."""
    start = (5, 5)
    field = minesweeper.no_guess(BOARD, mines=20, start=start, level=4, seed=1).reveal(start)
    return {
        "odds": [str(chance) for chance in minesweeper.probabilities(field).values()],
        "best move": minesweeper.best_move(field),
        "steps": [step.explanation for step in minesweeper.steps(field)],
    }


def answers():
    """Return the answers to all the questions, as JSON."""
    found = {
        # With these seeds, a pure install that has clingo turns to it.
        "level 4": hard_nonogram(4, seed=6),
        "level 5": hard_nonogram(5, seed=6),
        "verdicts": [verdicts(engine) for engine in ("auto", "sat", "enumeration")],
        "minefield": hard_minefield(),
    }
    return json.dumps(found)
