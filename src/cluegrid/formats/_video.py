"""A script that turns a recording of the mouse, on standard input, into its moves as JSON.

ms-toollib does the reading. On a damaged file it may end the whole process, so it gets its own.
"""

import json
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

_HIDDEN, _FLAG = 10, 11  # in its boards


def _moves(video: Any) -> Iterator[tuple[float, str, int, int]]:
    """Yield the time, the action, the row and the column of each click that changed the board."""
    for event in video.events:
        if not (event.useful_level and event.event.is_mouse()):
            continue
        mouse = event.event.unwrap_mouse()
        row, column = mouse.y // video.pix_size, mouse.x // video.pix_size
        before, after = event.prior_game_board.game_board, event.next_game_board.game_board
        for y, (old, new) in enumerate(zip(before, after, strict=True)):
            for x, (was, now) in enumerate(zip(old, new, strict=True) if old != new else ()):
                if was == _FLAG and now <= _HIDDEN:  # also where an opening sweeps a flag away
                    yield event.time, "unflag", y, x
        was, now = before[row][column], after[row][column]
        if was == _HIDDEN:
            yield event.time, "flag" if now == _FLAG else "reveal", row, column
        elif was != _FLAG:
            yield event.time, "chord", row, column


if __name__ == "__main__":
    reader = getattr(import_module("ms_toollib"), f"{sys.argv[1].capitalize()}Video")
    read = reader(raw_data=sys.stdin.buffer.read())
    read.parse()
    read.analyse()
    layout = ["".join("*" if count < 0 else "." for count in row) for row in read.board]
    print(json.dumps([layout, list(_moves(read))]))
