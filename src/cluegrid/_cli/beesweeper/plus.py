"""`beesweeper --plus`: hints, odds, undo, hexagons, and boards that need no guess."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Literal

import attrs

from cluegrid import Minefield, Status, formats, minesweeper, render
from cluegrid._cli.arguments import Cell
from cluegrid._cli.beesweeper import shell
from cluegrid._cli.beesweeper.shell import RefusedError, Shell, drawn, exactly, integer, name_of
from cluegrid._cli.console import printable
from cluegrid.errors import BudgetExceededError, FormatError, IllegalMoveError
from cluegrid.minesweeper import Cover
from cluegrid.topology import Hexagon, Honeycomb, Rectangle

PLUS_COMMANDS = """\
  NEWHEX RADIUS BEES         start a game on a hexagon; a cell's column is the letter above it
  HINT                       name a certain move and say why, or else the best guess
  ODDS                       show each cloaked cell's chance of a bee
  UNDO, REDO                 take back a move, even a losing one, or make it again
  SAVE FILE, LOAD FILE       keep the game in a file, or go on with one
  HELP                       list the commands"""

_BEE_WORDS = {"mine": "bee", "flag": "flower"}
_LAYING_SECONDS = 60
_ONE_IS_WRONG = " No flower is left, so one of yours is wrong; ODDS shows which are in doubt."


class PlusShell(Shell):
    """The plain shell, and more."""

    def __init__(self, seed: int | None, *, cascade: bool, no_guess: bool) -> None:
        super().__init__(seed)
        self._laid_rules = attrs.evolve(self._rules, cascade=cascade)
        # Flowers cannot win on a board that is yet to be laid.
        self._rules = attrs.evolve(self._laid_rules, win_by_flags=not no_guess)
        self._no_guess = no_guess
        self._kept: Minefield[Cell] | None = None  # the game as it began, or was last saved
        self._commands |= {"HELP": self._help, "HINT": self._hint, "ODDS": self._odds}
        self._commands |= {"NEWHEX": self._new_hexagon, "SAVE": self._save, "LOAD": self._load}
        self._commands |= {"UNDO": partial(self._step, "undo"), "REDO": partial(self._step, "redo")}

    def has_unsaved_game(self) -> bool:
        if self._history is None:
            return False
        field = self._history.current
        return field.status is Status.PLAYING and field is not self._kept

    def _begin(self, field: Minefield[Cell]) -> str:
        self._kept = field
        return super()._begin(field)

    def _help(self, arguments: list[str]) -> str:
        exactly(0, arguments)
        return f"{shell.COMMANDS}\n{PLUS_COMMANDS}"

    def _new_hexagon(self, arguments: list[str]) -> str:
        radius, bees = map(integer, exactly(2, arguments))
        if radius < 1:
            raise RefusedError("Invalid input")
        return self._start(Hexagon(radius), bees)

    def _hint(self, arguments: list[str]) -> str:
        field = self._looking(arguments)
        if self._is_unlaid(field):
            return "Reveal any cell: the board is laid around it."
        try:
            name = partial(name_of, field.topology)
            hint = minesweeper.hint(field.view, name=name, words=_BEE_WORDS)
        except BudgetExceededError:
            return f"The board is too wide to work out. {_guess(field)}"
        if hint is None:
            return f"No move is certain. {_guess(field)}"
        return hint.explanation + _ONE_IS_WRONG * (hint.is_mine and not field.flags_left)

    def _odds(self, arguments: list[str]) -> str:
        field = self._looking(arguments)
        if self._is_unlaid(field):
            return "Every cell is safe: the board is laid at the first reveal."
        try:
            odds = minesweeper.probabilities(field.view)
        except BudgetExceededError:
            raise RefusedError("The board is too wide to count.") from None
        return drawn(field, {cell: render.percent(chance) for cell, chance in odds.items()})

    def _save(self, arguments: list[str]) -> str:
        field, path = self._running().current, _path(arguments)
        with _file_errors():
            if path.is_file() and path.stat().st_size:
                try:
                    formats.load(path, Minefield)
                except FormatError:
                    raise RefusedError(f"{path} is no saved game, so it is left alone.") from None
            formats.save(field, path)
        self._kept = field
        return f"Saved to {path}."

    def _load(self, arguments: list[str]) -> str:
        with _file_errors():
            field = formats.load(_path(arguments), Minefield)
        if not isinstance(field.topology, Rectangle | Honeycomb | Hexagon):
            raise RefusedError("That game is on a board that this shell cannot print.")
        self._ask_before_dropping()
        return self._begin(field)

    def _step(self, way: Literal["undo", "redo"], arguments: list[str]) -> str:
        if self._history is None:
            raise RefusedError("No active game running.")
        exactly(0, arguments)
        try:
            return self._show(getattr(self._history, way)())
        except IllegalMoveError:
            raise RefusedError(f"Nothing to {way}.") from None

    def _reveal(self, field: Minefield[Cell], cell: Cell) -> Minefield[Cell]:
        if not self._is_unlaid(field):
            return field.reveal(cell)
        seed, rules = self._game_seed(), self._laid_rules
        try:
            return minesweeper.first_reveal(
                field, cell, no_guess=True, seed=seed, rules=rules, timeout=_LAYING_SECONDS
            )
        except BudgetExceededError:
            advice = "Try another cell, or fewer bees."
            raise RefusedError(f"Found no board that needs no guess. {advice}") from None

    def _is_unlaid(self, field: Minefield[Cell]) -> bool:
        return self._no_guess and not field.revealed


def _path(words: list[str]) -> Path:
    (name,) = exactly(1, [" ".join(words)] if words else [])
    return Path(name.strip('"'))


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RefusedError(printable(f"{error.filename}: {error.strerror}.")) from None
    except ValueError as error:  # a damaged save, or a name that no file can have
        raise RefusedError(printable(f"{error}.")) from None


def _guess(field: Minefield[Cell]) -> str:
    cell = minesweeper.best_move(field.view)
    marked = ", once it is unmarked" if field.view[cell] is Cover.FLAG else ""
    return f"The best guess is {name_of(field.topology, cell)}{marked}."
