"""The XML of webpbn and pbnsolve.

`tree` parses the text into elements that know their lines. `sets` finds the `<puzzle>`s among
them. `codec` makes a puzzle of each, and writes one.
"""

from cluegrid.formats._codecs.xml.codec import XML

__all__ = ["XML"]
