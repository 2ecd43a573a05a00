"""Firecrawl's API, as far as it reads pages and lists links. What is not honoured is named in `warning`."""
