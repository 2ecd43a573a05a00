"""JSON Feed (jsonfeed.org), versions 1 and 1.1."""

import json

from fetchwell.convert.listings.listing import LinkList
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.characters import single_line

_SUMMARY_CHARS = 300


def read_json_feed(text: str, base: str | None) -> LinkList | None:
    """None if `text` is no such feed. One that does not parse counts as cut."""
    if "jsonfeed.org" not in text or not text.lstrip().startswith("{"):
        return None
    try:
        feed = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return LinkList(is_cut=True)
    if "jsonfeed.org" not in _text(feed, "version") or not isinstance(items := feed.get("items"), list):
        return None
    listing = LinkList()
    for item in items:
        # An id is often the address, but may be any text.
        own_id = _text(item, "id") if _text(item, "id").startswith(("http://", "https://")) else ""
        address = _text(item, "url") or own_id or _text(item, "external_url")
        if address and (url := absolute(address, base)):
            listing.links.append((url, _text(item, "title")))
            if summary := _text(item, "summary"):
                listing.descriptions[url] = summary[:_SUMMARY_CHARS]
    return listing


def _text(record: object, name: str) -> str:
    value = record.get(name) if isinstance(record, dict) else None
    return single_line(value.encode(errors="replace").decode()) if isinstance(value, str) else ""  # no lone surrogate
