"""Parts of a JSON page: the values that a path selects, their shape, and the items that match a query."""
