"""The prepared tree as Markdown."""
