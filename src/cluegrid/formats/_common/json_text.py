"""Checks on JSON before it is parsed, as each three bytes of it can make an object of eighty."""

import re
from itertools import islice

from cluegrid.formats._limits import Limits, check_limit

# A run in colour and a given cell are pairs of numbers, of which there may be one for each cell.
_COSTLY = re.compile(r'\[(?!\s*+[0-9]++\s*+,\s*+[0-9]++\s*+\])|\{|"(?:[^"\\]++|\\.)*+"?')
_MOST_LISTS = 2_000_000
_VALUES_A_LIST = 5  # leaves room for the runs and the goal of a 2000x2000 chequerboard


def check_unzipped_json(text: str, zipped_bytes: int) -> None:
    """Refuse a flood. A save may be of any size, so what counts as one goes by the file's size."""
    if re.match(r"\s*+[\[{]", text):
        most = max(_MOST_LISTS, zipped_bytes)
        check_limit(text.count("[") + text.count("{"), most, "lists in a small gzip file")
        check_limit(text.count(","), _VALUES_A_LIST * most, "values in a small gzip file")


def check_json_size(text: str, limits: Limits) -> None:
    """Refuse more lists, objects and strings than one puzzle has: a few for each of its lines."""
    most = 50 * limits.side + limits.colors + 10_000
    if sum(map(text.count, '[{"')) > most:
        count = sum(1 for _ in islice(_COSTLY.finditer(text), most + 1))
        check_limit(count, most, "lists and strings in one puzzle")
