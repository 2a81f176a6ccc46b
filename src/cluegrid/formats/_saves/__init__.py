"""Saves: cluegrid's own versioned JSON. What a version means never changes.

A *record* is the JSON object of one value. Each `Kind` of value writes and reads its own, and says
how a snapshot differs from the one before, which is all that a saved history keeps of most.
"""
