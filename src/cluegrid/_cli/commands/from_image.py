"""`cluegrid from-image`."""

import argparse
from functools import partial
from importlib import import_module
from pathlib import Path

from cluegrid import Puzzle, formats
from cluegrid._cli.arguments import Cell, add_output, add_shared, count, plain_text
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands import repair
from cluegrid._cli.commands.check import as_text, checked
from cluegrid._cli.files import Output, expanded, read_file

_CROP = "cut off the empty margins (default: yes, except those of pixel art)"
_INVERT = "make ink of the light parts, or of the dark (default: whichever is not the ground)"
_READING = ("width", "height", "colors", "crop", "threshold", "invert", "outline")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, side = parser.add_argument, partial(count, most=formats.Limits().side)
    add("files", nargs="+", metavar="IMAGE")
    add("--width", type=side, metavar="N", help="cells across")
    add("--height", type=side, metavar="N", help="cells down; with both, the image is centred")
    add("--colors", type=count, metavar="N", help="besides the background")
    add("--crop", action=argparse.BooleanOptionalAction, help=_CROP)
    add("--threshold", type=int, metavar="N", help="divide ink from paper at this grey, 0 to 255")
    add("--invert", action=argparse.BooleanOptionalAction, help=_INVERT)
    add("--outline", action="store_true", help="draw only the edges")
    add("--title", type=plain_text, help="by default, each image's name")
    add("--author", type=plain_text)
    add("--repair", action="store_true", help="change cells to make it fair")
    repair.add_options(parser)
    add_output(parser)
    add_shared(parser, "--format", "--jobs", "--seed", "--timeout", timeout=60)
    parser.set_defaults(grade=False, json=False, threads=1)  # for `checked`


def run(options: argparse.Namespace) -> int:
    import_module("cluegrid.image")  # a missing extra is said once, before any work
    files = expanded(options.files)
    output, batch = Output(options, sparing=files), Batch(options)
    output.expect(count=len(files))
    done = [made for _, made in batch.results(partial(_made, options), files)]
    output.write([puzzle for puzzle, _, _ in done], is_whole=batch.is_whole)
    for line in (line for _, report, _ in done for line in report.splitlines()):
        output.report(line)
    return batch.status(*(status for _, _, status in done))


def _made(options: argparse.Namespace, file: str) -> tuple[Puzzle[Cell], str, int]:
    from cluegrid import image  # late, as it needs an extra

    reading = {name: getattr(options, name) for name in _READING}
    picture = read_file(partial(image.read, **reading), file)
    title = plain_text(Path(file).stem) if options.title is None else options.title
    credits = {key: text for key, text in (("title", title), ("author", options.author)) if text}
    puzzle, note = Puzzle.from_picture(picture, metadata=credits), ""
    if options.repair or options.keep:
        puzzle, note = repair.mend(options, puzzle)
    answer = checked(options, puzzle)
    note = "Use --repair to make it fair." if answer.status else note
    return puzzle, f"{as_text(file, answer)}\n{note}", answer.status
