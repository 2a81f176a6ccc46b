"""`nonogram`: the game, in a window or in the terminal."""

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
from cluegrid._cli import console
from cluegrid._cli.arguments import READING, Cell, add_shared, count, reading
from cluegrid._cli.files import puzzles_in, read_file
from cluegrid._cli.nonogram import terminal
from cluegrid._cli.nonogram.session import Deal, Game, Session
from cluegrid.nonogram import Worksheet
from cluegrid.topology import Hexagon, LinedTopology, Rectangle

_LONGEST_SIDE = 500
_START_SECONDS = 30


def main(argv: Sequence[str] | None = None) -> int:
    return console.run(lambda: _play(_parse(sys.argv[1:] if argv is None else argv)))


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="nonogram",
        description="Play a nonogram. Left click fills a cell, right click crosses it out, and a "
        "drag marks a streak. F1 lists the keys.",
    )
    side = partial(count, most=_LONGEST_SIDE)
    parser.add_argument("height", nargs="?", type=side, metavar="HEIGHT", help="rows")
    parser.add_argument("width", nargs="?", type=side, metavar="WIDTH", help="columns")
    radius = partial(count, most=_LONGEST_SIDE // 2)
    parser.add_argument("--hex", type=radius, metavar="RADIUS", help="play on a hexagon")
    parser.add_argument("--file", metavar="PUZZLE", help="play the puzzles in a file")
    add_shared(parser, *READING, "--seed")
    parser.add_argument("--resume", metavar="FILE", help="go on with a saved game")
    parser.add_argument("--unique", action="store_true", help="deal puzzles that need no guess")
    judging = parser.add_mutually_exclusive_group()
    judging.add_argument("--strict", action="store_true", help="accept only the hidden picture")
    judging.add_argument("--free", action="store_true", help="judge nothing; erase and undo")
    parser.add_argument("--text", action="store_true", help="play in the terminal")
    options = parser.parse_intermixed_args(words)
    boards = (options.height, options.hex, options.file, options.resume)
    if sum(board is not None for board in boards) != 1 or (options.height and not options.width):
        parser.error("give HEIGHT WIDTH, --hex RADIUS, --file PUZZLE or --resume FILE")
    if options.unique and options.file:
        parser.error("--unique deals random puzzles; use cluegrid repair on a file")
    return options


def _play(options: argparse.Namespace) -> int:
    # With the picture's own seed, the cells that are uncovered would give the picture away.
    rng = Random(None if options.seed is None else f"hints/{options.seed}")
    try:
        session = Session(_deals(options), rng)
    except PuzzleError as error:
        is_unnamed = options.file and not isinstance(error, FormatError)
        console.complain(f"{options.file}: {error}" if is_unnamed else str(error))
        return 2
    if options.resume not in (None, "-"):
        session.save_path = Path(options.resume)
    if not options.text:
        obstacle = _play_in_a_window(session)
        if obstacle is None:
            return 0
        console.complain(f"Playing in the terminal, because {obstacle}.")
    terminal.play(session)
    return 0


def _deals(options: argparse.Namespace) -> Iterator[Deal]:
    if options.file is not None:
        puzzles = puzzles_in(options.file, **reading(options))
        return cycle(partial(_start, puzzle, options) for puzzle in puzzles)
    if options.resume is not None:
        saved = _load(options.resume, free=options.free)
        options.free = isinstance(saved.current, Worksheet)
        return chain([lambda: saved], _random_deals(saved.current.puzzle.topology, options))
    if options.hex:
        return _random_deals(Hexagon(options.hex), options)
    return _random_deals(Rectangle(width=options.width, height=options.height), options)


def _random_deals(board: LinedTopology[Cell], options: argparse.Namespace) -> Iterator[Deal]:
    rng = Random(options.seed)
    if options.unique:
        fair = partial(nonogram.generate, board, seed=rng, timeout=_START_SECONDS)
        return repeat(lambda: _start(fair(), options))
    return repeat(lambda: _start(Nonogram.random(board, seed=rng).puzzle, options))


def _start(puzzle: Puzzle[Cell], options: argparse.Namespace) -> History[Game]:
    if options.free:
        return History(Worksheet.start(puzzle))
    return History(Nonogram.start(puzzle, strict=options.strict, timeout=_START_SECONDS))


def _load(file: str, *, free: bool) -> History[Game]:
    """Open a save of either mode, or with `free`, only one of free play."""
    kind: Any = Worksheet | History[Worksheet[Cell]]
    saved = read_file(lambda source: formats.load(source, kind if free else Nonogram | kind), file)
    return saved if isinstance(saved, History) else History(saved)


def _play_in_a_window(session: Session) -> str | None:
    """Play, or say what stands in the way."""
    if find_spec("pygame") is None:
        return "the window needs the gui extra: pip install pygame-ce"
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    no_display = "there is no display: the window needs a desktop, such as X11 or Wayland"
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        return no_display
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from cluegrid._cli.nonogram import window  # late, as pygame is an extra

    # SDL would turn SIGTERM into a request to close, and then wait for an answer that never comes.
    with console.orderly_stops():
        return None if window.play(session) else no_display
