"""What the console programs share: starting, stopping, input and complaints."""

import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import IO, TypeVar

from cluegrid import BudgetExceededError, FormatError, PuzzleError

T = TypeVar("T")

_BAD_INPUT = 2
_UNDECIDED = 3
# What a shell reports for a program that the signal ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def run(program: Callable[[], int]) -> int:
    """Run a program and return its status. An error or a warning is one line, never a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", UserWarning)
            warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
            try:
                return program()
            finally:
                print(end="", flush=True)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (PuzzleError, ModuleNotFoundError) as error:
        complain(str(error))
        return _UNDECIDED if isinstance(error, BudgetExceededError) else _BAD_INPUT
    except OSError as error:
        if error.filename is None:
            # Python flushes once more on its way out, and would complain of the same failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        complain(f"{error.filename or 'error'}: {error.strerror or error}")
        return _BAD_INPUT


def read_file(read: Callable[[str | IO[bytes]], T], file: str) -> T:
    """Read a file that the user named, with `-` for standard input. Any failure is a bad file."""
    if file == "-" and sys.stdin is None:
        raise FormatError("standard input is closed", file=file)
    try:
        return read(sys.stdin.buffer if file == "-" else file)
    except OSError as error:
        raise FormatError(error.strerror or str(error), file=file) from None


def typed_lines(prompt: str) -> Iterator[str]:
    """Prompt for lines until the input ends, also when it is a pipe."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while True:
        print(prompt, end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            return
        yield line


def complain(message: str) -> None:
    if sys.stderr is not None:  # or else print would write to standard output
        print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """Escape what a terminal would obey or break a line at, in text that came from a file."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)
