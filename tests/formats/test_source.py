import codecs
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


def titled(title):
    """Return a puzzle of the usual size, in which the title is a small part of the text."""
    return f'title "{title}"\nrows\n' + "1\n" * 20 + "columns\n" + "1\n" * 20


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Кошка", "cp1251"),
        ("Зимний лес", "koi8-r"),
        ("Žluťoučký kůň", "cp1250"),
        ("さくらの花", "cp932"),
        ("Größe", "latin-1"),
        ("Père Noël", "latin-1"),
        ("Château", "cp1252"),
        ("Señor", "cp1252"),
        ("小猫", "utf-8"),
        ("Кошка", "utf-16-le"),
        ("Größe", "utf-16-be"),
    ],
)
def test_a_short_title_is_read_in_its_own_encoding(title, encoding):
    assert formats.read(io.BytesIO(titled(title).encode(encoding))).metadata == {"title": title}


@pytest.mark.parametrize(
    "content",
    [
        titled("Кошка").encode("cp1251"),
        titled("Café").encode("cp1252"),
        titled("Café").encode("utf-16-le"),
        codecs.BOM_UTF8 + titled("Café").encode("cp1252"),
        gzip.compress(titled("Café").encode("cp1252"), mtime=0),
    ],
    ids=["russian", "western", "no mark", "false mark", "zipped"],
)
def test_a_guessed_encoding_is_no_ground_for_a_rewrite(content, tmp_path):
    path = tmp_path / "puzzle.non"
    path.write_bytes(content)
    with pytest.raises(FormatError, match=r"guess.*--encoding \(encoding=\)") as caught:
        formats.check_rewrite(path)
    assert caught.value.file == str(path)


@pytest.mark.parametrize(
    ("title", "encoding", "given"),
    [
        ("Cat", "ascii", None),
        ("Кошка", "utf-8", None),
        ("Кошка", "utf-8-sig", None),
        ("Кошка", "utf-16", None),
        ("Кошка", "utf-32", None),
        ("Кошка", "cp1251", "cp1251"),
    ],
)
def test_a_known_encoding_allows_a_rewrite(title, encoding, given, tmp_path):
    path = tmp_path / "puzzle.non"
    path.write_bytes(titled(title).encode(encoding))
    formats.check_rewrite(path, encoding=given)
    assert formats.read(path, encoding=given).metadata == {"title": title}


def test_a_declared_encoding_allows_a_rewrite_and_yields_to_the_callers(tmp_path):
    path = tmp_path / "puzzle.xml"
    formats.write(formats.read(io.StringIO(titled("Кошка"))), path)
    path.write_bytes(path.read_text("utf-8").replace("UTF-8", "windows-1251").encode("cp1251"))
    formats.check_rewrite(path)
    assert formats.read(path).metadata == {"title": "Кошка"}
    assert formats.read(path, encoding="latin-1").metadata == {"title": "Êîøêà"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_callers_encoding_is_used_even_on_valid_utf8(encoding):
    file = io.BytesIO(titled("é").encode(encoding))
    assert formats.read(file, encoding="cp1252").metadata == {"title": "Ã©"}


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


def test_a_stream_that_gives_a_few_bytes_at_a_time_is_read_to_its_end():
    class Trickle(io.RawIOBase):
        def __init__(self, parts):
            self.parts = iter(parts)

        def read(self, size=-1):
            return next(self.parts, b"")

    puzzle = formats.read(Trickle([b"##.\n.#.\n", b"###\n"]))
    assert puzzle.topology.cell_count == 9
