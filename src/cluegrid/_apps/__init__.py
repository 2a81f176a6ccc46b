"""The console programs. They parse, call the public API and print."""
