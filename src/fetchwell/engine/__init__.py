"""URL to Page, and URL to file: this is where `net` and `convert` meet."""
