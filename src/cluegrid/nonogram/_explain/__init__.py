"""What follows next, and why, as a person would find it.

A `solve` always takes the easiest of the `tactics` that applies. What they find is data, about
positions and dense colours. `facts` restates it as a public `Step`, with the `evidence` that it
reads, and `wording` alone turns that into English. `steps` is the front, with the hint.
"""
