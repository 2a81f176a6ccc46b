"""The entry points of the console programs.

They stand outside the package, because importing it takes long enough for a Ctrl-C to fall into,
and nothing inside it could keep that from printing a traceback.
"""

import os
import signal
from importlib import import_module

_INTERRUPTED = 130


def beesweeper(argv: list[str] | None = None) -> int:
    return _run("cluegrid._cli.beesweeper", argv)


def cluegrid(argv: list[str] | None = None) -> int:
    return _run("cluegrid._cli.commands", argv)


def nonogram(argv: list[str] | None = None) -> int:
    return _run("cluegrid._cli.nonogram", argv)


def _run(module: str, argv: list[str] | None) -> int:
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        # Nothing needs saving yet, and an import may swallow an exception or turn it into another.
        signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    program = import_module(module)
    signal.signal(signal.SIGINT, usual)
    status: int = program.main(argv)
    return status
