"""One session at the game, whatever shows it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import TypeAlias

from cluegrid import Nonogram, Status, formats, nonogram
from cluegrid._apps._options import Cell
from cluegrid.topology import Line

Deal: TypeAlias = Callable[[], Nonogram[Cell]]

# A move may take a second in all. The rest of it is for stopping the search and drawing.
JUDGE_SECONDS = 0.8


class Session:
    """The current game, and where the next one comes from. Moves after the end do nothing."""

    def __init__(self, deals: Iterator[Deal], rng: Random) -> None:
        self._deals = deals
        self._rng = rng  # picks the cells to uncover
        self.deal()

    def deal(self) -> None:
        self.game: Nonogram[Cell] = next(self._deals)()
        self.color = 1
        self.save_path: Path | None = None
        puzzle = self.game.puzzle
        self._clues = dict(zip(puzzle.topology.lines(), puzzle.clues, strict=True))

    @property
    def colors(self) -> range:
        return range(1, len(self.game.puzzle.palette))

    def spelled(self, line: Line[Cell]) -> str:
        """Name a line and write out its clue."""
        runs = (
            f"{length}:{color}" if len(self.colors) > 1 else str(length)
            for length, color in self._clues[line]
        )
        return f"{line.axis} {line.index + 1}:   {'  '.join(runs)}"

    def mark(self, cells: Iterable[Cell], color: int) -> None:
        if self.game.status is Status.PLAYING:
            self.game = self.game.mark(cells, color=color, timeout=JUDGE_SECONDS)

    def uncover(self) -> None:
        if self.game.status is Status.PLAYING:
            self.game = self.game.uncover(seed=self._rng, timeout=JUDGE_SECONDS)

    def save(self) -> str:
        """Save to this game's own file, never over another's. Return what to tell the player."""
        names = (Path(f"nonogram-{number}.json") for number in count(1))
        try:
            path = self.save_path or next(name for name in names if not name.exists())
            formats.save(self.game, path)
        except OSError as error:
            return f"Could not save to {error.filename}: {error.strerror}."
        self.save_path = path
        return f"Saved. To go on later: nonogram --resume {path}"

    def advice(self) -> tuple[nonogram.Hint[Cell] | None, str]:
        """Return the hint, if there is one, and what to tell the player."""
        if self.game.status is Status.WON:
            return None, "The puzzle is solved."
        if hint := nonogram.hint(self.game.view):
            return hint, hint.explanation
        return None, "No single line forces a cell now. Weigh several lines together, or guess."
