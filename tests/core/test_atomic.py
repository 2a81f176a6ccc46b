import errno
import io
import os
from pathlib import Path

import pytest

from cluegrid import Puzzle, formats

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "a.svg"
    path.write_text("old")
    return path


def test_text_is_written_as_utf_8_over_the_old_file(old):
    formats.write_file("né", old)
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"n\xc3\xa9", [old])


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()])
def test_a_failure_leaves_the_old_file_and_no_draft(failure, old, monkeypatch):
    def fail(_):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        formats.write_file("new", old)
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


def test_a_protected_file_is_refused_before_there_is_a_draft_to_remove(old, monkeypatch):
    old.chmod(0o444)
    monkeypatch.setattr(Path, "unlink", lambda _: None)  # as Windows keeps a read-only file
    with pytest.raises(PermissionError, match=r"write-protected.*a\.svg"):
        formats.write_file("new", old)
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


@posix
def test_a_replaced_file_keeps_its_mode_and_its_link(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old.name)
    formats.write_file("new", link)
    assert (old.read_text(), old.stat().st_mode & 0o777, link.is_symlink()) == ("new", 0o640, True)


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="only root can give a file away")
def test_a_replaced_file_keeps_its_owner_or_says_that_it_cannot(old, monkeypatch):
    def refuse(*_):
        raise PermissionError

    os.chown(old, 1234, 5678)
    old.chmod(0o644)
    formats.write_file("new", old)
    assert (old.stat().st_uid, old.stat().st_gid) == (1234, 5678)
    monkeypatch.setattr(os, "chown", refuse)
    with pytest.warns(UserWarning, match="cannot keep its owner"):
        formats.write_file("newer", old)
    assert old.read_text() == "newer"
    os.lchown(old, 1234, 5678)
    old.chmod(0o660)
    with pytest.raises(PermissionError, match="cannot keep its group; remove it first"):
        formats.write_file("for another group to read", old)
    assert (old.read_text(), list(old.parent.iterdir())) == ("newer", [old])


@posix
def test_an_open_descriptor_is_written_to_where_it_stands(old):
    with old.open("a") as log:
        formats.write_file(" and new", f"/dev/fd/{log.fileno()}")
    assert old.read_text() == "old and new"


def test_a_stream_that_takes_a_little_at_a_time_gets_it_all():
    class Trickle(io.RawIOBase):
        taken = b""

        def write(self, content):
            self.taken += content[:2]
            return len(content[:2])

    puzzle = Puzzle.from_clues(rows=[[1]], columns=[[1]])
    formats.save(puzzle, stream := Trickle())
    assert stream.taken.decode() == formats.dumps(puzzle) + "\n"
