"""What builds the docs and guards the public API. None of it is installed."""
