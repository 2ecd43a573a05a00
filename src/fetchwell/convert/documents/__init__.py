"""Everything that is not a web page: one converter to a module."""
