"""The one safe writer: a file is written whole, or stays as it was.

The content goes to a draft beside the file, which then takes the file's name in one step. The
draft starts private, and gets the old file's rights before it gets any content.

Linux keeps a file's ACL in an extended attribute. On other systems Python can read neither, so only
the owner, the group and the mode are kept there.
"""

import errno
import io
import os
import stat
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import IO

_ANYONE_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_MOST_LINKS = 40  # in a chain, as on Linux

_ACL = "system.posix_acl_access"
_ACCESS_PREFIXES = ("system.", "security.")  # of the attributes that say who may use a file
# These attributes vouch for the old content, so they must not pass to the new.
_CONTENT_ATTRIBUTES = {"security.capability", "security.evm", "security.ima"}
_WAY_OUT = "remove it first, or write to another"
_ACL_NEEDS_OWNER = f"the file has an ACL, and cannot keep its owner or its group; {_WAY_OUT}"


def replace_file(target: str | os.PathLike[str], content: bytes) -> None:
    """Write a file whole, or raise `OSError` and leave the old file as it was.

    A pipe, a device or an open descriptor is written to, not replaced.
    """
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
    if path.is_file() and _has_acl(path) and not _can_keep_owner(path):
        raise PermissionError(errno.EPERM, _ACL_NEEDS_OWNER, name)
    if path.exists() and (path.is_symlink() or not path.is_file()):
        return  # a device, or a link such as /dev/stdout, asks nothing of this folder
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, f"there is no folder {path.parent}", name)
    if not os.access(path.parent, os.W_OK):  # even an old file is replaced by a new one
        raise PermissionError(errno.EACCES, "the folder is write-protected", name)


def _is_protected(path: Path) -> bool:
    return not (path.stat().st_mode & _ANYONE_MAY_WRITE and os.access(path, os.W_OK))


def _can_keep_owner(path: Path) -> bool:
    return not hasattr(os, "geteuid") or os.geteuid() in (0, path.stat().st_uid)


def write_all(stream: IO[bytes], content: bytes) -> None:
    """Write all the bytes to an open file, even an unbuffered one that takes a part at a time.

    Raise `BlockingIOError` if the file takes nothing.
    """
    if not isinstance(stream, io.RawIOBase):
        stream.write(content)
        return
    rest = memoryview(content)
    while rest:
        if not (written := stream.write(rest)):
            raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
        rest = rest[written:]


def _descriptor_named(path: Path) -> int | None:
    """Return the file descriptor that a path names, such as 1 for /dev/stdout, or else None.

    To open such a path anew would erase a log that the descriptor is appending to.
    """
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
        with open(draft, "xb", opener=_open_private if old else None) as file:
            if old:
                _copy_owner(draft, old, path)
                _copy_attributes(draft, path)
                # The mode comes last, as it would switch on an ACL that the draft inherited.
                draft.chmod(stat.S_IMODE(old.st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # or else a power cut could leave the name on an empty file
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _open_private(path: str, flags: int) -> int:
    """Open a file as `os.open` does, but let only its owner read or write a new one.

    Anyone else who opened it now could read all that is written later.
    """
    return os.open(path, flags, stat.S_IRUSR | stat.S_IWUSR)


def _copy_owner(draft: Path, old: os.stat_result, path: Path) -> None:
    """Give the temporary file `draft` the group and the owner of `path`, whose status is `old`.

    If that fails, raise `PermissionError` where rights would pass to other people, and else warn.
    """
    new = draft.stat()
    if not hasattr(os, "chown") or (new.st_uid, new.st_gid) == (old.st_uid, old.st_gid):
        return
    try:
        os.chown(draft, -1, old.st_gid)
        os.chown(draft, old.st_uid, -1)  # only root may give a file away
    except OSError:
        # An ACL's entries for the owner and the group would apply to other people.
        if _has_acl(path):
            raise PermissionError(errno.EPERM, _ACL_NEEDS_OWNER) from None
        # The rights of the old group must not pass to another, unless everyone has them.
        group_rights = (old.st_mode & stat.S_IRWXG) >> 3
        everyones_rights = old.st_mode & stat.S_IRWXO
        if draft.stat().st_gid != old.st_gid and group_rights != everyones_rights:
            reason = f"the file cannot keep its group; {_WAY_OUT}"
            raise PermissionError(errno.EPERM, reason) from None
        warnings.warn(f"{path} cannot keep its owner or its group", stacklevel=1)


def _copy_attributes(draft: Path, path: Path) -> None:
    """Give the temporary file `draft` the extended attributes of `path`, and no other ACL.

    Those that vouch for the old content are left out. If an attribute cannot be copied, raise
    `PermissionError` where it controls access, and else warn.
    """
    names = _attribute_names(path) - _CONTENT_ATTRIBUTES
    if _has_acl(draft):  # from the default ACL of its folder
        names.add(_ACL)
    for name in sorted(names):
        try:
            _copy_attribute(draft, path, name)
        except OSError:
            if name.startswith(_ACCESS_PREFIXES):
                reason = f"the file cannot keep its access rights ({name}); {_WAY_OUT}"
                raise PermissionError(errno.EPERM, reason) from None
            warnings.warn(f"{path} cannot keep its attribute {name}", stacklevel=1)


def _copy_attribute(draft: Path, path: Path, name: str) -> None:
    if sys.platform != "linux":  # this tells a type checker that the calls below exist
        return
    wanted = os.getxattr(path, name) if name in _attribute_names(path) else None
    present = os.getxattr(draft, name) if name in _attribute_names(draft) else None
    if wanted == present:
        return  # setting a security label takes a privilege, even if nothing changes
    if wanted is None:
        os.removexattr(draft, name)
    else:
        os.setxattr(draft, name, wanted)


def _has_acl(path: Path) -> bool:
    return _ACL in _attribute_names(path)


def _attribute_names(path: Path) -> set[str]:
    if sys.platform != "linux" or not hasattr(os, "getxattr"):
        return set()
    try:
        return set(os.listxattr(path))
    except OSError as error:
        if error.errno == errno.ENOTSUP:  # the file system has no extended attributes
            return set()
        raise
