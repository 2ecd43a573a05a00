"""Keeps a result small enough for one MCP message, which holds it twice: as structured content, and as text.

The TypeScript SDK's client drops the connection at a message of 10 MB.
"""

from base64 import b64decode
from typing import Any

from fetchwell.core.limits import MB
from fetchwell.tools.encoding import as_ascii, as_utf8

FETCH_BYTES = 100_000
"""The default `max_bytes`: about as much as a model can use at once."""
DEFAULT_MESSAGE_BYTES = 900_000
MAX_MESSAGE_BYTES = 9 * MB
SAFE_CHARS = MAX_MESSAGE_BYTES // 30
"""So many characters of a page always fit: escaped, one takes at most 12 bytes in each copy."""
_TOO_MANY_LINKS = "No more links fit in one message. Choose among them with query."
_HEADERS_BYTES = 200_000
_CONTENT_TYPE_CHARS = 1000


def message_bytes(result: object) -> int:
    return len(as_ascii(result)) + len(as_ascii(as_utf8(result).decode()))


def fitted_response(response: dict[str, Any], limit: int) -> dict[str, Any]:
    """The result of `fetch_url` within `limit` bytes of message, with `notices` on what it lacks."""
    headers = _fitted_headers(response["headers"])
    content_type = response["content_type"] and response["content_type"][:_CONTENT_TYPE_CHARS]
    fitted = response | {"headers": headers, "content_type": content_type}
    fitted = _with_body_cut(fitted, limit // 2)
    while (size := message_bytes(fitted)) > limit:
        fitted = _with_body_cut(fitted, len(fitted[_body_field(fitted)]) * limit // size * 49 // 50)

    notices = []
    if left_out := len(response["headers"]) - len(headers):
        notices.append(f"The {left_out} longest of the response's headers are left out, since they do not fit.")
    if fitted["truncated"]:
        notices.append(_how_to_get_more(fitted["bytes_read"], full=fitted["bytes_read"] < response["bytes_read"]))
    return {"notices": notices} | fitted if notices else fitted


def fitted_links(found: dict[str, Any]) -> dict[str, Any]:
    """The result of `map_site` within one message."""
    links = found["links"]
    while (size := message_bytes(found | {"links": links})) > MAX_MESSAGE_BYTES:
        links = links[: len(links) * MAX_MESSAGE_BYTES // size * 9 // 10]
    if links is found["links"]:
        return found
    notices = dict(zip(found["notice_codes"], found["notices"], strict=True)) | {"more": _TOO_MANY_LINKS}
    return found | {"links": links, "notices": list(notices.values()), "notice_codes": list(notices)}


def _fitted_headers(headers: dict[str, str]) -> dict[str, str]:
    sizes = {name: message_bytes({name: value}) for name, value in headers.items()}
    kept, total = dict(headers), sum(sizes.values())
    for name in sorted(sizes, key=sizes.__getitem__, reverse=True):
        if total <= _HEADERS_BYTES:
            break
        del kept[name]
        total -= sizes[name]
    return kept


def _body_field(response: dict[str, Any]) -> str:
    return "body_base64" if response["body_text"] is None else "body_text"


def _with_body_cut(response: dict[str, Any], chars: int) -> dict[str, Any]:
    field = _body_field(response)
    if len(response[field]) <= chars:
        return response
    start = response[field][: chars - chars % 4]  # base64 comes in fours
    size = len(start.encode() if field == "body_text" else b64decode(start))
    return response | {field: start, "bytes_read": size, "truncated": True}


def _how_to_get_more(size: int, *, full: bool) -> str:
    cause = ", which fill this message" if full else ""
    return (
        f"The body is cut after {size} bytes{cause}. If the request is safe to repeat, pass a larger max_bytes (a "
        f"message holds up to {MAX_MESSAGE_BYTES // 2 // MB} MB of plain text) or the header Range: bytes={size}-. "
        "To read a page or document in parts, use read_url."
    )
