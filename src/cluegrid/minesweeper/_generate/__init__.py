"""Laying the mines around the `first_reveal`, and so that logic alone clears the board.

The method is that of Simon Tatham's Mines: lay mines at random, let a player who never guesses
`walk` the board, and wherever that player is stuck, `perturb` the layout by moving a few mines.
A change can spoil earlier steps, so `generate` accepts a layout only after a *clean* walk, which is
a walk that cleared the board without any change.
"""
