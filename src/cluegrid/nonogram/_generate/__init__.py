"""Making puzzles that have exactly one solution.

Both `generate` and `repair` are local searches. Each solves a picture's clues by line logic,
changes a cell where line logic stalls, and tries again. The picture that they change is a `Sketch`.
`generate` starts from `noise`. `drawing` judges how much a repair's change would harm the author's
picture.

Both then reach a level by the search in `levels`. It steers by `hardness`, and makes the changes
that one of the `editors` proposes.
"""
