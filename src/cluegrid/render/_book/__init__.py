"""Puzzle books, whose pages are scenes measured in millimetres.

A `page` is the room that the publisher's style leaves. Each puzzle is solved and checked to make
one of the `entries`, and `setting` shares those out among pages. `book` puts the `front_matter`
before them, and writes the whole as SVG or through `pdf`.
"""
