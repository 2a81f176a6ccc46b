"""Scenes as files: SVG documents, and books as PDF."""
