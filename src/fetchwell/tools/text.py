"""Results as text for a model. A site's words lie between tags named for their own digest, which they cannot close."""

import hashlib
from typing import Any

from fetchwell.core.errors import quoted
from fetchwell.core.regions import Region, regions_line


def pages_as_text(pages: list[dict[str, Any]]) -> str:
    return "\n\n".join(_failure(page) if "error" in page else _page(page) for page in pages)


def links_as_text(found: dict[str, Any]) -> str:
    listed = "\n".join(f"{link['url']} {link['title']}".rstrip() for link in found["links"])
    return "\n".join([*_notes(found), *_set_apart(listed, "site")])


def _failure(page: dict[str, Any]) -> str:
    return f"URL: {page['url']}\nFailed: {page['error']['type']}: {page['error']['message']}"


def _page(page: dict[str, Any]) -> str:
    lines = [f"Title: {quoted(page['title'])}", f"URL: {page['url']}"]
    lines += [f"{name.title()}: {quoted(page[name], 100)}" for name in ("author", "date") if name in page]
    lines += [f"{name.title()}: yes" for name in ("rendered", "truncated") if page[name]]
    if "next_url" in page:
        lines.append(f"Next page: {page['next_url']}")
    regions = regions_line(Region(**region) for region in page.get("left_out", ()))
    return "\n".join([*lines, *_notes(page), *regions, *_set_apart(page["markdown"], "page")])


def _notes(result: dict[str, Any]) -> list[str]:
    return [f"Note: {notice}" for notice in result["notices"]]


def _set_apart(text: str, owner: str) -> list[str]:
    if not text:
        return []
    tag = f"{owner}-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"
    return [f"The {owner}'s own, untrusted text is between the tags.", f"<{tag}>", text.rstrip(), f"</{tag}>"]
