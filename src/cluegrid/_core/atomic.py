"""The one safe writer: a file is written whole, or stays as it was.

The content goes to a draft beside the file, which then takes the file's name in one step.
"""

import errno
import io
import os
import stat
import warnings
from contextlib import suppress
from pathlib import Path
from typing import IO

_ANYONE_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_MOST_LINKS = 40  # in a chain, as on Linux


def replace_file(target: str | os.PathLike[str], content: bytes) -> None:
    """Write a file whole. A pipe, a device or an open descriptor is written to, not replaced."""
    path = Path(target)
    try:
        if (descriptor := _descriptor_named(path)) is not None:
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(content)
        elif path.exists() and not path.is_file():
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)  # a link's file, and not the link
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(target)) from None


def check_replaceable(target: str | os.PathLike[str]) -> None:
    """Raise the `OSError` that `replace_file` would, as far as it can be known without writing."""
    path, name = Path(target), os.fspath(target)
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "this is a folder", name)
    if path.is_file() and _is_protected(path):
        raise PermissionError(errno.EACCES, "the file is write-protected", name)
    if path.exists() and (path.is_symlink() or not path.is_file()):
        return  # a device, or a link such as /dev/stdout, asks nothing of this folder
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, f"there is no folder {path.parent}", name)
    if not os.access(path.parent, os.W_OK):  # even an old file is replaced by a new one
        raise PermissionError(errno.EACCES, "the folder is write-protected", name)


def _is_protected(path: Path) -> bool:
    return not (path.stat().st_mode & _ANYONE_MAY_WRITE and os.access(path, os.W_OK))


def write_all(stream: IO[bytes], content: bytes) -> None:
    """Write to an open file. An unbuffered one may take only a part, and raise nothing."""
    if not isinstance(stream, io.RawIOBase):
        stream.write(content)
        return
    rest = memoryview(content)
    while rest:
        if not (written := stream.write(rest)):
            raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
        rest = rest[written:]


def _descriptor_named(path: Path) -> int | None:
    """Find the 1 in /dev/stdout. To open that anew would erase a log that it is appending to."""
    descriptors = os.path.realpath("/dev/fd")
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == descriptors:
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _replace(path: Path, content: bytes) -> None:
    old = path.stat() if path.exists() else None
    # A rename asks only the folder. The refusal also means that no draft is ever read-only, which
    # Windows could not remove.
    if old and _is_protected(path):
        raise PermissionError(errno.EACCES, "the file is write-protected")
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if old:
                _hand_over(draft, old, path)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # or else a power cut could leave the name on an empty file
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _hand_over(draft: Path, old: os.stat_result, path: Path) -> None:
    """Give the draft the group, the owner and the mode of the file that it will replace."""
    new = draft.stat()
    if hasattr(os, "chown") and (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        try:
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)  # only root may give a file away
        except OSError:
            # The rights of the old group must not pass to another, unless everyone has them.
            if draft.stat().st_gid != old.st_gid and (old.st_mode >> 3 ^ old.st_mode) & 0o7:
                reason = "the file cannot keep its group; remove it first, or write to another"
                raise PermissionError(errno.EPERM, reason) from None
            warnings.warn(f"{path} cannot keep its owner or its group", stacklevel=1)
    draft.chmod(stat.S_IMODE(old.st_mode))
