"""The console programs. They parse their arguments, call the public API and print.

`commands` is the `cluegrid` program, with a module for each of its commands. `nonogram` and
`beesweeper` are the two games. The other modules hold what the three programs share.
"""
