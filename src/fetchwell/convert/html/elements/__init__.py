"""One kind of element to a module, each made plain enough to be written faithfully."""
