"""`cluegrid analyze`."""

import argparse
import json
from functools import partial

from cluegrid import Rectangle, Status, Torus, formats, minesweeper
from cluegrid._cli.arguments import add_shared
from cluegrid._cli.commands.odds import place_of
from cluegrid._cli.files import read_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a replay, or - for standard input")
    add_shared(parser, "--timeout", "--json")


def run(options: argparse.Namespace) -> int:
    replay = read_file(partial(formats.read_replay, limits=options.limits), options.file)
    found, status = minesweeper.analyze(replay, timeout=options.timeout), replay.final.status
    last = found.judgements[-1] if status is Status.LOST and found.judgements else None
    name = place_of if isinstance(replay.start.topology, Rectangle | Torus) else str
    hint = partial(minesweeper.hint, flags=False, name=name, timeout=options.timeout)
    missed = last and hint(last.view)
    if options.json:
        about = formats.to_data({"file": options.file, "status": status, "missed": missed})
        print(json.dumps(formats.to_data(found) | about))
        return 0
    for each in found.judgements:
        move = f"{each.index + 1}. {each.move.action} {name(each.move.cell)}"
        risks = f" (risk {float(each.risk):.1%}, least {float(each.least_risk):.1%})"
        print(f"{move}: {each.kind.replace('_', ' ')}{risks if each.risk else ''}")
    speed = "" if found.three_bv_per_second is None else f", {found.three_bv_per_second:.2f} 3BV/s"
    print(f"Moves: {len(replay.moves)}, {status.value}, efficiency {found.efficiency:.0%}{speed}.")
    if missed:
        print("You did not have to guess:")
        print(*(step.explanation for step in (*missed.premises, missed)), sep="\n")
    elif last:
        safer = ", but another cell was safer" if last.risk > last.least_risk else ""
        print(f"You had to guess{safer}.")
    return 0
