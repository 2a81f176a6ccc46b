"""The pages of a puzzle book, as scenes measured in millimetres.

A `style` holds the publisher's wishes, and a `page` the room that they leave. Each puzzle is solved
and checked to make one of the `entries`, and `setting` shares those out among pages. `book` puts
the `front_matter` before them and numbers the pages. `ink` makes a drawing black.
"""
