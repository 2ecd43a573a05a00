"""One module for each site or platform, each with a function `read` and a line in `fetchwell.sites.registry`."""
