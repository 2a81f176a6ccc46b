"""A script that parses a recording on standard input, and prints one line of JSON.

Its argument is the format. It imports nothing of cluegrid, so that it starts quickly.
"""

import json
import sys
from importlib import import_module
from typing import Any


def _button_events(video: Any) -> list[tuple[float, str, int, int]]:
    """Return the time, name, row and column of each button event in an ms-toollib recording."""
    events = []
    for record in video.events:
        if not record.event.is_mouse():
            continue
        mouse = record.event.unwrap_mouse()
        if mouse.mouse != "mv":
            row = mouse.y // video.pix_size
            column = mouse.x // video.pix_size
            events.append((record.time, mouse.mouse, row, column))
    return events


def _report(format: str, content: bytes) -> dict[str, Any]:
    try:
        toollib = import_module("ms_toollib")
    except ImportError as error:
        return {"import_error": str(error)}
    video = getattr(toollib, f"{format.capitalize()}Video")(raw_data=content)
    try:
        video.parse()
    except ValueError:
        return {"is_damaged": True}
    # A version that ms-toollib does not know may give an empty board and no error.
    if not video.board or not video.board[0] or not video.pix_size:
        return {"is_damaged": True}
    return {
        "layout": ["".join("*" if count < 0 else "." for count in row) for row in video.board],
        "events": _button_events(video),
        "seconds": video.rtime,
        # This is the file's own word only as long as `video.analyse` has not been called.
        "is_won": video.is_completed,
        "mode": video.mode,
        "program": video.software,
    }


if __name__ == "__main__":
    print(json.dumps(_report(sys.argv[1], sys.stdin.buffer.read())))
