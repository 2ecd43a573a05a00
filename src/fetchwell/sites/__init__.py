"""What we know of particular sites, with the general path as the fallback of all of it. See docs/sites.md.

`registry` says which reader knows a page. The reader gets a `SitePage` and fills one of the `shapes`, which `writing`
turns into a Page. This file imports nothing, and no reader is imported until a page needs it.
"""
