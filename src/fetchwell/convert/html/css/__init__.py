"""Just enough CSS to tell how a page's own styles show its text. Linked sheets are never fetched."""
