"""Saves, which are cluegrid's own versioned JSON. The meaning of a version never changes.

A *record* is the JSON object that holds one value. Each class that can be saved has a `Kind`, which
writes and reads its records: these are in `minesweeper` and `nonogram`, and `kinds` lists them.
`topology` has the record of a board, and `history` the record of a history. `save` adds the version
and makes the text.

A save may be damaged or forged, so reading one checks the type and the range of every value.
"""
