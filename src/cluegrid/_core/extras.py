"""What to say when an optional dependency is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

# The message names an extra's own packages, as that works however cluegrid was installed.
PACKAGES = {"hypothesis": "hypothesis", "image": "pillow", "pdf": "fontpkg-fira-sans reportlab"}


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into one line that says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{purpose} needs the {extra} extra: pip install {PACKAGES[extra]}", name=error.name
        ) from None
