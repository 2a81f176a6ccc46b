"""A check on JSON before it is parsed, as each three bytes of it can make an object of eighty."""

import re
from itertools import islice

from cluegrid.formats._limits import Limits, check_limit

# A run in colour and a given cell are pairs of numbers, of which there may be one for each cell.
_COSTLY = re.compile(r'\[(?!\s*+[0-9]++\s*+,\s*+[0-9]++\s*+\])|\{|"(?:[^"\\]++|\\.)*+"?')


def check_json_size(text: str, limits: Limits) -> None:
    """Refuse more lists, objects and strings than one puzzle has: a few for each of its lines."""
    most = 50 * limits.side + limits.colors + 10_000
    if len(text) > most:
        count = sum(1 for _ in islice(_COSTLY.finditer(text), most + 1))
        check_limit(count, most, "lists and strings in one puzzle")
