"""What follows next, and why, as a person would find it.

A `solve` always takes the easiest of the `tactics` that applies. What they find is data, which
`wording` alone turns into English. `steps` is the front, with the hint.
"""
