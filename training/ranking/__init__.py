"""Builds the two files of weights with which `query` ranks passages."""
