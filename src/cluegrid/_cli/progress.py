"""The status line, which says on a terminal what a program is doing once that has taken 2 s.

A *task* is a block of code with a few words that describe it. Tasks nest, and the line shows the
innermost. A thread redraws the line, so its clock runs while the program is deep in a search.

The line shares the screen with the program's output. So the standard streams are *guarded*: each
write erases the line first.

tqdm composes the line, but does not draw it. A tqdm bar leaves the cursor at its end, where the
terminal's echo of Ctrl-C would stay behind.
"""

import os
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from time import monotonic
from typing import IO, Any, TextIO, cast

import attrs

from cluegrid._cli.console import printable, signals_blocked

_DELAY_SECONDS = 2
_TICK_SECONDS = 0.1
# The program at the other end of a pipe may print what it reads, and gets this long to do so.
_PIPE_SECONDS = 0.05
_USUAL_COLUMNS = 80  # for a terminal that does not know its size

# The words come last, because a narrow terminal cuts off the end.
_FORMAT = "{elapsed} {desc}"
_COUNTING_FORMAT = "{elapsed} {n}/{total} [{bar:10}] {remaining} left, {desc}"


@attrs.define(eq=False)
class Task:
    """What the status line shows. A program may change the attributes as its work goes on.

    Attributes:
        activity: The words, such as "checking a.non". Without any, the line is hidden.
        total: The number of items to do. If there are several, a bar counts them.
        done: The number of items that are finished.
        start: The time at which the task began.
    """

    activity: str
    total: int = 1
    done: int = 0
    start: float = attrs.field(factory=monotonic)


@contextmanager
def status_line() -> Iterator[None]:
    """Show the tasks that run in the block, if standard error is a terminal."""
    with ExitStack() as cleanup:
        if sys.stderr is not None and sys.stderr.isatty():
            line = _Line(sys.stderr)
            cleanup.enter_context(redirect_stderr(cast(TextIO, _Guarded(sys.stderr, line))))
            if _may_reach_screen(sys.stdout):
                cleanup.enter_context(redirect_stdout(cast(TextIO, _Guarded(sys.stdout, line))))
            cleanup.enter_context(line.ticking())
        yield


@contextmanager
def showing(activity: str, total: int = 1) -> Iterator[Task]:
    """Run the block as a task, and yield the `Task`. It shows only within `status_line`."""
    task = Task(activity, total)
    if not isinstance(sys.stderr, _Guarded):
        yield task
        return
    line = sys.stderr.line
    line.add(task)
    try:
        yield task
    finally:
        line.remove(task)


@contextmanager
def hidden() -> Iterator[None]:
    """Hide the status line, for a block that waits for input or writes past the guarded streams."""
    with showing(""):
        yield


def _may_reach_screen(stream: TextIO | None) -> bool:
    """Return whether a stream is a terminal or a pipe."""
    if stream is None:
        return False
    try:
        return stream.isatty() or stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False


class _Line:
    """The status line on one terminal. Between its writes, the cursor rests at the line's start."""

    def __init__(self, terminal: TextIO) -> None:
        # This import is late because only a terminal needs it. It cannot wait for the first draw,
        # as a thread that competes with a search takes over a second to import it.
        from tqdm import tqdm, utils

        self._compose = tqdm.format_meter
        self._trim = utils.disp_trim
        self._terminal = terminal
        self._lock = threading.Lock()  # guards the screen and the attributes below
        self._tasks: list[Task] = []
        self._hidden_until = monotonic() + _DELAY_SECONDS
        self._is_drawn = False
        self._is_in_use = False  # whether the program's output has stopped in the middle of a line

    @contextmanager
    def ticking(self) -> Iterator[None]:
        """Keep the line up to date during the block, and then erase it."""
        has_ended = threading.Event()

        def tick() -> None:
            while not has_ended.wait(_TICK_SECONDS):
                with self._lock:
                    self._draw()

        thread = threading.Thread(target=tick, name="cluegrid-status", daemon=True)
        try:
            # The thread inherits the block, and so takes no signal that the main thread holds back.
            # Where no thread can start, the work goes on without a status line.
            with signals_blocked(), suppress(RuntimeError):
                thread.start()
            yield
        finally:
            has_ended.set()
            if thread.is_alive():
                thread.join()
            self._erase()

    def add(self, task: Task) -> None:
        with self._lock:
            self._tasks.append(task)
            if not task.activity:
                self._erase()

    def remove(self, task: Task) -> None:
        with self._lock:
            self._tasks.remove(task)

    def write_above(self, stream: IO[Any], content: str | bytes) -> int:
        """Write the program's output in the line's place, and return the length written."""
        with self._lock:
            self._erase()
            count = stream.write(content)
            stream.flush()
            if content:
                self._is_in_use = content[-1:] not in ("\n", b"\n")
            if stream.isatty():
                self._draw()
            else:
                self._hidden_until = max(self._hidden_until, monotonic() + _PIPE_SECONDS)
        return count

    def _draw(self) -> None:
        task = self._tasks[-1] if self._tasks else None
        if task is None or not task.activity:
            self._erase()
            # The next task may begin at any time before the next tick.
            self._hidden_until = monotonic() + _TICK_SECONDS + _DELAY_SECONDS
        elif monotonic() >= self._hidden_until and not self._is_in_use:
            self._is_drawn = True
            self._replace_with(self._text_of(task))

    def _erase(self) -> None:
        if self._is_drawn:
            self._replace_with("")
            self._is_drawn = False

    def _text_of(self, task: Task) -> str:
        # The escapes are made here, so that they count toward the line's width.
        encoding = self._terminal.encoding
        activity = printable(task.activity).encode(encoding, "backslashreplace").decode(encoding)
        return self._compose(
            task.done,
            task.total,
            elapsed=monotonic() - task.start,
            prefix=activity,
            ascii=" #",
            bar_format=_COUNTING_FORMAT if task.total > 1 else _FORMAT,
        )

    def _replace_with(self, text: str) -> None:
        with suppress(OSError):  # the terminal may have gone away
            descriptor = self._terminal.fileno()
            if _is_in_background(descriptor):
                return
            # Some terminals wrap as soon as their last column is used.
            width = (os.get_terminal_size(descriptor).columns or _USUAL_COLUMNS) - 1
            self._terminal.write(f"\r{' ' * width}\r{self._trim(text, width)}\r")
            self._terminal.flush()


def _is_in_background(terminal: int) -> bool:
    """Return whether a shell has given the terminal with this descriptor to another job."""
    if sys.platform != "win32":
        with suppress(OSError):  # no shell controls the terminal
            return os.tcgetpgrp(terminal) != os.getpgrp()
    return False


@attrs.frozen
class _Guarded:
    """A stream that erases the status line before each write."""

    _stream: Any
    line: _Line

    def write(self, content: str | bytes) -> int:
        return self.line.write_above(self._stream, content)

    @property
    def buffer(self) -> "_Guarded":
        return _Guarded(self._stream.buffer, self.line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
