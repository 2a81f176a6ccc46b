"""The credits that are shown with a puzzle."""

from collections.abc import Mapping

# The keys of a puzzle's metadata that are credits, in the order in which they are shown.
CREDIT_KEYS = ("author", "copyright", "license")


def credit_line(metadata: Mapping[str, str], *, before_author: str = "by ") -> str:
    """Return a puzzle's credits as one line, such as "by Ada · CC0-1.0". It may be empty."""
    credits = []
    for key in CREDIT_KEYS:
        credit = metadata.get(key)
        if credit:
            credits.append(before_author + credit if key == "author" else credit)
    return " · ".join(credits)
