"""One session at the game, whatever shows it.

The judged game plays a `Nonogram`, and free play a `Worksheet`. Both are marked and drawn in the
same way. They differ in that only a worksheet's marks can be taken back.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import TypeAlias

from cluegrid import BudgetExceededError, History, Nonogram, PuzzleError, Status, formats
from cluegrid._cli.arguments import Cell
from cluegrid.nonogram import Step, Worksheet, hint
from cluegrid.topology import Line

Game: TypeAlias = Nonogram[Cell] | Worksheet[Cell]
Deal: TypeAlias = Callable[[], History[Game]]

# A move may take a second in all. The rest of it is for stopping the search and drawing.
JUDGE_SECONDS = 0.8


class RefusedError(Exception):
    """A request is not carried out. The text is a sentence for the player."""


def color_of(game: Game, cell: Cell) -> int | None:
    """Return a cell's colour: 0 for a cross, and None while it is unmarked."""
    if isinstance(game, Worksheet):
        return game[cell]
    mark = game.view[cell]
    return mark.color if mark else None


class Session:
    """The current game, and where the next one comes from. Moves after the end do nothing."""

    def __init__(self, deals: Iterator[Deal], rng: Random) -> None:
        self._deals = deals
        self._rng = rng  # picks the cells to uncover
        self.deal()

    def deal(self) -> None:
        self._history = next(self._deals)()
        self._kept = self.game  # as it was dealt, or last saved
        self._too_hard: tuple[Game, float] | None = None  # and the seconds that it gets next
        self.color = 1
        self.save_path: Path | None = None
        self._clues = dict(zip(self.game.topology.lines(), self.game.puzzle.clues, strict=True))

    @property
    def game(self) -> Game:
        return self._history.current

    @property
    def is_free(self) -> bool:
        return isinstance(self.game, Worksheet)

    @property
    def has_unsaved_work(self) -> bool:
        return self.game.status is Status.PLAYING and self.game is not self._kept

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

    def can_mark(self, cell: Cell) -> bool:
        if isinstance(self.game, Worksheet):
            return cell not in self.game.puzzle.givens
        return self.game.view[cell] is None

    def mark(self, cells: Iterable[Cell], color: int | None) -> None:
        """Give the cells a colour. 0 crosses them, and None erases them."""
        game = self.game
        if game.status is Status.WON:
            return
        if isinstance(game, Worksheet):
            sheet = game.erase(cells) if color is None else game.mark(cells, color)
            if sheet.changes_since(game):
                self._history = self._history.push(sheet)
        elif color is None:
            raise RefusedError("Every mark is judged, so none is taken back. See --free.")
        else:
            self._history = History(game.mark(cells, color, timeout=JUDGE_SECONDS))

    def uncover(self) -> None:
        if isinstance(self.game, Worksheet):
            raise RefusedError("Free play knows no solution to uncover. It can explain a step.")
        if self.game.status is Status.PLAYING:
            self._history = History(self.game.uncover(seed=self._rng, timeout=JUDGE_SECONDS))

    def undo(self) -> None:
        if not self._history.can_undo:
            raise RefusedError("Nothing to undo." if self.is_free else "Only --free has undo.")
        self._history = self._history.undo()

    def redo(self) -> None:
        if not self._history.can_redo:
            raise RefusedError("Nothing to redo." if self.is_free else "Only --free has redo.")
        self._history = self._history.redo()

    def save(self) -> str:
        """Save to this game's own file, never over another's. Return what to tell the player."""
        names = (Path(f"nonogram-{number}.json") for number in count(1))
        try:
            path = self.save_path or next(name for name in names if not name.exists())
            formats.save(self._history if self.is_free else self.game, path)
        except OSError as error:
            return f"Could not save to {error.filename}: {error.strerror}."
        self.save_path, self._kept = path, self.game
        return f"Saved. To go on later: nonogram {'--free ' if self.is_free else ''}--resume {path}"

    def advice(self) -> Step[Cell]:
        """Explain a move. That takes no longer than a move does, unless the player insists."""
        game, seconds = self.game, JUDGE_SECONDS
        if game.status is Status.WON:
            raise RefusedError("The puzzle is solved.")
        if self._too_hard and self._too_hard[0] is game:
            seconds = self._too_hard[1]
        try:
            step = hint(game, timeout=seconds)
        except BudgetExceededError:
            self._too_hard = game, (longer := round(4 * seconds) or 1)
            raise RefusedError(
                f"Found no step in {seconds:g} s. Ask again to wait for up to {longer} s."
            ) from None
        except PuzzleError as error:
            raise RefusedError(f"There is no step: {error}.") from None
        if step is None:
            raise RefusedError("No cell is certain: several solutions are left, so choose one.")
        return step
