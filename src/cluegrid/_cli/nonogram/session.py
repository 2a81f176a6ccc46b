"""One sitting at the game, which the window and the terminal both drive.

A judged game is a `Nonogram`, and free play is a `Worksheet`. Both are marked and drawn in the same
way, but only a worksheet's marks can be taken back. A deal is a function that starts one game.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from random import Random
from typing import TypeAlias

from cluegrid import BudgetExceededError, History, Nonogram, PuzzleError, Status, formats, nonogram
from cluegrid._cli.arguments import Cell
from cluegrid.nonogram import Step, Worksheet
from cluegrid.topology import Line

Game: TypeAlias = Nonogram[Cell] | Worksheet[Cell]
Deal: TypeAlias = Callable[[], History[Game]]

EMPTY = 0  # the colour of a crossed cell
# A move may take one second in all. The rest of that second is for stopping the search and drawing.
JUDGE_SECONDS = 0.8
# Each time the player asks again for a hint that was not found, the search is this much longer.
_PATIENCE_FACTOR = 4


class RefusedError(Exception):
    """A request is not carried out. The message is a sentence for the player."""


def color_of(game: Game, cell: Cell) -> int | None:
    """Return a cell's colour: `EMPTY` for a cross, and None while the cell is unmarked."""
    if isinstance(game, Worksheet):
        return game[cell]
    mark = game.view[cell]
    return mark.color if mark else None


class Session:
    """The current game, and the deals for the next ones. A move in a won game does nothing.

    Attributes:
        color: The colour with which the player fills cells.
        save_path: The file of the current game, or None if the game has none yet.
    """

    def __init__(self, deals: Iterator[Deal], rng: Random) -> None:
        self._deals = deals
        self._rng = rng  # picks the cells to uncover
        self.new_game()

    def new_game(self) -> None:
        deal = next(self._deals)
        self._history = deal()
        self.color = 1
        self.save_path: Path | None = None
        self._saved_game = self.game  # as the game began, or was last saved
        self._clues = dict(zip(self.game.topology.lines(), self.game.puzzle.clues, strict=True))
        # The snapshot in which no hint was found in time, and the time for the next try.
        self._stuck_game: Game | None = None
        self._retry_seconds = 0

    @property
    def game(self) -> Game:
        return self._history.current

    @property
    def is_free(self) -> bool:
        return isinstance(self.game, Worksheet)

    @property
    def has_unsaved_work(self) -> bool:
        return self.game.status is Status.PLAYING and self.game is not self._saved_game

    @property
    def colors(self) -> range:
        """The colours with which a cell can be filled."""
        return range(1, len(self.game.puzzle.palette))

    def describe_clue(self, line: Line[Cell]) -> str:
        """Return a line's name and its clue. In a colour puzzle, a run is `length:colour`."""
        clue = self._clues[line]
        if len(self.colors) > 1:
            runs = [f"{run.length}:{run.color}" for run in clue]
        else:
            runs = [str(run.length) for run in clue]
        return f"{line.axis} {line.index + 1}:   {'  '.join(runs)}"

    def can_mark(self, cell: Cell) -> bool:
        if isinstance(self.game, Worksheet):
            return cell not in self.game.puzzle.givens
        return self.game.view[cell] is None

    def mark(self, cells: Iterable[Cell], color: int | None) -> None:
        """Give the cells a colour. `EMPTY` crosses them, and None erases their marks.

        Outside free play the marks are judged, and erasing is refused. A won game stays as it is.
        """
        game = self.game
        if game.status is Status.WON:
            return
        if isinstance(game, Worksheet):
            sheet = game.erase(cells) if color is None else game.mark(cells, color)
            if sheet.changes_since(game):
                self._history = self._history.push(sheet)
        elif color is None:
            raise _only_in_free_play("erase")
        else:
            self._history = History(game.mark(cells, color, timeout=JUDGE_SECONDS))

    def uncover(self) -> None:
        if isinstance(self.game, Worksheet):
            raise RefusedError("With --free there is no solution to uncover, but e gives a hint.")
        if self.game.status is Status.PLAYING:
            self._history = History(self.game.uncover(seed=self._rng, timeout=JUDGE_SECONDS))

    def undo(self) -> None:
        if not self.is_free:
            raise _only_in_free_play("undo")
        if not self._history.can_undo:
            raise RefusedError("Nothing to undo.")
        self._history = self._history.undo()

    def redo(self) -> None:
        if not self.is_free:
            raise _only_in_free_play("redo")
        if not self._history.can_redo:
            raise RefusedError("Nothing to redo.")
        self._history = self._history.redo()

    def save(self) -> str:
        """Save to this game's own file, or else to a new one such as nonogram-1.json.

        Return a message that tells the player how to resume, or why the file could not be written.
        """
        try:
            path = self.save_path or _unused_save_path()
            formats.save(self._history if self.is_free else self.game, path)
        except OSError as error:
            return f"Could not save to {error.filename}: {error.strerror}."
        self.save_path = path
        self._saved_game = self.game
        program = "nonogram --free" if self.is_free else "nonogram"
        return f"Saved. To go on later: {program} --resume {path}"

    def hint(self, color_names: Mapping[int, str] | None = None) -> Step[Cell]:
        """Return the next deduction to explain to the player, without making it.

        The search may take `JUDGE_SECONDS`. Each time that it runs out, the next search in the same
        position gets about four times as long. Raise `RefusedError` if time runs out, if the puzzle
        is solved, or if there is no hint to give.
        """
        game = self.game
        if game.status is Status.WON:
            raise RefusedError("The puzzle is solved.")
        seconds = self._retry_seconds if game is self._stuck_game else JUDGE_SECONDS
        try:
            step = nonogram.hint(game, color_names=color_names, timeout=seconds)
        except BudgetExceededError:
            self._stuck_game = game
            self._retry_seconds = max(round(_PATIENCE_FACTOR * seconds), 1)
            raise RefusedError(
                f"Found no hint in {seconds:g} s. "
                f"Ask again to search for up to {self._retry_seconds} s."
            ) from None
        except PuzzleError as error:
            raise RefusedError(f"There is no hint: {error}.") from None
        if step is None:
            raise RefusedError("No cell is certain: several solutions are left, so choose one.")
        return step


def _only_in_free_play(action: str) -> RefusedError:
    return RefusedError(f"You can {action} only in a game that was started with --free.")


def _unused_save_path() -> Path:
    number = 1
    while Path(f"nonogram-{number}.json").exists():
        number += 1
    return Path(f"nonogram-{number}.json")
