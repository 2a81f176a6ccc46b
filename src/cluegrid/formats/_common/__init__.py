"""What the formats have in common.

A reader turns a file's `lines` into a `draft`: a puzzle in the file's own terms, which knows the
line that each piece came from. Where a text can be read in several ways, `readings` chooses among
them. A writer starts from `PuzzleParts`. `codec` is the record that ties a format's reader and
writer to its name.
"""
