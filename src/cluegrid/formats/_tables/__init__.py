"""Tables of signs, as people draw, print and export them.

    table = notes, [size], [labels], rows, notes
    row   = [label], cells

A picture, a minesweeper position and a layout of mines are all such tables. They differ only in
their signs, which are the business of their own modules in `_codecs`.

Nothing here guesses. Where a line could be two things, both are tried. `table` lists the ways to
divide a text into its parts, with the help of `notes`, `labels` and `cells`. The ways that do not
account for the whole text then drop out.
"""
