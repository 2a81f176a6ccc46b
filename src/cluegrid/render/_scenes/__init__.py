"""How things look. Each value is drawn as a *scene*: a list of polygons, strokes and labels.

A scene knows no file format, so SVG, PDF and a game's window can all paint the same scene.
"""
