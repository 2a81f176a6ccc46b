"""What a recording says and ms-toollib does not pass on: its question marks, and how it ended.

ms-toollib has already accepted the bytes that these functions are given.
"""

import re
from typing import NamedTuple

from cluegrid._core.status import Status
from cluegrid.formats._recordings.child import Recording

_AVF_GAME_INFO = re.compile(rb"(.).\[[0-9]\|", re.DOTALL)  # the setting, a length, and "[level|"
_AVF_MARKS_ON = b"\x11"
_AVF_MARKS_OFF = b"\x7f"

_EVF_FIRST_VERSION_WITH_SETTINGS = 3
_EVF_MARKS_OFF = 0x80
_METASWEEPER = ("元", "Metasweeper")  # how its name begins, in Chinese or in English

_MVF_MARKS_OFFSET = 0x60  # in version 0.97

_RMV_ENDINGS = {15: Status.LOST, 16: Status.WON, 17: Status.PLAYING}
_RMV_TIMESTAMP_EVENT = 0
_RMV_MOUSE_EVENTS = range(1, 8)


class Header(NamedTuple):
    """The facts that decide which moves a recording holds."""

    question_marks: tuple[bool, ...]  # whether they were on; in doubt both, the likelier first
    endings: set[Status]  # each status that the game may have had when the recording stopped


def read_header(content: bytes, format: str, recording: Recording) -> Header:
    if format == "avf":
        return Header(_avf_question_marks(content), set(Status))
    if format == "rmv":
        return _rmv_header(content, recording)
    if format == "evf":
        return Header(_evf_question_marks(content, recording), _endings(recording))
    return Header(_mvf_question_marks(content, recording), _endings(recording))


def _endings(recording: Recording) -> set[Status]:
    return {Status.WON} if recording.is_won else {Status.LOST, Status.PLAYING}


def _avf_question_marks(content: bytes) -> tuple[bool, ...]:
    game_info = _AVF_GAME_INFO.search(content)
    setting = game_info[1] if game_info else None
    if setting == _AVF_MARKS_OFF:
        return (False,)
    if setting == _AVF_MARKS_ON:
        return (True, False)
    return (False, True)


def _evf_question_marks(content: bytes, recording: Recording) -> tuple[bool, ...]:
    # ms-toollib's own writer leaves the "off" bit clear in a game without question marks. So a
    # clear bit is not certain, and says nothing in Metasweeper, which is built on ms-toollib.
    if recording.program.startswith(_METASWEEPER):
        return (False, True)
    version = content[0]
    if version < _EVF_FIRST_VERSION_WITH_SETTINGS:
        return (False, True)
    settings = content[2]
    if settings & _EVF_MARKS_OFF:
        return (False,)
    return (True, False)


def _mvf_question_marks(content: bytes, recording: Recording) -> tuple[bool, ...]:
    if recording.program.startswith("0.97") and content[_MVF_MARKS_OFFSET]:
        return (True, False)
    return (False, True)


def _rmv_header(content: bytes, recording: Recording) -> Header:
    """Return whether question marks were on in an RMV recording, and how its game ended.

    The file begins with the sizes of its sections, two bytes each.
    """
    version = _number(content, 4)
    if version == 1:
        # The result, the program, the player, the board and the flags that were set beforehand.
        properties_start = 28 + sum(_number(content, offset) for offset in (10, 12, 14, 16, 18))
        events_start = properties_start + _number(content, 20)
    else:
        # Version 2 has no result, and has a second section of properties.
        properties_start = 30 + sum(_number(content, offset) for offset in (12, 14, 16, 18))
        events_start = properties_start + _number(content, 20) + _number(content, 22)
    has_question_marks = _number(content, properties_start, size=1) != 0
    ending = _rmv_ending(content, events_start)
    return Header((has_question_marks,), {ending} if ending else _endings(recording))


def _rmv_ending(content: bytes, events_start: int) -> Status | None:
    offset = events_start
    while offset < len(content):
        code = content[offset]
        if code in _RMV_ENDINGS:
            return _RMV_ENDINGS[code]
        if code in _RMV_MOUSE_EVENTS:
            offset += 9
        elif code == _RMV_TIMESTAMP_EVENT:
            offset += 5
        else:
            offset += 3
    return None


def _number(content: bytes, offset: int, size: int = 2) -> int:
    return int.from_bytes(content[offset : offset + size])
