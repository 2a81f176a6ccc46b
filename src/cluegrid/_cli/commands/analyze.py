"""`cluegrid analyze`."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from cluegrid import Rectangle, Status, Torus, formats, minesweeper
from cluegrid._cli.arguments import add_shared, reading
from cluegrid._cli.commands.odds import place_of
from cluegrid._cli.files import read_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a replay, or - for standard input")
    add_shared(parser, "--size", "--timeout", "--json")


def run(options: argparse.Namespace) -> int:
    replay = read_file(partial(formats.read_replay, **reading(options)), options.file)
    analysis = minesweeper.analyze(replay, timeout=options.timeout)
    status = replay.final.status
    name_cell = place_of if isinstance(replay.start.topology, Rectangle | Torus) else str
    losing_move = None
    missed_step = None
    if status is Status.LOST and analysis.judgements:
        losing_move = analysis.judgements[-1]
        missed_step = minesweeper.hint(
            losing_move.view, flags=False, name=name_cell, timeout=options.timeout
        )

    if options.json:
        about = formats.to_data({"file": options.file, "status": status, "missed": missed_step})
        print(json.dumps(formats.to_data(analysis) | about))
        return 0
    for judgement in analysis.judgements:
        print(_judgement_line(judgement, name_cell))
    print(_summary_line(replay, analysis))
    if missed_step:
        print("You did not have to guess:")
        for step in (*missed_step.premises, missed_step):
            print(step.explanation)
    elif losing_move and losing_move.risk > losing_move.least_risk:
        print("You had to guess, but another cell was safer.")
    elif losing_move:
        print("You had to guess.")
    return 0


def _judgement_line(judgement: minesweeper.Judgement[Any], name_cell: Callable[[Any], str]) -> str:
    move = judgement.move
    kind = judgement.kind.replace("_", " ")
    line = f"{judgement.index + 1}. {move.action} {name_cell(move.cell)}: {kind}"
    if judgement.risk:
        line += f" (risk {float(judgement.risk):.1%}, least {float(judgement.least_risk):.1%})"
    return line


def _summary_line(replay: minesweeper.Replay[Any], analysis: minesweeper.Analysis[Any]) -> str:
    status = replay.final.status
    line = f"Moves: {len(replay.moves)}, {status.value}, efficiency {analysis.efficiency:.0%}"
    if analysis.three_bv_per_second is not None:
        line += f", {analysis.three_bv_per_second:.2f} 3BV/s"
    return f"{line}."
