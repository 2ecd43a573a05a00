"""Between the browser's HTTP messages and the engine's."""

import re
from base64 import b64decode
from collections.abc import Mapping

from aiohttp import web

from fetchwell.net.messages import HARMLESS_HEADERS, Request, add_header
from fetchwell.net.urls import Url, parse_url

_PER_CONNECTION = frozenset(
    "connection content-length keep-alive proxy-authenticate proxy-authorization proxy-connection te trailer "  # noqa: SIM905
    "transfer-encoding upgrade".split()
)
_NOT_SENT = _PER_CONNECTION | {"host", "accept-encoding", "accept-language", "user-agent", "expect"}
# The body arrives decoded. The rest would start a download, a login prompt, or traffic that no page asked for.
_NOT_RETURNED = _PER_CONNECTION | {
    "alt-svc",
    "content-disposition",
    "content-encoding",
    "nel",
    "report-to",
    "reporting-endpoints",
    "www-authenticate",
}
_CONTROLS = re.compile("[\x00-\x08\x0a-\x1f\x7f]")
_UNREAD_DESTINATIONS = frozenset({"audio", "embed", "font", "manifest", "object", "track", "video"})
_FONT = re.compile(r"[^?]*\.(?:woff2?|[ot]tf|eot)(?:\?|$)", re.IGNORECASE)
_CODE = re.compile(r"[^?]*\.(?:m?js|css|wasm)(?:\?|$)", re.IGNORECASE)
_PIXEL = b64decode("R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==")


def url_of(asked: web.BaseRequest) -> Url:
    in_tunnel = asked.raw_path.startswith("/")
    return parse_url(f"{asked.scheme}://{asked.host}{asked.raw_path}" if in_tunnel else asked.raw_path)


def is_navigation(asked: web.BaseRequest) -> bool:
    return "upgrade-insecure-requests" in asked.headers and asked.headers.get("accept", "").startswith("text/html")


def local_answer(asked: web.BaseRequest) -> web.Response | None:
    """The answer to a request that is not worth sending. Sec-Fetch-Dest comes only with https and loopback URLs."""
    headers = asked.headers
    destination = headers.get("sec-fetch-dest")
    if destination == "image" or headers.get("accept", "").startswith("image/"):
        # An error would run the page's handlers, which swap or remove the image.
        return web.Response(body=_PIXEL, content_type="image/gif", headers={"access-control-allow-origin": "*"})
    is_media = headers.get("range") == "bytes=0-"  # a script that wants all of a file asks for no range
    is_chromiums_own = headers.get("sec-fetch-site") == "none" and not is_navigation(asked)
    if destination in _UNREAD_DESTINATIONS or is_media or is_chromiums_own or _FONT.match(asked.raw_path):
        return web.Response(status=204)
    return None


def is_from_own_origin(headers: Mapping[str, str], url: Url) -> bool | None:
    """Whether a document of the URL's own origin asked for it. None if the request does not say."""
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    source = headers.get("origin") or headers.get("referer")
    return f"{source}/".startswith(f"{url.origin}/") if source else None


def headers_to_send(headers: Mapping[str, str], url: Url) -> dict[str, str]:
    sent: dict[str, str] = {}
    for name, value in headers.items():
        if (name := name.lower()) not in _NOT_SENT and not name.startswith(("sec-websocket-", "sec-ch-")):
            add_header(sent, name, value)
    is_own_code = _CODE.match(url.href) and sent.get("referer", "").startswith(f"{url.origin}/")
    if is_own_code and sent.keys().isdisjoint({"cookie", "authorization"}):
        # Bare, it can come from the engine's cache when the site's next page is read.
        return {name: value for name, value in sent.items() if name in HARMLESS_HEADERS}
    return sent


def with_callers_headers(sent: dict[str, str], url: Url, read: Request) -> dict[str, str]:
    """The caller's language and name go with every request, and what may be secret only to the origin that it read."""
    given = {
        name: value
        for name, value in read.headers.items()
        if name in ("accept-language", "user-agent") or (name not in HARMLESS_HEADERS and url.origin == read.url.origin)
    }
    if "cookie" in given and "cookie" in sent:
        return given | sent | {"cookie": f"{given['cookie']}; {sent['cookie']}"}
    return given | sent


def response_head(status: int, headers: Mapping[str, str]) -> web.StreamResponse:
    response = web.StreamResponse(status=status)
    for name, joined in headers.items():
        if name not in _NOT_RETURNED:
            for value in joined.split("\n"):
                response.headers.add(name, _CONTROLS.sub(" ", value))
    return response
