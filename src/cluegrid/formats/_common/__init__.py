"""What the formats have in common.

A reader cuts a file into numbered `lines`, and makes a `draft` of them: a puzzle in the file's own
terms, which knows the line that each piece came from. `clue_lines` finds the clues among the lines.
Where a text can be read in several ways, `readings` chooses among them. A writer starts from a
puzzle's `parts`. `codec` is the record that ties a format's reader and writer to its name.
"""
