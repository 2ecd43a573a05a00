"""Conversion apart from the event loop. This file imports nothing, so that a worker starts quickly."""
