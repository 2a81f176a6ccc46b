"""`cluegrid convert`, `from-image`, `repair` and `generate`."""

import argparse
import io
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from cluegrid import Puzzle, PuzzleError, Rectangle, formats, nonogram
from cluegrid._apps import _batch, _options, solving
from cluegrid._apps._console import complain, read_file
from cluegrid._apps._options import Cell, Input, count, report

_SIDE = partial(count, most=formats.Limits().side)


def add_commands(add_parser: _options.AddParser) -> None:
    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return add_parser(name, help=summary, description=summary)

    parser = command("convert", "write puzzles in another format")
    parser.add_argument("input", metavar="IN", help=_options.INPUT_HELP)
    parser.add_argument("output", metavar="OUT", help="a file, or - for standard output")
    _options.add_format(parser)
    parser.set_defaults(command=_convert)

    parser = command("from-image", "make a puzzle from an image, and say whether it is fair")
    parser.add_argument("image", metavar="IMAGE")
    parser.add_argument("--width", type=_SIDE, metavar="N", help="cells across")
    parser.add_argument("--colors", type=count, metavar="N", help="besides the background")
    parser.add_argument("--title", help="by default, the image's name")
    parser.add_argument("--author")
    parser.add_argument("--repair", action="store_true", help="mend it for line logic")
    _add_shared(parser, _from_image, timeout=60)

    parser = command("repair", "change few cells, so that line logic alone solves each puzzle")
    parser.add_argument("input", metavar="IN", help=_options.INPUT_HELP)
    parser.add_argument("--givens", action="store_true", help="add given cells instead")
    _batch.add_jobs(parser)
    _add_shared(parser, _repair)

    parser = command("generate", "make random puzzles with exactly one solution")
    parser.add_argument("height", type=_SIDE, metavar="HEIGHT")
    parser.add_argument("width", type=_SIDE, metavar="WIDTH")
    puzzles = partial(count, most=formats.Limits().puzzles)
    parser.add_argument("--count", type=puzzles, default=1, metavar="N", help="how many")
    parser.add_argument(
        "--density", type=float, default=0.5, help="the filled share (default: 0.5)"
    )
    parser.add_argument("--colors", type=count, default=1, metavar="N")
    parser.add_argument("--technique", choices=list(map(str, nonogram.Technique)), default="line")
    _batch.add_jobs(parser)
    _add_shared(parser, _generate)


def _add_shared(
    parser: argparse.ArgumentParser,
    command: Callable[[argparse.Namespace], int],
    timeout: float | None = None,
) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="make the result repeatable")
    _options.add_timeout(parser, timeout)
    _options.add_output(parser)
    parser.set_defaults(command=command)


def _convert(options: argparse.Namespace) -> int:
    _options.write(_options.puzzles_in(options.input), options)
    return 0


def _from_image(options: argparse.Namespace) -> int:
    from cluegrid import image  # late, as it needs an extra

    picture = read_file(
        partial(image.read, width=options.width, colors=options.colors), options.image
    )
    title = Path(options.image).stem if options.title is None else options.title
    credits = {key: text for key, text in (("title", title), ("author", options.author)) if text}
    puzzle = Puzzle.from_picture(picture, metadata=credits)
    notes = []
    if options.repair:
        repaired = nonogram.repair(puzzle, seed=options.seed, timeout=options.timeout)
        puzzle, notes = repaired.puzzle, [_changes(puzzle, repaired)]
    if not any(picture.values()):
        complain("warning: the picture is blank; try a larger --width, or --colors")
    _options.write([puzzle], options)
    answer = solving.check(puzzle, options.timeout)
    if answer.verdict != "unique":
        notes = ["Use --repair to make it fair."]
    for line in [*solving.as_text(options.image, answer).splitlines(), *notes]:
        report(line, options)
    return solving.status_of({answer.verdict})


def _repair(options: argparse.Namespace) -> int:
    inputs, any_bad = _options.inputs_in([options.input])
    if any_bad:
        return 2
    work = partial(_repaired, seed=options.seed, givens=options.givens, timeout=options.timeout)
    repairs = list(_batch.results(work, inputs, options.jobs))
    _options.write([each.puzzle for each in repairs], options)
    for source, repaired in zip(inputs, repairs, strict=True):
        report(f"{source.name}: {_changes(source.puzzle, repaired)}", options)
    return 0


def _repaired(
    source: Input, *, seed: int | None, givens: bool, timeout: float | None
) -> nonogram.Repair[Cell]:
    try:
        return nonogram.repair(source.puzzle, seed=seed, with_givens=givens, timeout=timeout)
    except PuzzleError as error:
        raise type(error)(f"{source.name}: {error}") from None


def _changes(before: Puzzle[Cell], repaired: nonogram.Repair[Cell]) -> str:
    cells = repaired.changed or repaired.puzzle.givens.keys() - before.givens.keys()
    if not cells:
        return "Line logic solves it as it is."
    rows = (line for line in before.topology.lines() if line.axis == "row")
    places = [
        f"{row.index + 1},{at + 1}"
        for row in rows
        for at, cell in enumerate(row.cells)
        if cell in cells
    ]
    verb = "Changed" if repaired.changed else "Gave away"
    return f"{verb} {len(places)} of {len(repaired.picture)} cells (row,column): {' '.join(places)}"


def _generate(options: argparse.Namespace) -> int:
    board = Rectangle(width=options.width, height=options.height)
    work = partial(
        _generated,
        board,
        density=options.density,
        colors=options.colors,
        technique=options.technique,
        timeout=options.timeout,
    )
    # Each puzzle has a seed of its own, so that --jobs changes nothing.
    seeds = [
        Random(f"{options.seed}/{index}") if index and options.seed is not None else options.seed
        for index in range(options.count)
    ]
    first = work(seeds[0])
    _try_writing([first] * min(options.count, 2), options)
    _options.write([first, *_batch.results(work, seeds[1:], options.jobs)], options)
    return 0


def _generated(board: Rectangle, seed: int | Random | None, **wishes: Any) -> Puzzle[Cell]:
    return nonogram.generate(board, seed=seed, **wishes)


def _try_writing(puzzles: list[Puzzle[Cell]], options: argparse.Namespace) -> None:
    """Let a format refuse now, and not after a long batch."""
    scrap = io.StringIO()
    scrap.name = "-.non" if options.output == "-" else options.output
    with warnings.catch_warnings(action="ignore"):
        formats.write(puzzles, scrap, format=options.format)
