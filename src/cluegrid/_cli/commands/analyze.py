"""`cluegrid analyze`: judge each move of a minesweeper game."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from cluegrid import Status, formats, minesweeper, render
from cluegrid._cli import progress
from cluegrid._cli.arguments import add_shared, reading_options
from cluegrid._cli.console import SUCCESS, counted
from cluegrid._cli.files import read_file
from cluegrid._cli.names import cell_namer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a recording (.avf, .evf, .rmv or .mvf), a saved replay, a file with a game ID of "
        "Simon Tatham's Mines, or - for standard input",
    )
    add_shared(parser, "--size")
    add_shared(parser, "--timeout", help="give up after this many seconds (default: no limit)")
    add_shared(parser, "--json", help="print the analysis as one line of JSON")


@progress.showing("judging the moves")
def run(options: argparse.Namespace) -> int:
    read_replay = partial(formats.read_replay, **reading_options(options))
    replay = read_file(read_replay, options.file)
    analysis = minesweeper.analyze(replay, timeout=options.timeout)
    status = replay.final.status
    name_cell = cell_namer(replay.start.topology)

    losing_move = None
    missed_step = None
    if status is Status.LOST and analysis.judgements:
        losing_move = analysis.judgements[-1]
        missed_step = minesweeper.hint(
            losing_move.view, flags=False, name=name_cell, timeout=options.timeout
        )

    if options.json:
        extras = {"file": options.file, "status": status, "missed": missed_step}
        print(json.dumps(formats.to_data(analysis) | formats.to_data(extras)))
        return SUCCESS
    for judgement in analysis.judgements:
        print(_judgement_line(judgement, name_cell))
    print(_summary_line(replay, analysis))
    print(_guesses_line(analysis))
    if losing_move and losing_move.kind is minesweeper.MoveKind.BLUNDER:
        print("Your last move was certain to open a mine.")
    if missed_step:
        print("You did not have to guess:")
        for step in (*missed_step.premises, missed_step):
            print(step.explanation)
    elif losing_move and losing_move.kind is minesweeper.MoveKind.BLUNDER:
        print("No cell was certainly safe, but another cell would have given you a chance.")
    elif losing_move and losing_move.risk > losing_move.least_risk:
        print("You had to guess, but another cell was safer.")
    elif losing_move:
        print("You had to guess.")
    return SUCCESS


def _judgement_line(judgement: minesweeper.Judgement[Any], name_cell: Callable[[Any], str]) -> str:
    move = judgement.move
    kind = judgement.kind.replace("_", " ")
    line = f"{judgement.index + 1}. {move.action} {name_cell(move.cell)}: {kind}"
    if judgement.risk:
        risk = float(judgement.risk)
        least_risk = float(judgement.least_risk)
        line += f" (risk {risk:.1%}; the safest cell had {least_risk:.1%})"
    return line


def _summary_line(replay: minesweeper.Replay[Any], analysis: minesweeper.Analysis[Any]) -> str:
    status = replay.final.status
    outcome = "unfinished" if status is Status.PLAYING else status.value
    moves = counted(len(replay.moves), "move")
    line = f"The game is {outcome} after {moves}. Efficiency: {analysis.efficiency:.0%}."
    if analysis.three_bv_per_second is not None:
        line += f" Speed: {analysis.three_bv_per_second:.2f} 3BV/s."
    return line


def _guesses_line(analysis: minesweeper.Analysis[Any]) -> str:
    kinds = [judgement.kind for judgement in analysis.judgements]
    forced = kinds.count(minesweeper.MoveKind.FORCED_GUESS)
    needless = kinds.count(minesweeper.MoveKind.NEEDLESS_GUESS)
    if not forced and not needless:
        return "Guesses: none."
    chance = render.percent(analysis.survival)
    return f"Guesses: {forced} forced, {needless} needless. Chance of surviving them: {chance}."
