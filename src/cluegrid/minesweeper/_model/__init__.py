"""The values of minesweeper: its rules, and what a player sees. Nothing here knows the mines."""
