"""The largest input that is read. Each is well clear of the largest real file."""

MOST_BYTES = 64 * 2**20
MOST_PUZZLES = 100_000
LONGEST_SIDE = 2000
