"""`beesweeper --plus`: hints, odds, undo, hexagons, and boards that need no guess."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import attrs

from cluegrid import (
    BudgetExceededError,
    FormatError,
    Hexagon,
    History,
    Honeycomb,
    IllegalMoveError,
    Minefield,
    Rectangle,
    Status,
    formats,
    minesweeper,
    render,
)
from cluegrid._cli.beesweeper.shell import (
    COMMANDS,
    RefusedError,
    Shell,
    drawn,
    exactly,
    integer,
    name_of,
)
from cluegrid._cli.console import printable
from cluegrid._cli.options import Cell
from cluegrid.minesweeper import Cover

PLUS_COMMANDS = """\
  NEWHEX RADIUS BEES         start a game on a hexagon; a cell's column is the letter above it
  HINT                       name a certain move and say why, or else the best guess
  ODDS                       show each cloaked cell's chance of a bee
  UNDO, REDO                 take back a move, even a losing one, or make it again
  SAVE FILE, LOAD FILE       keep the game in a file, or go on with one
  HELP                       list the commands"""

_BEE_WORDS = {"mine": "bee", "flagged": "marked", "flag": "flower"}
_LAYING_SECONDS = 60


class PlusShell(Shell):
    """The plain shell, and more."""

    def __init__(self, seed: int | None, *, cascade: bool, no_guess: bool) -> None:
        super().__init__(seed)
        self._laid_rules = attrs.evolve(self._rules, cascade=cascade)
        # Flowers cannot win on a board that is yet to be laid.
        self._rules = attrs.evolve(self._laid_rules, win_by_flags=not no_guess)
        self._no_guess = no_guess
        self._commands |= {
            "HELP": self._help,
            "NEWHEX": self._new_hexagon,
            "SAVE": self._save,
            "LOAD": self._load,
            "HINT": self._hint,
            "ODDS": self._odds,
            "UNDO": partial(self._step, History.undo, "Nothing to undo."),
            "REDO": partial(self._step, History.redo, "Nothing to redo."),
        }

    def _help(self, arguments: list[str]) -> str:
        exactly(0, arguments)
        return f"{COMMANDS}\n{PLUS_COMMANDS}"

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
            hint = minesweeper.hint(field.view, name=partial(name_of, field.topology))
        except BudgetExceededError:
            return f"The board is too wide to work out. {_guess(field)}"
        if hint is None:
            return f"No move is certain. {_guess(field)}"
        sentence = hint.explanation
        for word, ours in _BEE_WORDS.items():
            sentence = sentence.replace(word, ours)
        if hint.is_mine and not field.flags_left:
            sentence += (
                " No flower is left, so one of yours is wrong; ODDS shows which are in doubt."
            )
        return sentence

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
        return f"Saved to {path}."

    def _load(self, arguments: list[str]) -> str:
        with _file_errors():
            field = formats.load(_path(arguments), Minefield)
        if not isinstance(field.topology, Rectangle | Honeycomb | Hexagon):
            raise RefusedError("That game is on a board that this shell cannot print.")
        return self._show(History(field))

    def _step(
        self,
        step: Callable[[History[Minefield[Cell]]], History[Minefield[Cell]]],
        refusal: str,
        arguments: list[str],
    ) -> str:
        if self._history is None:
            raise RefusedError("No active game running.")
        exactly(0, arguments)
        try:
            return self._show(step(self._history))
        except IllegalMoveError:
            raise RefusedError(refusal) from None

    def _reveal(self, field: Minefield[Cell], cell: Cell) -> Minefield[Cell]:
        if not self._is_unlaid(field) or field.view[cell] is Cover.FLAG:
            return field.reveal(cell)
        try:
            laid = minesweeper.no_guess(
                field.topology,
                mines=field.view.mines,
                start=cell,
                seed=self._game_seed(),
                rules=self._laid_rules,
                timeout=_LAYING_SECONDS,
            )
        except BudgetExceededError:
            raise RefusedError(
                "Found no board that needs no guess. Try another cell, or fewer bees."
            ) from None
        for marked, shown in field.view.items():
            if shown is Cover.FLAG:
                laid = laid.flag(marked)
        return laid.reveal(cell) if laid.status is Status.PLAYING else laid

    def _is_unlaid(self, field: Minefield[Cell]) -> bool:
        return self._no_guess and all(isinstance(shown, Cover) for shown in field.view.values())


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
