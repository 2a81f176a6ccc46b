"""`beesweeper --plus`: hints, odds, undo, saving, hexagons, and boards that need no guess.

With `--no-guess`, a new game is unlaid: its bees are only stand-ins. The first reveal lays the real
bees, so that logic alone clears the board from that cell.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import attrs

from cluegrid import History, Minefield, Status, formats, minesweeper, render
from cluegrid._cli.arguments import Cell
from cluegrid._cli.beesweeper.board import cell_name, draw
from cluegrid._cli.beesweeper.shell import (
    COMMANDS,
    RefusedError,
    Shell,
    expect_count,
    parse_integers,
)
from cluegrid._cli.console import printable
from cluegrid.errors import BudgetExceededError, FormatError
from cluegrid.minesweeper import Cover
from cluegrid.topology import Hexagon, Honeycomb, Rectangle

PLUS_COMMANDS = """\
  NEWHEX RADIUS BEES         start a game on a hexagon; a cell's column is the letter above it
  HINT                       explain a move that is certain, or else name the best guess
  ODDS                       show each hidden cell's chance of a bee
  UNDO                       take back a move, even one that lost the game
  REDO                       make the move again that UNDO took back
  SAVE FILE                  save the game to a file
  LOAD FILE                  go on with a saved game
  HELP                       list the commands"""

_BEE_WORDS = {"mine": "bee", "flag": "flower"}
_LAYING_SECONDS = 60


class PlusShell(Shell):
    """The plain shell, with the commands and the options of `--plus`."""

    def __init__(self, seed: int | None, *, cascade: bool, no_guess: bool) -> None:
        super().__init__(seed)
        self._no_guess = no_guess
        self._rules_once_laid = attrs.evolve(self._rules, cascade=cascade)
        # Flowers must not win on an unlaid board.
        self._rules = attrs.evolve(self._rules_once_laid, win_by_flags=not no_guess)
        self._saved_field: Minefield[Cell] | None = None  # as the game began, or was last saved
        self._commands |= {
            "NEWHEX": self._new_hexagon,
            "HINT": self._hint,
            "ODDS": self._odds,
            "UNDO": self._undo,
            "REDO": self._redo,
            "SAVE": self._save,
            "LOAD": self._load,
            "HELP": self._help,
        }

    def has_unsaved_game(self) -> bool:
        if self._history is None:
            return False
        field = self._history.current
        return field.status is Status.PLAYING and field is not self._saved_field

    def _begin(self, field: Minefield[Cell]) -> str:
        self._saved_field = field
        return super()._begin(field)

    def _help(self, arguments: list[str]) -> str:
        expect_count(arguments, 0)
        return f"{COMMANDS}\n{PLUS_COMMANDS}"

    def _new_hexagon(self, arguments: list[str]) -> str:
        radius, bees = parse_integers(arguments, 2)
        if radius < 1:
            raise RefusedError("Invalid input")
        return self._new_game(Hexagon(radius), bees)

    def _hint(self, arguments: list[str]) -> str:
        field = self._running_game().current
        expect_count(arguments, 0)
        if self._is_unlaid(field):
            return "Reveal any cell: the bees are placed after your first reveal."
        name_cell = partial(cell_name, field.topology)
        try:
            step = minesweeper.hint(field.view, name=name_cell, words=_BEE_WORDS)
        except BudgetExceededError:
            return f"The board is too complex to work out exactly. {_best_guess(field)}"
        if step is None:
            return f"No move is certain. {_best_guess(field)}"
        if step.is_mine and field.flags_left == 0:
            return (
                f"{step.explanation} No flower is left, so one of your flowers is on the wrong "
                "cell. ODDS shows which are in doubt."
            )
        return step.explanation

    def _odds(self, arguments: list[str]) -> str:
        field = self._running_game().current
        expect_count(arguments, 0)
        if self._is_unlaid(field):
            return "Every cell is safe: the bees are placed after your first reveal."
        try:
            odds = minesweeper.probabilities(field.view)
        except BudgetExceededError:
            raise RefusedError("The board is too complex to work out the odds.") from None
        percentages = {cell: render.percent(chance) for cell, chance in odds.items()}
        return draw(field, notes=percentages)

    def _undo(self, arguments: list[str]) -> str:
        history = self._latest_game()
        expect_count(arguments, 0)
        if not history.can_undo:
            raise RefusedError("Nothing to undo.")
        return self._go_to(history.undo())

    def _redo(self, arguments: list[str]) -> str:
        history = self._latest_game()
        expect_count(arguments, 0)
        if not history.can_redo:
            raise RefusedError("Nothing to redo.")
        return self._go_to(history.redo())

    def _latest_game(self) -> History[Minefield[Cell]]:
        """Return the game's history even if the game is over, or refuse if none was started."""
        if self._history is None:
            raise RefusedError("No active game running.")
        return self._history

    def _save(self, arguments: list[str]) -> str:
        field = self._running_game().current
        path = _parse_path(arguments)
        with _refusing_file_errors():
            if _holds_something_else(path):
                raise RefusedError(f"{path} is not a saved game, so it was not overwritten.")
            formats.save(field, path)
        self._saved_field = field
        return f"Saved to {path}."

    def _load(self, arguments: list[str]) -> str:
        path = _parse_path(arguments)
        with _refusing_file_errors():
            field = formats.load(path, Minefield)
        if not isinstance(field.topology, Rectangle | Honeycomb | Hexagon):
            raise RefusedError("That game is on a kind of board that beesweeper cannot show.")
        self._ask_before_dropping()
        return self._begin(field)

    def _reveal(self, field: Minefield[Cell], cell: Cell) -> Minefield[Cell]:
        if not self._is_unlaid(field):
            return field.reveal(cell)
        try:
            return minesweeper.first_reveal(
                field,
                cell,
                no_guess=True,
                seed=self._game_seed(),
                rules=self._rules_once_laid,
                timeout=_LAYING_SECONDS,
            )
        except BudgetExceededError:
            raise RefusedError(
                "Found no board that can be cleared without a guess. "
                "Try another cell, or fewer bees."
            ) from None

    def _is_unlaid(self, field: Minefield[Cell]) -> bool:
        return self._no_guess and not field.revealed


def _parse_path(arguments: list[str]) -> Path:
    """Join a command's words into a file name, without any quotes around it. Refuse no words."""
    if not arguments:
        raise RefusedError("Invalid arguments: give the name of a file")
    return Path(" ".join(arguments).strip('"'))


def _holds_something_else(path: Path) -> bool:
    """Return whether saving to `path` would destroy anything other than a saved minefield."""
    if not path.is_file() or path.stat().st_size == 0:
        return False
    try:
        formats.load(path, Minefield)
    except FormatError:
        return True
    return False


@contextmanager
def _refusing_file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RefusedError(printable(f"{error.filename}: {error.strerror}.")) from None
    except ValueError as error:  # a damaged save, or a name that no file can have
        raise RefusedError(printable(f"{error}.")) from None


def _best_guess(field: Minefield[Cell]) -> str:
    cell = minesweeper.best_move(field.view)
    name = cell_name(field.topology, cell)
    if field.view[cell] is Cover.FLAG:
        return f"The best guess is {name}, once it is unmarked."
    return f"The best guess is {name}."
