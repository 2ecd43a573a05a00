"""A chart as its title and the table of what it plots."""
