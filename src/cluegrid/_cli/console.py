"""What the console programs share: starting, stopping, typed input and complaints."""

import errno
import io
import math
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress

from cluegrid import BudgetExceededError, PuzzleError

UNFAIR, BAD_INPUT, UNDECIDED = 1, 2, 3
# What a shell reports for a program that the signal ended.
INTERRUPTED, PIPE_CLOSED, TERMINATED = 130, 141, 143
GRAVEST_FIRST = (TERMINATED, INTERRUPTED, BAD_INPUT, UNFAIR, UNDECIDED, 0)
STATUSES = """\
exit status: 2 if any input was bad; else 1 if any puzzle was ambiguous or unsolvable; else 3 if
any was undecided; else 0.
"""

# `timeout` sends its signal twice, and so do people. The second must not cut short the saving.
_ECHO_SECONDS = 2


class _Terminated(KeyboardInterrupt):
    """SIGTERM arrived."""


def run(program: Callable[[], int]) -> int:
    """Run a program and return its status. An error or a warning is one line, never a traceback."""
    try:
        show_warnings()
        with _checked_stdout():
            return program()
    except KeyboardInterrupt as stop:
        return status_of(stop)
    except (PuzzleError, ModuleNotFoundError, MemoryError) as error:
        complain(cause_of(error))
        return status_of(error)
    except OSError as error:
        # Windows has no EPIPE for a pipe that the reader has closed.
        is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL
        if isinstance(error, BrokenPipeError) or (is_windows_pipe and error.filename is None):
            return PIPE_CLOSED
        complain(f"{error.filename or 'error'}: {error.strerror or error}")
        return BAD_INPUT


def status_of(error: BaseException) -> int:
    if isinstance(error, KeyboardInterrupt):
        return TERMINATED if isinstance(error, _Terminated) else INTERRUPTED
    return UNDECIDED if isinstance(error, BudgetExceededError) else BAD_INPUT


def cause_of(error: BaseException) -> str:
    return "out of memory" if isinstance(error, MemoryError) else str(error)


def show_warnings() -> None:
    """Print each warning as one line, from now on. Only a program may do so, in its own process."""
    warnings.simplefilter("default", UserWarning)
    # Pillow warns of large images and of damaged metadata, and neither changes the picture.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")


@contextmanager
def _checked_stdout() -> Iterator[None]:
    """Make sure that output which does not arrive whole raises an `OSError`, once."""
    stream = sys.stdout
    if not isinstance(stream, io.TextIOWrapper):
        yield
        return
    if isinstance(stream.buffer, io.FileIO):
        # Under PYTHONUNBUFFERED, the rest of a write that a full disk cuts short is just dropped.
        own = io.FileIO(stream.fileno(), "w", closefd=False)
        stream = io.TextIOWrapper(io.BufferedWriter(own), stream.encoding, line_buffering=True)
    stream.reconfigure(errors="backslashreplace")
    try:
        with redirect_stdout(stream):
            yield
    finally:
        try:
            stream.flush()
        except OSError:
            # Python flushes once more on its way out, and would complain of the same failure.
            with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), stream.fileno())
            raise


@contextmanager
def orderly_stops() -> Iterator[None]:
    """Let `kill` end the program as Ctrl-C does, with its workers stopped and its work saved."""
    heeded = -math.inf

    def stop(number: int, _: object) -> None:
        nonlocal heeded
        if time.monotonic() - heeded > _ECHO_SECONDS:
            heeded = time.monotonic()
            raise _Terminated if number == signal.SIGTERM else KeyboardInterrupt

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():  # which alone gets signals
            for number in (signal.SIGINT, signal.SIGTERM):
                if signal.getsignal(number) is not signal.SIG_IGN:
                    stack.callback(signal.signal, number, signal.signal(number, stop))
        yield


def typed_lines(prompt: str, has_unsaved_game: Callable[[], bool]) -> Iterator[str]:
    """Prompt for lines until the input ends, also when it is a pipe."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while True:
        line = _typed_line(prompt)
        if line is not None:
            yield line
        elif _is_person_typing() and has_unsaved_game():
            print()  # Ctrl-D leaves the cursor behind the prompt
            if may_drop_game():
                return
        else:
            return


def may_drop_game() -> bool:
    """Ask whether to give up an unsaved game. A script is not asked, as it would not expect it."""
    if not _is_person_typing():
        return True
    answer = _typed_line("This game is not saved. Give it up? [y/N] ")
    if answer is None:  # a second Ctrl-D, or a terminal that has gone away
        print()
        return True
    return answer.strip().lower() in ("y", "yes")


def _is_person_typing() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _typed_line(prompt: str) -> str | None:
    """Prompt for one line. Return None at the end of the input."""
    if _is_person_typing() and sys.stdout and sys.stdout.isatty():
        with suppress(ImportError):  # Windows has none, and its console edits lines itself
            import readline  # noqa: F401 - it gives `input` the arrow keys and a history
        try:
            return input(prompt)
        except EOFError:
            return None
    print(prompt, end="", flush=True)
    line = sys.stdin.readline() if sys.stdin else ""
    return line or None


def complain(message: str) -> None:
    if sys.stderr is not None:  # or else print would write to standard output
        print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """Escape what a terminal would obey or break a line at, in text that came from a file."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)
