"""How every console program starts and stops."""

import io
import os
import sys
from collections.abc import Callable, Iterator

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
