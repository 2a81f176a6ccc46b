"""The commands of `cluegrid`, one to a module.

A command has a `SUMMARY`, `add_arguments(parser)`, and `run(options)`, which returns the exit
status. A line in `cli` gives it its name. It makes its `Output` first, which refuses what cannot
be written, and then reads and works through a `Batch`, which keeps whatever gets finished.
`repair` is the pattern to follow.
"""
