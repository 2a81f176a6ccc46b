"""The game itself: its rules, its snapshots, and what the player sees.

A *layout* says where the mines lie. A `Minefield` holds one, and its `View` does not. Nothing here
reasons about a position.
"""
