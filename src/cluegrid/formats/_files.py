"""The safe writer, for pictures and pages that are already made."""

import os

from cluegrid._core.atomic import replace_file


def write_file(content: str | bytes, path: str | os.PathLike[str], /) -> None:
    """Write bytes, or text as UTF-8, as safely as `write` does: for what `render` returns.

    A failure leaves a file at `path` as it was. A file that is replaced keeps its mode, and its
    owner, or else a `UserWarning` says so.

    Raises:
        OSError: The file cannot be written, or is write-protected.
    """
    replace_file(path, content.encode() if isinstance(content, str) else content)
