"""Is a puzzle fair, and how hard is it? Where it is unfair, which one cell would mend it?

A change is tried on a `Sketch`, and `pieces` says whether it would harm the drawing.
"""
