"""Writing text to a path or an open file."""

import io
import os
import shutil
from pathlib import Path
from secrets import token_hex
from typing import IO, Any


def write_text(text: str, target: str | os.PathLike[str] | IO[Any]) -> None:
    """Write UTF-8. A file at a path is replaced in one step, so a failure leaves it whole."""
    if not isinstance(target, str | os.PathLike):
        is_binary = isinstance(target, io.IOBase) and not isinstance(target, io.TextIOBase)
        target.write(text.encode() if is_binary or "b" in getattr(target, "mode", "") else text)
        return
    path = Path(target)
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        path.write_bytes(text.encode())
        return
    path = path.resolve()  # or else a link would be replaced, and not its file
    draft = path.with_name(f".{token_hex(8)}.tmp")
    try:
        draft.write_bytes(text.encode())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(target)) from None
    finally:
        draft.unlink(missing_ok=True)
