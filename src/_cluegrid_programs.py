"""The entry points of the console programs.

They stand outside the package, so that they run before it is imported. A Ctrl-C during that import
then ends the program quietly, without a traceback.
"""

import os
import signal
from importlib import import_module

_INTERRUPTED = 130  # the exit status after Ctrl-C


def beesweeper(argv: list[str] | None = None) -> int:
    return _run("cluegrid._cli.beesweeper", argv)


def cluegrid(argv: list[str] | None = None) -> int:
    return _run("cluegrid._cli.commands", argv)


def nonogram(argv: list[str] | None = None) -> int:
    return _run("cluegrid._cli.nonogram", argv)


def _run(module: str, argv: list[str] | None) -> int:
    usual_handler = signal.getsignal(signal.SIGINT)
    if usual_handler is signal.default_int_handler:
        # Nothing needs saving yet, and an import may swallow an exception or turn it into another.
        signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    program = import_module(module)
    signal.signal(signal.SIGINT, usual_handler)
    status: int = program.main(argv)
    return status
