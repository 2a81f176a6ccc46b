"""A check on JSON before it is parsed, as each three bytes of it can make an object of eighty."""

import re

from cluegrid.formats._limits import Limits, check_limit

_PAIR = re.compile(r"\[\s*+[0-9]++\s*+,\s*+[0-9]++\s*+\]")


def check_json_size(text: str, limits: Limits) -> None:
    """Refuse more lists, objects and strings than one puzzle has: a few for each of its lines."""
    most = 50 * limits.side + limits.colors + 10_000
    count = text.count("[") + text.count("{") + text.count('"') // 2
    if count > most:  # a run in colour and a given cell are pairs, and may be as many as the cells
        count -= _PAIR.subn("", text)[1]
    check_limit(count, most, "lists and strings in one puzzle")
