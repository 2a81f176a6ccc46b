import gzip
import io
import sys
from functools import partial

import pytest

from cluegrid import FormatError, Puzzle, formats

TEXT = 'title "Café “Noir”"\nrows\n1\ncolumns\n1\n'


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        TEXT.encode() + b"\x1a",
        b"# \x1b[1m\n" + TEXT.encode("cp1252"),
        TEXT.encode("cp1252") + b"\x1a",
        b"\xef\xbb\xbf" + TEXT.encode("cp1252"),
        gzip.compress(TEXT.encode(), mtime=0),
    ],
)
def test_any_usual_encoding_is_read_from_a_path_or_an_open_file(content, tmp_path):
    path = tmp_path / "puzzle"
    path.write_bytes(content)
    for source in (path, str(path), io.BytesIO(content)):
        assert formats.read(source).metadata == {"title": "Café “Noir”"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"GIF89a\x01\0\x01\0\x80\0\0", "not text"),
        (TEXT.encode("utf-16")[:-1], "UTF-16"),
        (gzip.compress(TEXT.encode(), mtime=0)[:-9], "gzip data is damaged"),
    ],
)
def test_damage_is_named_with_the_file(content, cause, tmp_path):
    path = tmp_path / "puzzle.non"
    path.write_bytes(content)
    with pytest.raises(FormatError, match=cause) as caught:
        formats.read(path)
    assert caught.value.file == str(path)


def test_a_text_file_opened_in_the_wrong_encoding(tmp_path):
    path = tmp_path / "puzzle.non"
    path.write_text(TEXT, "cp1252")
    with path.open(encoding="utf-8") as file, pytest.raises(FormatError, match="binary mode"):
        formats.read(file)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_holds_after_unzipping_too(pack):
    file = io.BytesIO(pack(TEXT.encode() + b"\n" * 1000))
    with pytest.raises(FormatError, match="over the limit of 1,000 bytes"):
        formats.read(file, limits=formats.Limits(file_bytes=1000))


@pytest.mark.parametrize("pack", [bytes, partial(gzip.compress, compresslevel=0)])
def test_a_limit_beyond_the_memory_costs_none(pack, tmp_path):
    (path := tmp_path / "long.non").write_bytes(pack(b"#" * 200_000 + b"\n" + TEXT.encode()))
    puzzle = formats.read(path, limits=formats.Limits(file_bytes=sys.maxsize))
    assert puzzle.metadata["title"] == "Café “Noir”"


@pytest.mark.parametrize(("value", "count"), [(b"9,", 10_000_001), (b"{},", 2_000_000)])
def test_a_small_gzip_file_of_endless_json_is_refused_unparsed(value, count):
    file = io.BytesIO(gzip.compress(b'{"clues":[' + value * count, compresslevel=1))
    with pytest.raises(FormatError, match="in a small gzip file"):
        formats.load(file, Puzzle)


def test_a_flood_of_runs_in_a_save_is_refused_before_they_are_built():
    save = formats.dumps(Puzzle.from_clues(rows=[[1]], columns=[[1]]))
    with pytest.raises(FormatError, match="more runs than a line has cells"):
        formats.read(io.StringIO(save.replace("[1]", str([1] * 9), 1)))
