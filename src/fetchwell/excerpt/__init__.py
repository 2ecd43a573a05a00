"""From a Page to the part of it that was asked for. No I/O, apart from loading our own weights."""

from fetchwell.excerpt.across import select_across, shares
from fetchwell.excerpt.index import Index, select_part
from fetchwell.excerpt.links import rank_links
from fetchwell.excerpt.part import SLOW_PATH, Part

__all__ = ["SLOW_PATH", "Index", "Part", "rank_links", "select_across", "select_part", "shares"]
