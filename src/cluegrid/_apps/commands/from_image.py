"""`cluegrid from-image`."""

import argparse
from functools import partial
from pathlib import Path

from cluegrid import Puzzle, formats, nonogram
from cluegrid._apps import _options
from cluegrid._apps._console import complain
from cluegrid._apps._inputs import read_file
from cluegrid._apps._options import count, plain_text
from cluegrid._apps._outputs import Output, add_output
from cluegrid._apps.commands import _verdicts, repair

SUMMARY = "make a puzzle from an image, and say whether it is fair"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    side = partial(count, most=formats.Limits().side)
    parser.add_argument("image", metavar="IMAGE")
    parser.add_argument("--width", type=side, metavar="N", help="cells across")
    parser.add_argument("--colors", type=count, metavar="N", help="besides the background")
    parser.add_argument("--title", type=plain_text, help="by default, the image's name")
    parser.add_argument("--author", type=plain_text)
    parser.add_argument("--repair", action="store_true", help="mend it for line logic")
    _options.add_seed(parser)
    _options.add_timeout(parser, 60)
    add_output(parser)


def run(options: argparse.Namespace) -> int:
    from cluegrid import image  # late, as it needs an extra

    output = Output(options, sparing=[options.image])
    output.expect()
    picture = read_file(
        partial(image.read, width=options.width, colors=options.colors), options.image
    )
    title = plain_text(Path(options.image).stem) if options.title is None else options.title
    credits = {key: text for key, text in (("title", title), ("author", options.author)) if text}
    puzzle = Puzzle.from_picture(picture, metadata=credits)
    notes = []
    if options.repair:
        repaired = nonogram.repair(puzzle, seed=options.seed, timeout=options.timeout)
        puzzle, notes = repaired.puzzle, [repair.changes(puzzle, repaired)]
    if not any(picture.values()):
        complain("warning: the picture is blank; try a larger --width, or --colors")
    output.write([puzzle], is_whole=True)
    answer = _verdicts.check(puzzle, options.timeout)
    if answer.verdict != "unique":
        notes = ["Use --repair to make it fair."]
    for line in [*_verdicts.as_text(options.image, answer).splitlines(), *notes]:
        output.report(line)
    return answer.status
