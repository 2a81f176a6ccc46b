"""`cluegrid explain`: solve a nonogram or a minesweeper board step by step, as text or a page."""

import argparse
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, get_args

from cluegrid import (
    BudgetExceededError,
    FormatError,
    InvalidPuzzleError,
    Minefield,
    Status,
    formats,
    minesweeper,
    nonogram,
    render,
)
from cluegrid._cli import progress
from cluegrid._cli.arguments import add_shared, positive_integer
from cluegrid._cli.batch import Batch
from cluegrid._cli.boards import KINDS, board_kind, read_board
from cluegrid._cli.console import SUCCESS, UNFAIR, complain, counted, printable
from cluegrid._cli.files import Input, check_target, write_text
from cluegrid._cli.names import cell_namer, colors_by_number

S = TypeVar("S", nonogram.Step[Any], minesweeper.Step[Any])

_EPILOG = """\
FILE is a minesweeper board if --from or its extension (.mine, .mbf, .avf, .evf, .rmv, .mvf) says
so, or if it is a saved game of minesweeper. Any other file is a nonogram. The exit status is 2 if
the input or an option is bad; 1 if there is no solution, or a nonogram has several, or a minefield
needs a guess; 3 if time ran out; and otherwise 0.
"""
# The options that apply only to some inputs: the flag, and the kinds of board, with None for a
# nonogram.
_NARROW_OPTIONS: dict[str, tuple[str, list[str | None]]] = {
    "mines": ("--mines", ["position"]),
    "start": ("--start", ["layout", "minefield"]),
    "encoding": ("--encoding", ["position", None]),
    "size": ("--size", ["position", "layout", None]),
    "columns_first": ("--rows-first or --columns-first", [None]),
}


