"""Rebuilds the weights of the main-content model. See docs/extraction.md."""
