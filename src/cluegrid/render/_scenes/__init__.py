"""How things look: each value as a *scene*, a list of polygons, strokes and labels.

A scene knows no file format, so SVG, PDF and a game's window all draw the same one.
"""
