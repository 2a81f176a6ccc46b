"""`cluegrid from-image`: make a nonogram from each image."""

import argparse
from functools import partial
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from cluegrid import FormatError, Picture, Puzzle, formats
from cluegrid._cli.arguments import (
    Cell,
    add_output,
    add_shared,
    is_plain_text,
    plain_text,
    positive_integer,
)
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands import repair
from cluegrid._cli.commands.check import Answer, as_text, checked
from cluegrid._cli.console import SUCCESS
from cluegrid._cli.files import Output, expand_wildcards, read_file
from cluegrid._cli.outcomes import Interim


class _Result(NamedTuple):
    """The puzzle that was made from one image. Its `str` names the image in messages.

    Attributes:
        file: The argument that named the image.
        puzzle: The puzzle.
        changes: A sentence that says what a repair changed, or "" if none was asked for.
        answer: The result of the check. It is an `Interim` if a review is still to come.
    """

    file: str
    puzzle: Puzzle[Cell]
    changes: str
    answer: Answer | Interim[Answer]

    def __str__(self) -> str:
        return self.file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="IMAGE", help="a photo, drawing or pixel art")
    _add_image_options(parser)
    parser.add_argument(
        "--title", type=plain_text, help="the puzzle's title (default: the name of the image)"
    )
    parser.add_argument("--author", type=plain_text, help="the name of the puzzle's author")
    parser.add_argument(
        "--repair",
        action="store_true",
        help="change a few cells, so that the puzzle has one solution and needs no guess; "
        "--level, --technique and --keep imply this",
    )
    repair.add_repair_options(parser)
    add_output(parser)
    add_shared(parser, "--jobs", "--seed")
    add_shared(
        parser,
        "--timeout",
        default=60,
        help="give up on repairing or checking a puzzle after this many seconds (default: 60)",
    )
    # `checked` reads these options of `cluegrid check`.
    parser.set_defaults(grade=False, json=False, threads=1)


def _add_image_options(parser: argparse.ArgumentParser) -> None:
    side = partial(positive_integer, most=formats.Limits().side)
    parser.add_argument("--width", type=side, metavar="N", help="the number of columns")
    parser.add_argument(
        "--height",
        type=side,
        metavar="N",
        help="the number of rows. With --width too, the image is centred on a board of that size",
    )
    parser.add_argument(
        "--colors",
        type=positive_integer,
        metavar="N",
        help="use at most N colours besides the background; 1 gives black and white",
    )
    parser.add_argument(
        "--crop",
        action=argparse.BooleanOptionalAction,
        help="cut off the empty margins (default: cut them off, except in pixel art and in a "
        "colour picture with no plain background)",
    )
    parser.add_argument(
        "--threshold",
        type=int,
        metavar="N",
        help="the grey that divides filled cells from empty ones, from 0 (black) to 255 (white)",
    )
    parser.add_argument(
        "--invert",
        action=argparse.BooleanOptionalAction,
        help="fill the light parts of the image, or with --no-invert the dark parts "
        "(default: the parts that are not the background)",
    )
    parser.add_argument("--outline", action="store_true", help="fill only the edges of the shapes")


def run(options: argparse.Namespace) -> int:
    # If the image extra is missing, say so once and not for each image.
    import_module("cluegrid.image")
    files = expand_wildcards(options.files)
    output = Output(options, sparing=files)
    output.check_format(count=len(files))

    batch = Batch(options)
    make_puzzle = partial(_make_puzzle, options=options)
    results = [result for _, result in batch.results("making a puzzle of", make_puzzle, files)]
    output.write([result.puzzle for result in results], is_whole=batch.is_whole)
    _report(results, batch, output)
    statuses = [Answer(result.answer.verdict).status for result in results]
    return batch.status(*statuses)


def _report(results: list[_Result], batch: Batch, output: Output) -> None:
    """Print each puzzle's verdict, and under it the picture or else a review, which is made now.

    After Ctrl-C no review begins, so an ambiguous puzzle gets only its verdict.
    """
    report_verdict = partial(_report_verdict, output)
    needs_review = any(isinstance(result.answer, Interim) for result in results)
    if needs_review and not batch.is_stopped:
        answers = batch.results("reviewing", attrgetter("answer"), results, report_verdict)
        for result, answer in answers:
            _report_answer(output, result, answer)
        return
    for result in results:
        if isinstance(result.answer, Interim):
            report_verdict(result, result.answer.verdict)
        else:
            _report_answer(output, result, result.answer)


def _report_verdict(output: Output, result: _Result, verdict: str) -> None:
    output.report(as_text(result.file, Answer(verdict)))


def _report_answer(output: Output, result: _Result, answer: Answer) -> None:
    lines = as_text(result.file, answer).splitlines()
    if isinstance(result.answer, Interim):
        del lines[0]  # `_report_verdict` has printed the heading
    if answer.status != SUCCESS:
        lines.append("Use --repair to give it exactly one solution.")
    elif result.changes:
        lines.append(result.changes)
    for line in lines:
        output.report(line)


def _make_puzzle(file: str, options: argparse.Namespace) -> _Result:
    picture = _read_picture(file, options)
    puzzle = Puzzle.from_picture(picture, metadata=_metadata(file, options))
    changes = ""
    if options.repair or options.keep or options.level or options.technique:
        puzzle, changes = repair.repair_puzzle(puzzle, options)
    return _Result(file, puzzle, changes, checked(options, puzzle))


def _read_picture(file: str, options: argparse.Namespace) -> Picture[Cell]:
    # This import is late because it needs an extra.
    from cluegrid import image

    read_image = partial(
        image.read,
        width=options.width,
        height=options.height,
        colors=options.colors,
        crop=options.crop,
        threshold=options.threshold,
        invert=options.invert,
        outline=options.outline,
    )
    return read_file(read_image, file)


def _metadata(file: str, options: argparse.Namespace) -> dict[str, str]:
    title = options.title
    if title is None:
        title = Path(file).stem
        if not is_plain_text(title):
            raise FormatError("the file's name has control codes, or is not UTF-8; pass --title")
    metadata = {}
    if title:
        metadata["title"] = title
    if options.author:
        metadata["author"] = options.author
    return metadata
