"""A whole solve told in German, from the facts of its steps alone."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from cluegrid import Puzzle, formats, nonogram
from cluegrid.nonogram import Step, Tactic
from cluegrid.topology import Line

Cell = tuple[int, int]

AXES = {"row": "Zeile", "column": "Spalte"}
REASONS = {
    Tactic.EMPTY_LINE: "Es gibt keine Zahl",
    Tactic.FULL_LINE: "Für {runs} wird der ganze Platz auf {room} gebraucht",
    Tactic.FINISHED_LINE: "Es fehlt kein Block mehr",
    Tactic.CAP: "Der Block auf {room} ist vollständig",
    Tactic.OVERLAP: "Für {runs} ist nur auf {room} Platz",
    Tactic.SMALL_GAP: "Die Lücke auf {room} ist zu klein für {runs}",
    Tactic.JOIN: "Beide Enden von {room} kann nur {runs} bedecken",
    Tactic.SPLIT: "Ein Block auf {room} wäre zu lang",
    Tactic.GLUE: "Dafür ist nur auf {room} Platz",
    Tactic.OUT_OF_REACH: "Für {runs} liegt der Platz auf {room} außer Reichweite",
    Tactic.PLACEMENTS: "Alle möglichen Lagen stimmen hier überein",
}


class Teller:
    """Tells the steps of one puzzle."""

    def __init__(self, puzzle: Puzzle[Cell]) -> None:
        self._clues = dict(zip(puzzle.topology.lines(), puzzle.clues, strict=True))
        self._ink = "Farbe {}" if len(puzzle.palette) > 2 else "ausgemalt"

    def tell(self, step: Step[Cell]) -> Iterator[str]:
        if line := step.line:
            facts = {"runs": self._runs(line, step.runs), "room": cells(line, step.room)}
            anchors = [
                f"{cells(line, block)} kann nur {self._runs(line, runs)} bedecken"
                for block, runs in step.anchors
            ]
            reason = ". ".join([*anchors, REASONS[step.tactic].format(**facts)])
            yield f"{name(line)}: {reason}. Also: {self._outcome(step, line)}."
            return
        if step.breaks:
            ((cell, color),) = step.supposed.items()
            line = self._line_through(cell)
            yield f"Angenommen, in {name(line)} gilt: {cells(line, [cell])} {self._color(color)}."
            yield from (f"    {text}" for link in step.because for text in self.tell(link))
            yield f"    Dann geht {name(step.breaks)} nicht mehr auf."
        else:
            yield "Hier hilft nur Ausprobieren."
        line = self._line_through(next(iter({**step.forced, **step.ruled_out})))
        yield f"Also gilt in {name(line)}: {self._outcome(step, line)}."

    def _outcome(self, step: Step[Cell], line: Line[Cell]) -> str:
        states = {cell: self._color(color) for cell, color in step.forced.items()}
        for cell, colors in step.ruled_out.items():
            states[cell] = "nicht " + " oder ".join(map(self._color, sorted(colors)))
        return "; ".join(
            f"{cells(line, [cell for cell in states if states[cell] == state])} {state}"
            for state in dict.fromkeys(states.values())
        )

    def _runs(self, line: Line[Cell], places: Iterable[int]) -> str:
        clue = self._clues[line]
        return " bzw. ".join(f"die {clue[at].length} ({at + 1}. Zahl)" for at in places)

    def _color(self, color: int) -> str:
        return self._ink.format(color) if color else "leer"

    def _line_through(self, cell: Cell) -> Line[Cell]:
        return next(line for line in self._clues if cell in line.cells)


def name(line: Line[Cell]) -> str:
    return f"{AXES.get(line.axis, line.axis)} {line.index + 1}"


def cells(line: Line[Cell], some: Iterable[Cell]) -> str:
    numbers = sorted(line.cells.index(cell) + 1 for cell in some)
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"Feld {numbers[0]} bis {numbers[-1]}"
    return f"Feld {', '.join(map(str, numbers))}"


def main() -> None:
    puzzle = formats.read(Path(__file__).with_name("teapot.non"))
    teller = Teller(puzzle)
    for step in nonogram.steps(puzzle):
        print(*teller.tell(step), sep="\n")


if __name__ == "__main__":
    main()
