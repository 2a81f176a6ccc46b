"""A solve of either game as a web page to read, with a picture of each step. It needs no script.

`page` fills the template `_web/walkthrough.html` with the steps, which `nonogram` or `minesweeper`
illustrates. A step must be legible on a phone, whatever the size of the board. So a nonogram's line
is repeated in a `ribbon` that wraps like text, and any other step has a *close-up* of its cells.

A page may have thousands of pictures, so only a close-up holds its own cells. A nonogram's pictures
of the whole board share their `layers`, and `markup` writes all shapes in little space.
"""
