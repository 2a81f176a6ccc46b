"""How hard a board is, how far a game has come, and how well it was played."""
