"""The console programs. They parse, call the public API and print.

`commands` is the `cluegrid` program, with a module for each of its commands, and the two games
have a folder each. The other modules are what they share.
"""
