"""`cluegrid check`."""

import argparse

from cluegrid._apps.commands import _verdicts

SUMMARY = "prove whether each puzzle has exactly one solution"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _verdicts.add_arguments(parser)
    parser.add_argument("--grade", action="store_true", help="say how hard each one is")


def run(options: argparse.Namespace) -> int:
    return _verdicts.ask(_verdicts.check, options)
