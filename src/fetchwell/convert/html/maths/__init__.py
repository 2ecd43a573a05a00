"""Formulas, whichever typesetter drew them."""
