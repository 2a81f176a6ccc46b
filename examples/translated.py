"""A whole solve explained in German, from the facts in its steps and none of their English."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from cluegrid import Puzzle, formats, nonogram
from cluegrid.nonogram import Step, Tactic
from cluegrid.topology import Line

Cell = tuple[int, int]

AXES = {"row": "Zeile", "column": "Spalte"}
# The reason for each tactic that looks at one line. A step's `runs` and `room` fill the gaps.
REASONS = {
    Tactic.EMPTY_LINE: "Es gibt keine Zahl",
    Tactic.FULL_LINE: "Für {runs} wird der ganze Platz auf {room} gebraucht",
    Tactic.FINISHED_LINE: "Es fehlt kein Block mehr",
    Tactic.CAP: "Der Block auf {room} ist vollständig",
    Tactic.OVERLAP: "Für {runs} ist nur auf {room} Platz",
    Tactic.SMALL_GAP: "Die Lücke auf {room} ist zu klein für alles, was dorthin kann",
    Tactic.JOIN: "Beide Enden von {room} kann nur {runs} bedecken",
    Tactic.SPLIT: "Ein Block auf {room} wäre zu lang",
    Tactic.GLUE: "Dafür ist nur auf {room} Platz",
    Tactic.OUT_OF_REACH: "Für {runs} liegt der Platz auf {room} außer Reichweite",
    Tactic.PLACEMENTS: "Alle möglichen Lagen stimmen hier überein",
}


class Teller:
    """Puts the steps of one puzzle into German."""

    def __init__(self, puzzle: Puzzle[Cell]) -> None:
        self._clues = dict(zip(puzzle.topology.lines(), puzzle.clues, strict=True))
        self._has_colors = len(puzzle.palette) > 2

    def tell(self, step: Step[Cell]) -> Iterator[str]:
        """Yield the lines of text that explain a step."""
        if step.line is not None and step.tactic is Tactic.CORRECTION:
            yield f"{name_line(step.line)}: Hier ist eine Markierung falsch."
            return
        if step.line is not None:
            reason = self._reason(step, step.line)
            yield f"{name_line(step.line)}: {reason}. Also: {self._conclusion(step, step.line)}."
            return

        # This step takes several lines: it is a contradiction, or else a search.
        if step.breaks is not None:
            yield from self._tell_contradiction(step, step.breaks)
        else:
            yield "Hier hilft nur Ausprobieren."
        cells = [*step.forced, *step.ruled_out]
        line = self._line_through(cells[0])
        yield f"Also gilt in {name_line(line)}: {self._conclusion(step, line)}."

    def _tell_contradiction(self, step: Step[Cell], broken_line: Line[Cell]) -> Iterator[str]:
        """Yield what is supposed, what follows from it, and which line then fails."""
        for cell, color in step.supposed.items():
            line = self._line_through(cell)
            supposition = f"{name_cells(line, [cell])} {self._name_color(color)}"
            yield f"Angenommen, in {name_line(line)} gilt: {supposition}."
        for consequence in step.chain:
            for text in self.tell(consequence):
                yield f"    {text}"
        yield f"    Dann geht {name_line(broken_line)} nicht mehr auf."

    def _reason(self, step: Step[Cell], line: Line[Cell]) -> str:
        """Say which runs can cover which blocks and where the rivals lie, and give the reason."""
        sentences = []
        for block, block_runs in step.anchors:
            runs = self._name_runs(line, block_runs)
            sentences.append(f"{name_cells(line, block)} kann nur {runs} bedecken")
        for run, first, last in step.rivals:
            reach = line.cells[line.cells.index(first) : line.cells.index(last) + 1]
            rival = self._name_runs(line, [run])
            sentences.append(f"Für {rival} kommt höchstens {name_cells(line, reach)} in Frage")
        runs = self._name_runs(line, step.runs)
        room = name_cells(line, step.room)
        sentences.append(REASONS[step.tactic].format(runs=runs, room=room))
        return ". ".join(sentences)

    def _conclusion(self, step: Step[Cell], line: Line[Cell]) -> str:
        """Say what the step decides. Cells with the same outcome are named together."""
        cells_by_outcome: dict[str, list[Cell]] = defaultdict(list)
        for cell, color in step.forced.items():
            cells_by_outcome[self._name_color(color)].append(cell)
        for cell, colors in step.ruled_out.items():
            names = [self._name_color(color) for color in sorted(colors)]
            cells_by_outcome["nicht " + " oder ".join(names)].append(cell)

        parts = []
        for outcome, cells in cells_by_outcome.items():
            parts.append(f"{name_cells(line, cells)} {outcome}")
        return "; ".join(parts)

    def _name_runs(self, line: Line[Cell], indices: Iterable[int]) -> str:
        """Name some runs by their lengths and their places in the line's clue."""
        clue = self._clues[line]
        names = [f"die {clue[index].length} ({index + 1}. Zahl)" for index in indices]
        return " bzw. ".join(names)

    def _name_color(self, color: int) -> str:
        if color == 0:
            return "leer"
        return f"Farbe {color}" if self._has_colors else "ausgemalt"

    def _line_through(self, cell: Cell) -> Line[Cell]:
        """Return the first line that holds a cell. On a rectangle, that is its row."""
        return next(line for line in self._clues if cell in line.cells)


def name_line(line: Line[Cell]) -> str:
    axis = AXES.get(line.axis, line.axis)
    return f"{axis} {line.index + 1}"


def name_cells(line: Line[Cell], cells: Iterable[Cell]) -> str:
    """Name some cells by their places in a line, as in "Feld 1, 4" or "Feld 2 bis 5"."""
    numbers = sorted(line.cells.index(cell) + 1 for cell in cells)
    if len(numbers) > 2:
        first, last = numbers[0], numbers[-1]
        if numbers == list(range(first, last + 1)):
            return f"Feld {first} bis {last}"
    return "Feld " + ", ".join(str(number) for number in numbers)


def main() -> None:
    puzzle = formats.read(Path(__file__).with_name("teapot.non"))
    teller = Teller(puzzle)
    for step in nonogram.steps(puzzle):
        for text in teller.tell(step):
            print(text)


if __name__ == "__main__":
    main()
