"""Clues as people paste and export them, in no format that has a name.

Most such files label their clues. `headings` finds the labels in lines of text, and `literals` in
JSON and Python; both give `fields`, from which a puzzle is made. `typed` tidies lists for
`headings`. `unlabelled` takes files of bare numbers, where only the counts and the totals show
which of the `layouts` is meant.
"""

from cluegrid.formats._codecs.everyday.headings import HEADINGS
from cluegrid.formats._codecs.everyday.literals import LITERALS
from cluegrid.formats._codecs.everyday.unlabelled import UNLABELLED

__all__ = ["HEADINGS", "LITERALS", "UNLABELLED"]
