"""How hard a board is, and how far a game has come."""
