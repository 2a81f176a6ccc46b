import gzip
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import FormatError, Minefield, Status, formats
from cluegrid.minesweeper import Move, Replay, statistics

LAYOUT = ["......*.", "........", ".....*..", "...*...*", "*.......", "..*..*.."]
START = Minefield.from_rows(LAYOUT)
OPENED = Replay(START, [Move("reveal", (0, 0))])
MBF = bytes([3, 2, 0, 2, 2, 0, 0, 1])


def read(content, **options):
    return formats.read_replay(io.BytesIO(content), **options)


def test_the_reference_boards_read_as_recorded(reference_data):
    lines = (reference_data / "boards" / "expected.jsonl").read_text("utf-8").splitlines()
    assert len(lines) >= 6
    for record in map(json.loads, lines):
        replay = formats.read_replay(reference_data / "boards" / record["file"])
        assert replay.start == Minefield.from_rows(record["layout"])
        assert str(replay.final).split() == record.get("view", ["." * 8] * 6)
        if "three_bv" in record:
            assert statistics(replay.final).three_bv == record["three_bv"]
            assert (replay.times[0], len(replay.times)) == (0, len(replay.moves))


@pytest.mark.parametrize(
    "text",
    [
        "8x6:0,0,mcb9c80235211",
        "8x6n7:0,0,u020004118024\r\n",
        "\ufeffhttps://example.org/js/mines.html#8x6:0%2C0%2Cmcb9c80235211",
    ],
)
def test_a_mines_id_gives_its_board_and_its_first_click(text):
    assert read(text.encode()) == OPENED


@pytest.mark.parametrize("text", ["..*\n*..\n", "12*\r\n*21", "\n. . *\n* . .\n\n", "  *\n*  \n"])
def test_a_layout_or_an_mbf_is_a_replay_with_no_moves(text):
    assert read(text.encode()) == read(MBF) == Replay(Minefield.from_rows(["..*", "*.."]), [])


def test_the_reference_recordings_end_as_recorded_or_are_refused(reference_data):
    folder = reference_data / "recordings"
    for line in (folder / "expected.jsonl").read_text("utf-8").splitlines():
        record = json.loads(line)
        if "status" in record:
            replay = formats.read_replay(folder / record["file"])
            assert replay.final.status.value == record["status"]
        else:
            with pytest.raises(FormatError, match=record["or_error"]):
                formats.read_replay(folder / record["file"])


@pytest.mark.parametrize("format", [None, "mbf"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("total", [1, 0x0800])  # the second makes a whole gzip signature
def test_an_mbf_of_31x139_begins_as_gzip_does_and_is_read(total, pack, format):
    mines = [divmod(index, 31) for index in range(total)]
    content = bytes([31, 139]) + total.to_bytes(2)
    for row, column in mines:
        content += bytes([column, row])
    assert read(pack(content), format=format).start.mine_cells() == set(mines)


def test_a_gzip_file_with_the_length_of_an_mbf_is_unzipped():
    layout = b"..*\n*..\n"
    spare_bytes = 4 + 2 * 0x0800 - len(gzip.compress(layout))
    assert read(gzip.compress(layout) + bytes(spare_bytes)) == read(MBF)


def test_a_saved_replay_is_read_too():
    assert read(formats.dumps(OPENED).encode()) == OPENED


@pytest.mark.parametrize(
    ("content", "format", "cause"),
    [
        (MBF[:-1], "mbf", "length does not match"),
        (bytes([31, 139, 0, 2, 0, 0]), "mbf", "length does not match"),
        (gzip.compress(MBF, mtime=0)[:-1], "mbf", "gzip data is damaged"),
        (MBF[:-1] + b"\x09", None, "off the board"),
        (b"8x6:0,0,mcb9c8023521", None, "cut off: it needs 12 hex digits"),
        (b"8x6:9,0,u020004118024", None, "not a cell of the board"),
        (b"8x6:6,0,u020004118024", None, "first click is on a mine"),
        (b"9x9n10#123456", None, "random seed"),
        (b"9000x9:u0", None, "over the limit"),
        (b"..*\n*.\n", None, "row 2 has 2 cells"),
        (b".3*\n", None, "column 2 holds '3'"),
        (b"", None, "empty"),
        (MBF, "rawvf", "no format of replays"),
        *((b"\x01" * 300, name, "damaged") for name in ("avf", "evf", "rmv", "mvf")),
    ],
)
def test_damage_is_named_and_leaves_no_file(content, format, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FormatError, match=cause):
        read(content, format=format)
    assert list(tmp_path.iterdir()) == []


@given(
    st.binary(max_size=12)
    | st.from_regex(r"[1-3]x[1-3]:([0-3],[0-3],)?[mu]?[0-9a-f]{0,3}", fullmatch=True).map(
        str.encode
    )
)
def test_anything_else_is_a_game_or_a_format_error(content):
    with suppress(FormatError):
        assert read(content).final.status is not Status.LOST
