"""A puzzle as a person meets it: what follows next and why, and how hard the whole is."""
