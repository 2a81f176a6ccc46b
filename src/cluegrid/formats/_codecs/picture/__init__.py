"""A picture as text, with a sign for each cell. Its clues follow from it.

`signs` says what the signs mean, and how a line falls into cells. `drawing` finds the rows among
the lines of a file. `codec` makes a puzzle of them, and writes a picture with its credits and a
legend of its colours.
"""

from cluegrid.formats._codecs.picture.codec import TEXT, parse, split
from cluegrid.formats._codecs.picture.drawing import is_read, may_be_in

__all__ = ["TEXT", "is_read", "may_be_in", "parse", "split"]
