"""Saves: cluegrid's own versioned JSON."""
