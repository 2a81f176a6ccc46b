"""The console programs. They parse, call the public API and print.

`cli` is the `cluegrid` program, with a module in `commands` for each of its commands, and the two
games have a folder each. The private modules are what they share.
"""
