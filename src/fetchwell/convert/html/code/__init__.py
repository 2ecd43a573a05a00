"""Code blocks, whichever highlighter or editor drew them."""
