"""A rewrite lets nobody in, and shuts nobody out."""

import errno
import os
import stat
import struct

import pytest

from cluegrid import formats

pytestmark = pytest.mark.skipif(not hasattr(os, "setxattr"), reason="needs extended attributes")
as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="gives a file away")

ACL = "system.posix_acl_access"
DEFAULT_ACL = "system.posix_acl_default"


def shared_with(user):
    """Return the ACL `user::rw, user:USER:rw, group::-, mask::rw, other::-` as Linux stores it."""
    nobody = 0xFFFFFFFF
    entries = [(1, 6, nobody), (2, 6, user), (4, 0, nobody), (16, 6, nobody), (32, 0, nobody)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except OSError as error:
        pytest.skip(f"this file system cannot hold {name}: {error}")


def access_of(path):
    attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)}
    return stat.S_IMODE(path.stat().st_mode), attributes


def failing_with(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


def assert_untouched(old):
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "a.svg"
    path.write_text("old")
    path.chmod(0o640)
    return path


@pytest.mark.parametrize("has_acl", [False, True])
@pytest.mark.parametrize("has_default_acl", [False, True])
def test_a_file_keeps_its_own_rights_and_attributes(old, has_acl, has_default_acl):
    set_attribute(old, "user.tag", b"holiday")
    if has_acl:
        set_attribute(old, ACL, shared_with(1234))
    if has_default_acl:
        set_attribute(old.parent, DEFAULT_ACL, shared_with(4321))
    before = access_of(old)
    formats.write_file("new", old)
    assert old.read_text() == "new"
    assert access_of(old) == before


def test_a_new_file_gets_the_rights_that_its_folder_gives(tmp_path):
    set_attribute(tmp_path, DEFAULT_ACL, shared_with(4321))
    formats.write_file("new", tmp_path / "ours")
    (tmp_path / "plain").write_text("new")
    assert access_of(tmp_path / "ours") == access_of(tmp_path / "plain")


@pytest.mark.parametrize("has_default_acl", [False, True])
def test_a_draft_is_private_from_its_first_moment(old, has_default_acl, monkeypatch):
    real_open = os.open
    modes = []

    def watched_open(*arguments):
        descriptor = real_open(*arguments)
        modes.append(stat.S_IMODE(os.fstat(descriptor).st_mode))
        return descriptor

    if has_default_acl:
        set_attribute(old.parent, DEFAULT_ACL, shared_with(4321))
    monkeypatch.setattr(os, "open", watched_open)
    formats.write_file("new", old)
    assert modes == [0o600]


@pytest.mark.parametrize("call", ["getxattr", "setxattr"])
def test_an_acl_that_cannot_be_copied_is_a_refusal(old, call, monkeypatch):
    set_attribute(old, ACL, shared_with(1234))
    monkeypatch.setattr(os, call, failing_with(errno.EPERM))
    with pytest.raises(PermissionError, match=r"cannot keep its access rights.*remove it first"):
        formats.write_file("new", old)
    assert_untouched(old)


def test_an_inherited_acl_that_cannot_be_removed_is_a_refusal(old, monkeypatch):
    set_attribute(old.parent, DEFAULT_ACL, shared_with(4321))
    monkeypatch.setattr(os, "removexattr", failing_with(errno.EPERM))
    with pytest.raises(PermissionError, match="cannot keep its access rights"):
        formats.write_file("new", old)
    assert_untouched(old)


def test_another_attribute_that_cannot_be_copied_is_a_warning(old, monkeypatch):
    set_attribute(old, "user.tag", b"holiday")
    monkeypatch.setattr(os, "setxattr", failing_with(errno.EPERM))
    with pytest.warns(UserWarning, match=r"cannot keep its attribute user\.tag"):
        formats.write_file("new", old)
    assert old.read_text() == "new"


@as_root
@pytest.mark.parametrize(("owner", "group"), [(1234, 0), (0, 5678)])
def test_an_acl_does_not_pass_to_another_owner_or_group(old, owner, group, monkeypatch):
    os.chown(old, owner, group)
    set_attribute(old, ACL, shared_with(4321))
    monkeypatch.setattr(os, "chown", failing_with(errno.EPERM))
    with pytest.raises(PermissionError, match="has an ACL"):
        formats.write_file("new", old)
    assert_untouched(old)


def test_another_users_file_with_an_acl_is_refused_before_the_work(old, monkeypatch):
    set_attribute(old, ACL, shared_with(4321))
    formats.check_writable(old)
    monkeypatch.setattr(os, "geteuid", lambda: 4321)
    with pytest.raises(PermissionError, match="has an ACL"):
        formats.check_writable(old)


@pytest.mark.parametrize("lacking", ["system", "file system"])
def test_without_extended_attributes_a_file_keeps_its_mode(old, lacking, monkeypatch):
    for call in ("listxattr", "getxattr", "setxattr", "removexattr"):
        if lacking == "system":
            monkeypatch.delattr(os, call)
        else:
            monkeypatch.setattr(os, call, failing_with(errno.ENOTSUP))
    formats.check_writable(old)
    formats.write_file("new", old)
    assert old.read_text() == "new"
    assert stat.S_IMODE(old.stat().st_mode) == 0o640
