"""Recordings, built here byte by byte. A click is a button and a cell, such as "L20"."""

import gzip
import io
import os
import struct
import sys

import pytest

from cluegrid import FormatError, Minefield, Status, formats
from cluegrid.formats._recordings import child
from cluegrid.minesweeper import analyze

pytest.importorskip("ms_toollib")

LAYOUT = ["*.*", "...", "..."]  # "L20" opens all but the top row
MINES = [(0, 0), (0, 2)]
EVENTS = {"L": ["lc", "lr"], "R": ["rc", "rr"], "B": ["lc", "rc", "rr", "lr"], "M": ["mc", "mr"]}
CODES = {"lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}  # in EVF and RMV
AVF_CODES = {"lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}


def events_of(clicks):
    """Yield the second, the name, the x and the y of each event."""
    for second, (button, row, column) in enumerate(clicks.split()):
        for name in EVENTS[button]:
            yield second, name, 16 * int(column) + 8, 16 * int(row) + 8


def milliseconds_of(clicks):
    return 1000 * (len(clicks.split()) - 1)


def evf(clicks, status, *, marks=False, mode=0, program="x"):
    summary = 0x80 if status == "won" else 0
    settings = 0 if marks else 0x80
    content = struct.pack(">5BHBHH", 3, summary, settings, 3, 3, len(MINES), 16, mode, 1)
    content += milliseconds_of(clicks).to_bytes(3)
    content += "\0".join([program, "player", "", "", "1", "2", "XX", "id", ""]).encode()
    content += bytes([0b10100000, 0])
    for second, name, x, y in events_of(clicks):
        content += bytes([CODES[name]]) + (1000 * second).to_bytes(3) + struct.pack(">HH", x, y)
    return content + b"\xff"


def rmv(clicks, status, *, marks=False, mode=0):
    program = b"Example"
    player = b"\0\1\4anon"
    board = struct.pack(">IBBH", 0, 3, 3, len(MINES))
    for row, column in MINES:
        board += bytes([column, row])
    properties = bytes([marks, 0, mode, 3, 1, 0, 16])
    extensions = b"\0\1\x0aclone_name\x07Example"
    events = b""
    for second, name, x, y in events_of(clicks):
        events += bytes([CODES[name]]) + (1000 * second).to_bytes(3) + struct.pack(">BHH", 0, x, y)
    events += bytes([{"lost": 15, "won": 16, "playing": 17}[status]])
    events += milliseconds_of(clicks).to_bytes(3)
    sections = [program, player, board, b"", properties, extensions, events, b""]
    body = b"".join(sections)
    sizes = struct.pack(">I6HIH", 30 + len(body), *map(len, sections))
    return b"*rmv\0\2\0\1" + sizes + body


def avf(clicks, status, *, marks=False):
    """An AVF file does not say how its game ended."""
    seconds = milliseconds_of(clicks) // 1000
    info = f"[3|W3H3M2|1.2.2024.10:00:00:1000|1.10:00:03:1000|B2T{seconds + 1}.00]".encode()
    content = bytes([0x34, 1, 2, 3, 4, 6, 2, 2, 0, len(MINES)])
    for row, column in MINES:
        content += bytes([row + 1, column + 1])
    content += b"\5" * 14 + bytes([17 if marks else 127, len(info) - 2]) + info + b"\4\4\4"
    for second, name, x, y in events_of(clicks):
        content += bytes([AVF_CODES[name], 0, second + 1, x, 0, 0, 0, y])
    return content + bytes(8) + b"cs=" + b"0" * 17 + b"\rRealTime: 1.00\rSkin: 1.0\ranon\rExample"


def read(build, *arguments, **options):
    return formats.read_replay(io.BytesIO(build(*arguments, **options)), format=build.__name__)


def moves_of(replay):
    return ", ".join(f"{move.action} {move.cell[0]}{move.cell[1]}" for move in replay.moves)


@pytest.mark.parametrize("build", [evf, rmv, avf])
@pytest.mark.parametrize(
    ("clicks", "marks", "status", "moves"),
    [
        ("L20 R01 R01 R01 L01", True, "won", "flag 01, unflag 01, reveal 01"),
        ("L20 R01 R01 L01", True, "won", "flag 01, unflag 01, reveal 01"),
        ("L20 R00 R00 R00 R00 L00 L01", True, "won", "flag 00, unflag 00, flag 00, reveal 01"),
        ("L20 R01 R01 R00 B10", True, "won", "flag 01, unflag 01, flag 00, chord 10"),
        ("L20 R00 R00 R00 L01", True, "won", "flag 00, unflag 00, reveal 01"),
        ("L20 R00 R00 R00 L00", True, "lost", "flag 00, unflag 00, reveal 00"),
        ("L20 R00 R00 R00", True, "playing", "flag 00, unflag 00"),
        ("L20 R00 R00 R00 L01", False, "won", "flag 00, unflag 00, flag 00, reveal 01"),
        ("L20 R00 R00 R00 L00", False, "playing", "flag 00, unflag 00, flag 00"),
        ("L20 L20 R11 B11 L33 R00 M10", False, "won", "flag 00, chord 10"),
        ("L20 R01 B10", False, "lost", "flag 01, chord 10"),
    ],
)
def test_clicks_become_moves_with_or_without_question_marks(build, clicks, marks, status, moves):
    replay = read(build, clicks, status, marks=marks)
    assert replay.start == Minefield.from_rows(LAYOUT)
    assert replay.final.status.value == status
    assert moves_of(replay) == f"reveal 20, {moves}"


def test_a_wrong_flag_stops_an_opening_and_the_clock_starts_at_the_first_reveal():
    replay = read(evf, "R22 L20 R00", "playing")
    assert str(replay.final).split() == ["F..", "121", "00F"]
    assert replay.times == (0, 0, 1)


def test_metasweeper_has_no_question_marks_whatever_its_header_says():
    replay = read(evf, "L20 R00 R00 R00 L01", "won", marks=True, program="元3.2")
    assert moves_of(replay) == "reveal 20, flag 00, unflag 00, flag 00, reveal 01"


def test_a_doubtful_setting_is_settled_by_the_ending_or_refused():
    assert read(evf, "L20 R00 R00 R00 B10", "won", marks=True).final.status is Status.WON
    with pytest.raises(FormatError, match="depends on whether question marks were on"):
        read(evf, "L20 R00 R00 R00 R00 L00", "lost", marks=True)


@pytest.mark.parametrize(
    ("build", "clicks", "status"),
    [
        (evf, "L20", "won"),
        (evf, "L20 L00", "won"),
        (evf, "L20 L01", "lost"),
        (evf, "L20 R01 R01 R01 L01", "won"),
        (rmv, "L20", "won"),
        (rmv, "L20", "lost"),
        (rmv, "L20 L00", "playing"),
        (rmv, "L20 L01", "lost"),
        *((build, "L20 L00 L01", "lost") for build in (evf, rmv, avf)),
    ],
)
def test_a_replay_that_ends_otherwise_than_its_recording_is_refused(build, clicks, status):
    with pytest.raises(FormatError, match=r"mode .* question marks"):
        read(build, clicks, status)


@pytest.mark.parametrize("build", [evf, rmv])
def test_a_mode_that_moves_mines_is_read_only_if_the_clicks_finish_the_game(build):
    assert read(build, "L20 L01", "won", mode=10).final.status is Status.WON
    assert read(build, "L20 L00", "lost", mode=6).final.status is Status.LOST
    with pytest.raises(FormatError, match=r"mode \(number 6\) moves mines"):
        read(build, "L20", "lost", mode=6)
    with pytest.raises(FormatError, match=r"mode \(number 11\) has rules"):
        read(build, "L20 L01", "won", mode=11)


@pytest.mark.parametrize(
    "clicks",
    [
        "L20 R01 R01 R00 R00 R00 B10",
        "L20 L20 R02 R00 L01",
        "L20 L00",
        "L20 R01 B10",
        "R00 L10 L20",
    ],
)
def test_efficiency_is_the_thrp_of_ms_toollib(clicks):
    video = pytest.importorskip("ms_toollib").EvfVideo(raw_data=evf(clicks, "lost"))
    video.parse()
    video.analyse()
    video.current_time = 100
    replay = read(evf, clicks, "won" if video.is_completed else "lost")
    assert analyze(replay).efficiency == video.thrp


def test_a_recording_may_be_gzipped_and_keeps_to_the_limits(tmp_path):
    path = tmp_path / "game.evf.gz"
    path.write_bytes(gzip.compress(evf("L20 L01", "won")))
    assert formats.read_replay(path).final.status is Status.WON
    with pytest.raises(FormatError, match="over the limit of 2 cells a side"):
        formats.read_replay(path, limits=formats.Limits(side=2))


@pytest.mark.parametrize("build", [evf, rmv, avf])
def test_a_recording_that_is_cut_off_is_damaged(build):
    with pytest.raises(FormatError, match="damaged"):
        formats.read_replay(io.BytesIO(build("L20", "playing")[:40]), format=build.__name__)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("raise ImportError('no such library')", "could not import ms-toollib: no such library"),
        ("raise MemoryError", "failed with exit status 1: MemoryError"),
        ("raise SystemExit(0)", "failed with exit status 0"),
        pytest.param(
            "import os; os.kill(os.getpid(), 9)",
            "killed by signal 9",
            marks=pytest.mark.skipif(os.name == "nt", reason="Windows has no such signal"),
        ),
    ],
)
def test_a_child_that_fails_does_not_blame_the_file(code, cause, tmp_path, monkeypatch):
    (tmp_path / "ms_toollib.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(ChildProcessError, match=cause):
        read(evf, "L20", "playing")


@pytest.mark.parametrize("executable", ["no-such-python", "", None])
def test_a_child_that_cannot_start_does_not_blame_the_file(executable, monkeypatch):
    monkeypatch.setattr(sys, "executable", executable)
    with pytest.raises(ChildProcessError, match="could not start"):
        read(evf, "L20", "playing")


def test_a_child_that_times_out_does_not_blame_the_file(monkeypatch):
    monkeypatch.setattr(child, "_TIMEOUT_SECONDS", 0)
    with pytest.raises(TimeoutError, match="timed out"):
        read(evf, "L20", "playing")
