"""Is a puzzle fair, and how hard is it? Where it is unfair, which single cell would mend it?

`grade` measures the difficulty, and `review` answers all three questions. `fixes` tries changes on
a `Sketch`, which is a picture that can be edited. `pieces` says whether a change would alter the
shape of the drawing.
"""
