"""What the console programs share: exit statuses, signals, typed input and error messages."""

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

# The exit statuses.
SUCCESS = 0
UNFAIR = 1
BAD_INPUT = 2
UNDECIDED = 3
# A shell reports these for a program that SIGINT, SIGPIPE or SIGTERM has ended.
INTERRUPTED = 130
PIPE_CLOSED = 141
TERMINATED = 143

_WORST_FIRST = (TERMINATED, INTERRUPTED, BAD_INPUT, UNFAIR, UNDECIDED, SUCCESS)

# The last paragraph of `--help`, in the commands that give verdicts.
STATUSES = """\
The exit status is 2 if an input or an option was bad; otherwise 1 if a puzzle had several solutions
or none; otherwise 3 if time ran out on a puzzle; and otherwise 0.
"""

# The `timeout` program sends its signal twice, and so do people. A signal that follows another
# within this time is ignored, so that it does not cut short the saving.
_REPEATED_SIGNAL_SECONDS = 2


class _Terminated(KeyboardInterrupt):
    """SIGTERM has arrived. The code that cleans up after Ctrl-C handles this too."""


def run(program: Callable[[], int]) -> int:
    """Run a program and return its exit status, also after Ctrl-C or a closed pipe.

    An error of the input, the system or a missing extra is printed as one line. Others propagate.
    """
    try:
        show_warnings()
        with _checked_stdout():
            return program()
    except KeyboardInterrupt as interrupt:
        return status_of(interrupt)
    except (PuzzleError, ModuleNotFoundError, MemoryError) as error:
        complain(cause_of(error))
        return status_of(error)
    except OSError as error:
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        complain(f"{error.filename or 'error'}: {error.strerror or error}")
        return BAD_INPUT


def _is_closed_pipe(error: OSError) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    # Windows reports EINVAL, and not EPIPE, for a pipe that its reader has closed.
    return sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None


def status_of(error: BaseException) -> int:
    """Return the exit status for an error: 143 for SIGTERM, and 130 for Ctrl-C.

    It is 3 for `BudgetExceededError`, and 2 for any other error.
    """
    if isinstance(error, _Terminated):
        return TERMINATED
    if isinstance(error, KeyboardInterrupt):
        return INTERRUPTED
    if isinstance(error, BudgetExceededError):
        return UNDECIDED
    return BAD_INPUT


def worst_status(*statuses: int) -> int:
    """Return the most serious of some exit statuses, or `SUCCESS` if there are none."""
    return min(statuses, key=_WORST_FIRST.index, default=SUCCESS)


def cause_of(error: BaseException) -> str:
    """Return an error's message. A `MemoryError` has none of its own."""
    return "out of memory" if isinstance(error, MemoryError) else str(error)


def show_warnings() -> None:
    """Print later warnings as one line each, but silence Pillow's, in the whole process."""
    warnings.simplefilter("default", UserWarning)
    # Pillow warns of large images and of damaged metadata, and neither changes the picture.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")


@contextmanager
def _checked_stdout() -> Iterator[None]:
    """Raise one `OSError` if any of the output of the block cannot be written."""
    stream = sys.stdout
    if not isinstance(stream, io.TextIOWrapper):
        yield
        return
    if isinstance(stream.buffer, io.FileIO):
        # Under PYTHONUNBUFFERED, Python silently drops the rest of a write that a full disk cuts
        # short. A buffered stream raises an error instead.
        raw = io.FileIO(stream.fileno(), "w", closefd=False)
        stream = io.TextIOWrapper(io.BufferedWriter(raw), stream.encoding, line_buffering=True)
    stream.reconfigure(errors="backslashreplace")
    try:
        with redirect_stdout(stream):
            yield
    finally:
        try:
            stream.flush()
        except OSError:
            # Python flushes once more as it exits, and would report the same failure again.
            with open(os.devnull, "wb") as devnull:  # noqa: PTH123
                os.dup2(devnull.fileno(), stream.fileno())
            raise


@contextmanager
def orderly_stops() -> Iterator[None]:
    """Let SIGTERM end the program as Ctrl-C does, with its workers stopped and its work saved."""
    last_stop_time = -math.inf

    def stop(signal_number: int, _frame: object) -> None:
        nonlocal last_stop_time
        if time.monotonic() - last_stop_time <= _REPEATED_SIGNAL_SECONDS:
            return
        last_stop_time = time.monotonic()
        if signal_number == signal.SIGTERM:
            raise _Terminated
        raise KeyboardInterrupt

    with ExitStack() as cleanup:
        # Only the main thread may handle signals.
        if threading.current_thread() is threading.main_thread():
            for signal_number in (signal.SIGINT, signal.SIGTERM):
                if signal.getsignal(signal_number) is not signal.SIG_IGN:
                    old_handler = signal.signal(signal_number, stop)
                    cleanup.callback(signal.signal, signal_number, old_handler)
        yield


@contextmanager
def signals_blocked() -> Iterator[None]:
    """Hold back Ctrl-C and SIGTERM until the block ends. On Windows, do nothing.

    A worker that starts meanwhile inherits the block, so no signal interrupts its imports.
    """
    if sys.platform == "win32":
        yield
        return
    old_mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, old_mask)


def typed_lines(prompt: str, has_unsaved_game: Callable[[], bool]) -> Iterator[str]:
    """Prompt for lines and yield them, until the input ends. A pipe gets the prompts too.

    If a person ends the input while `has_unsaved_game()` is true, ask first, and go on if they
    decline.
    """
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
    """Ask whether to give up an unsaved game, and return the answer.

    The end of the input counts as yes. A script is not asked, and gets True.
    """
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
        # The import gives `input` the arrow keys and a history. Windows has no readline, but its
        # console edits lines itself.
        with suppress(ImportError):
            import readline  # noqa: F401
        try:
            return input(prompt)
        except EOFError:
            return None
    print(prompt, end="", flush=True)
    line = sys.stdin.readline() if sys.stdin else ""
    return line or None


def complain(message: str) -> None:
    """Print a message as one line on standard error."""
    # With `file=None`, print would write to standard output.
    if sys.stderr is not None:
        print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """Escape control codes and line breaks, so that a terminal does not obey text from a file."""
    return "".join(char if char.isprintable() else _escaped(char) for char in text)


def _escaped(char: str) -> str:
    return ascii(char).strip("'")


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, as in "1 puzzle" or "2 puzzles"."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
