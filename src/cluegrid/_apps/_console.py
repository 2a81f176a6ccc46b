"""What the console programs share: starting, stopping, input and complaints."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import IO, TypeVar

from cluegrid import FormatError

T = TypeVar("T")

# What a shell reports for a program that the signal ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_CANNOT_WRITE = 2


def run(program: Callable[[], int]) -> int:
    """Run a program and return its status. Ctrl-C or a closed pipe ends it quietly."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return program()
        finally:
            print(end="", flush=True)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python flushes once more on its way out, and would complain of the same failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        complain(f"error: {error.strerror or error}")
        return _CANNOT_WRITE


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
