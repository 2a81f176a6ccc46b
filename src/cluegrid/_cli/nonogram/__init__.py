"""`nonogram`: the game, in a window or in the terminal.

`session` holds the game, and `terminal` and `window` are the two ways to play it. The window turns
events into moves with the help of `keys`, takes its text from `notes`, and leaves the drawing to
`display`.
"""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import chain, cycle, repeat
from pathlib import Path
from random import Random
from typing import Any

from cluegrid import FormatError, History, Nonogram, Puzzle, PuzzleError, formats, nonogram
from cluegrid._cli import console, progress
from cluegrid._cli.arguments import (
    READING_FLAGS,
    Cell,
    add_shared,
    positive_integer,
    reading_options,
)
from cluegrid._cli.files import read_file, read_puzzles
from cluegrid._cli.nonogram import terminal
from cluegrid._cli.nonogram.session import Deal, Game, Session
from cluegrid.nonogram import Worksheet
from cluegrid.topology import Hexagon, LinedTopology, Rectangle

_LONGEST_SIDE = 500
_START_SECONDS = 30  # to generate a puzzle, or to find a solution to judge the marks by
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_NO_DISPLAY = "there is no display: the window needs a desktop, such as X11 or Wayland"


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    return console.run(lambda: _play(_parse(arguments)))


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="nonogram",
        description="Play a nonogram. A left click fills a cell, a right click crosses it out, and "
        "a drag marks several cells of a line. F1 lists the keys.",
    )
    _add_puzzle_arguments(parser)
    _add_play_options(parser)
    options = parser.parse_intermixed_args(arguments)

    sources = (options.height, options.hex, options.file, options.resume)
    given_sources = [source for source in sources if source is not None]
    lacks_width = options.height is not None and options.width is None
    if len(given_sources) != 1 or lacks_width:
        parser.error("give HEIGHT WIDTH, --hex RADIUS, --file PUZZLE or --resume FILE")
    if options.unique and options.file:
        parser.error(
            "--unique is for random puzzles; to give a file's puzzle a unique solution, "
            "use cluegrid repair"
        )
    return options


def _add_puzzle_arguments(parser: argparse.ArgumentParser) -> None:
    side = partial(positive_integer, most=_LONGEST_SIDE)
    radius = partial(positive_integer, most=_LONGEST_SIDE // 2)
    parser.add_argument(
        "height",
        nargs="?",
        type=side,
        metavar="HEIGHT",
        help="the number of rows of a random puzzle",
    )
    parser.add_argument(
        "width",
        nargs="?",
        type=side,
        metavar="WIDTH",
        help="the number of columns of a random puzzle",
    )
    parser.add_argument(
        "--hex",
        type=radius,
        metavar="RADIUS",
        help="play a random puzzle on a hexagon, with RADIUS rings around the middle cell",
    )
    parser.add_argument("--file", metavar="PUZZLE", help="play the puzzles in this file")
    add_shared(parser, *READING_FLAGS, "--seed")
    parser.add_argument("--resume", metavar="FILE", help="go on with a saved game")
    parser.add_argument(
        "--unique",
        action="store_true",
        help="make random puzzles that have exactly one solution and need no guess",
    )


def _add_play_options(parser: argparse.ArgumentParser) -> None:
    judging = parser.add_mutually_exclusive_group()
    judging.add_argument(
        "--strict",
        action="store_true",
        help="accept only the puzzle's own picture (default: accept any solution of the clues)",
    )
    judging.add_argument(
        "--free",
        action="store_true",
        help="play as on paper: no mark counts as a mistake, and you can erase and undo",
    )
    parser.add_argument("--text", action="store_true", help="play in the terminal, not in a window")


@progress.status_line()
def _play(options: argparse.Namespace) -> int:
    # If the cells to uncover were drawn with the picture's own seed, they would give it away.
    uncover_seed = None if options.seed is None else f"hints/{options.seed}"
    try:
        with progress.showing("starting the game"):
            session = Session(_deals(options), Random(uncover_seed))
    except PuzzleError as error:
        # A FormatError names its file already.
        if options.file and not isinstance(error, FormatError):
            console.complain(f"{options.file}: {error}")
        else:
            console.complain(str(error))
        return console.BAD_INPUT
    if options.resume not in (None, "-"):
        session.save_path = Path(options.resume)

    if not options.text:
        obstacle = _play_in_a_window(session)
        if obstacle is None:
            return console.SUCCESS
        console.complain(f"Playing in the terminal, because {obstacle}.")
    terminal.play(session)
    return console.SUCCESS


def _deals(options: argparse.Namespace) -> Iterator[Deal]:
    """Return an endless series of functions, each of which starts the next game when called.

    A file's puzzles come round in turn. Other puzzles are random, after any resumed game.
    """
    if options.file is not None:
        puzzles = read_puzzles(options.file, **reading_options(options))
        return cycle(partial(_start, puzzle, options) for puzzle in puzzles)
    if options.resume is not None:
        saved = _load(options.resume, only_free=options.free)
        # The games after the saved one are random, on the same board and in the same mode.
        options.free = isinstance(saved.current, Worksheet)
        later_deals = _random_deals(saved.current.puzzle.topology, options)
        return chain([lambda: saved], later_deals)
    if options.hex:
        return _random_deals(Hexagon(options.hex), options)
    return _random_deals(Rectangle(width=options.width, height=options.height), options)


def _random_deals(board: LinedTopology[Cell], options: argparse.Namespace) -> Iterator[Deal]:
    rng = Random(options.seed)

    def deal() -> History[Game]:
        if options.unique:
            puzzle = nonogram.generate(board, seed=rng, timeout=_START_SECONDS)
        else:
            puzzle = Nonogram.random(board, seed=rng).puzzle
        return _start(puzzle, options)

    return repeat(deal)


def _start(puzzle: Puzzle[Cell], options: argparse.Namespace) -> History[Game]:
    if options.free:
        return History(Worksheet.start(puzzle))
    return History(Nonogram.start(puzzle, strict=options.strict, timeout=_START_SECONDS))


def _load(file: str, *, only_free: bool) -> History[Game]:
    """Return the history of a saved nonogram game. With `only_free`, refuse all but a worksheet."""
    kinds: Any = Worksheet | History[Worksheet[Cell]]
    if not only_free:
        kinds = Nonogram | kinds
    saved = read_file(lambda source: formats.load(source, kinds), file)
    return saved if isinstance(saved, History) else History(saved)


def _play_in_a_window(session: Session) -> str | None:
    """Play until the window is closed. If no window can open, return the reason."""
    if find_spec("pygame") is None:
        return "the window needs the gui extra: pip install pygame-ce"
    if sys.platform == "linux" and not any(os.environ.get(name) for name in _DISPLAY_VARIABLES):
        return _NO_DISPLAY
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # This import is late because pygame is an extra.
    from cluegrid._cli.nonogram import window

    # SDL would turn SIGTERM into a request to close, and then wait for an answer that never comes.
    with console.orderly_stops():
        has_opened = window.play(session)
    return None if has_opened else _NO_DISPLAY
