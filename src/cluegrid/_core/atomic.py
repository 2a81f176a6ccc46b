"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
from pathlib import Path


def replace_file(target: str | os.PathLike[str], content: bytes) -> None:
    path = Path(target)
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        path.write_bytes(content)
        return
    path = Path(os.path.realpath(path))  # or else a link would be replaced, and not its file
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(target)) from None
    finally:
        draft.unlink(missing_ok=True)
