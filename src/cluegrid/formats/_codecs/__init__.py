"""The file formats, a module to each."""
