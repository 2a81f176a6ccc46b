"""Helpers that every package may use: argument checks, deadlines, seeded draws and the like.

Nothing here knows a board or a game.
"""
