"""What the formats have in common.

A reader turns a file's `lines`, or its `table` of signs, into a `draft`: a puzzle in the file's own
terms, which knows the line that each piece came from. A writer starts from `PuzzleParts`. `codec`
is the record that ties a format's reader and writer to its name.
"""
