"""Data and plain text: one format to a module."""