class _NoSolutionError(Exception):
    """The steps have shown that a nonogram has no solution, or that no mines fit a position."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EPILOG
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a nonogram as `check` takes it, a minesweeper position, layout, recording or saved "
        "game, or - for standard input",
    )
    add_shared(
        parser,
        "--from",
        choices=[*get_args(formats.Format), *KINDS],
        help="the format of a nonogram; or for minesweeper, a position as `odds` takes it, a "
        "layout or recording as `analyze` takes it, or a saved minefield",
    )
    add_shared(parser, "--encoding", "--rows-first", "--columns-first", "--size")
    parser.add_argument(
        "--mines",
        type=positive_integer,
        metavar="N",
        help="the number of mines on the whole board, if a position does not give it",
    )
    parser.add_argument(
        "--start",
        metavar="ROW,COLUMN",
        help="solve a layout, a recording or a saved minefield afresh from this cell, counted "
        "from 1 (default: from a recording's first reveal, or from where the save stands)",
    )
    parser.add_argument(
        "-o",
        "--output",
        default="-",
        metavar="OUT",
        help="write the steps to this web page, with a picture of each (default: print them)",
    )
    add_shared(parser, "--timeout")


def run(options: argparse.Namespace) -> int:
    page = None if options.output == "-" else options.output
    if page:
        check_target(page, sparing=[options.file])
        if Path(page).suffix.lower() not in ("", ".html", ".htm"):
            raise FormatError("the output is a web page, so its name must end in .html", file=page)
    kind = board_kind(options.file, options)
    _check_options(options, kind)
    if kind is None:
        return _explain_nonograms(options, page)
    with progress.showing(f"explaining {options.file}"):
        return _explain_board(options, kind, page)


def _check_options(options: argparse.Namespace, kind: str | None) -> None:
    """Raise `FormatError` for an option that does not apply to the input.

    `kind` is the kind of minesweeper board that the input is read as, or None for a nonogram.
    """
    for attribute, (flag, kinds) in _NARROW_OPTIONS.items():
        if getattr(options, attribute) is None or kind in kinds:
            continue
        reason = f"this is read as a {kind or 'nonogram'}, which takes no {flag}"
        if None not in kinds:
            reason += f"; if it is a {kinds[0]}, pass --from {kinds[0]}"
        raise FormatError(reason, file=options.file)


def _explain_nonograms(options: argparse.Namespace, page: str | None) -> int:
    batch = Batch(options)
    inputs = batch.read([options.file])
    has_content = options.file == "-" or os.path.lexists(options.file)
    if has_content and not inputs and getattr(options, "from") is None:
        complain("for a minesweeper board, pass --from position, layout or minefield")
    if page and len(inputs) > 1:
        raise FormatError(f"a page explains one puzzle, not {len(inputs)}", file=options.file)
    if page and not batch.is_whole:
        # The puzzle that the user meant may be the one that could not be read.
        return batch.status()
    explain = partial(_explain_nonogram, page=page, timeout=options.timeout)
    statuses = [status for _, status in batch.results("explaining", explain, inputs)]
    return batch.status(*statuses)


def _explain_nonogram(source: Input, page: str | None, timeout: float | None) -> int:
    sheet = nonogram.Worksheet.start(source.puzzle)
    if not page:
        print(f"{printable(str(source))}\n{sheet}\n")
    color_names = None if page else colors_by_number(source.puzzle.palette)
    found = nonogram.steps(source.puzzle, color_names=color_names, timeout=timeout)
    try:
        steps = _tell(found, page, partial(render.steps_html, source.puzzle))
    except _NoSolutionError as error:
        complain(f"{source}: {error}")
        return UNFAIR

    for step in steps:
        sheet = sheet.apply(step)
    if not page:
        print(f"\n{sheet}")
    unmarked = list(sheet.values()).count(None)
    if not unmarked:
        return SUCCESS
    print(f"The puzzle is ambiguous: its solutions differ in the {unmarked} cells that are left.")
    return UNFAIR


def _explain_board(options: argparse.Namespace, kind: str, page: str | None) -> int:
    board = read_board(options.file, kind, options)
    name = cell_namer(board.topology)
    if not page:
        print(f"{printable(options.file)}\n{board}\n")
    found = minesweeper.steps(board, name=name, timeout=options.timeout)
    try:
        steps = _tell(found, page, partial(render.steps_html, board, name=name))
    except _NoSolutionError as error:
        complain(f"{options.file}: {error}")
        return UNFAIR

    if not isinstance(board, Minefield):
        print(_findings(steps))
        return SUCCESS
    field = _after(board, steps)
    if not page:
        print(f"\n{field}")
    hidden = len(field.view) - field.view.mines - field.revealed
    if field.status is Status.WON or not hidden:
        return SUCCESS
    print(f"The board needs a guess: the numbers do not decide {counted(hidden, 'safe cell')}.")
    return UNFAIR


def _findings(steps: Sequence[minesweeper.Step[Any]]) -> str:
    """Return a sentence that counts the safe cells and the mines which the steps decide."""
    decided = [is_mine for step in steps for is_mine in step.forced.values()]
    if not decided:
        return "The numbers decide no cell."
    safe_cells = counted(decided.count(False), "safe cell")
    mines = counted(decided.count(True), "mine")
    return f"The numbers decide {safe_cells} and {mines}, and nothing more."


def _after(field: Minefield[Any], steps: Iterable[minesweeper.Step[Any]]) -> Minefield[Any]:
    """Return a game after its steps. Wrong flags are removed first, lest they stop a cascade."""
    mines = field.mine_cells()
    for cell, shown in field.view.items():
        is_wrong_flag = shown is minesweeper.Cover.FLAG and cell not in mines
        if is_wrong_flag and field.status is Status.PLAYING:
            field = field.unflag(cell)
    for step in steps:
        field = field.apply(step)
    return field


def _tell(found: Iterable[S], page: str | None, make_page: Callable[[Iterable[S]], str]) -> list[S]:
    """Print each step as it is found, or write all the steps to `page`. Return the steps.

    If time runs out, any steps so far are still written to `page`, with a warning, and the
    `BudgetExceededError` is raised again. If there is no solution, raise `_NoSolutionError`.
    """
    steps: list[S] = []
    out_of_time: BudgetExceededError | None = None

    def in_time() -> Iterator[S]:
        nonlocal out_of_time
        try:
            for step in found:
                steps.append(step)
                yield step
        except BudgetExceededError as error:
            out_of_time = error
        except InvalidPuzzleError as error:
            raise _NoSolutionError(error) from None

    if page:
        # The steps are lazy, so a board that cannot be drawn is refused before the work starts.
        html = make_page(in_time())
        if out_of_time is None:
            write_text(html, page)
        elif steps:
            write_text(html, page)
            complain(f"{page} is incomplete: time ran out after {counted(len(steps), 'step')}")
    else:
        for number, step in enumerate(in_time(), start=1):
            _print_step(number, step)
    if out_of_time is not None:
        raise out_of_time
    return steps


def _print_step(number: int, step: nonogram.Step[Any] | minesweeper.Step[Any]) -> None:
    tactic = step.tactic.replace("_", " ").capitalize()
    print(printable(f"{number}. {tactic}: {step.explanation}"))
    for link in step.chain:
        print(printable(f"    - {link.explanation}"))
