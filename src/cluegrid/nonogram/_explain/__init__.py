"""What follows next, and why, as a person would find it.

A *tactic* is one way to reason about a line, and `tactics` has them all, easiest first. `steps`
takes the easiest that applies until none does, and then tries a `contradiction`. A tactic returns
facts, which `narrator` and `wording` turn into English. `hint` picks the step for a player.
"""
