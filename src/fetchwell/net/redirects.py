"""From one hop to the next, by the Fetch standard's rules. Secrets stay with the origin that they were meant for."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import yarl

from fetchwell.core.errors import BlockedHost, InvalidUrl, UpstreamFailed
from fetchwell.core.limits import MAX_REDIRECTS
from fetchwell.core.patterns import lazy_pattern
from fetchwell.net.messages import BODY_HEADERS, HARMLESS_HEADERS, Reply, Request, add_header
from fetchwell.net.urls import UnsupportedScheme, Url, parse_url

if TYPE_CHECKING:
    from aiohttp import CookieJar

_REFRESH = lazy_pattern(r"(?P<wait>\d{1,9})[\d.]*+[;,\s]++(?:url\s*=\s*)?(?P<target>.+)", re.IGNORECASE | re.ASCII)
_IMMEDIATE_SECS = 1


class Chain:
    """The redirects of one call, and the cookies that they set, which end with it."""

    __slots__ = ("_cookies", "_followed")

    def __init__(self) -> None:
        self._followed = 0
        self._cookies: CookieJar | None = None

    def follow(self, request: Request, reply: Reply, target: str) -> Request:
        """The request that `reply` sends us on to, by its Location or by a meta refresh."""
        self._followed += 1
        if self._followed > MAX_REDIRECTS:
            raise UpstreamFailed(f"Gave up after {MAX_REDIRECTS} redirects, at {reply.url.host}. It may be a loop.")
        try:
            url = parse_url(target, reply.url)
        except UnsupportedScheme as error:
            raise BlockedHost(f"Refused a redirect from {reply.url.host}. {error}") from None
        except InvalidUrl as error:
            raise UpstreamFailed(f"{reply.url.host} sent a broken redirect. {error}") from None
        if "#" not in target:
            url = url._replace(fragment=reply.url.fragment)

        if cookies := reply.headers.get("set-cookie"):
            if self._cookies is None:
                from aiohttp import CookieJar  # not at the top: credentials are checked before it loads

                self._cookies = CookieJar(unsafe=True, quote_cookie=False)  # "unsafe": IP hosts count too
            self._cookies.update_cookies_from_headers(cookies.split("\n"), yarl.URL(reply.url.href, encoded=True))

        kept = set(request.headers) if url.origin == request.url.origin == reply.url.origin else set(HARMLESS_HEADERS)
        method, body = request.method, request.body
        if (reply.status in (301, 302) and method == "POST") or (reply.status == 303 and method not in ("GET", "HEAD")):
            method, body = "GET", None
            kept -= BODY_HEADERS
        headers = {name: value for name, value in request.headers.items() if name in kept}
        is_diverted = request.is_diverted or not (stays_home(request.url, reply.url) and stays_home(reply.url, url))
        return replace(request, url=url, method=method, headers=headers, body=body, is_diverted=is_diverted)

    def with_cookies(self, request: Request) -> Request:
        if self._cookies is None:
            return request
        headers = dict(request.headers)
        for name, cookie in self._cookies.filter_cookies(yarl.URL(request.url.href, encoded=True)).items():
            if (pair := f"{name}={cookie.coded_value}").isprintable():
                add_header(headers, "cookie", pair)
        return replace(request, headers=headers)


def stays_home(start: Url, end: Url) -> bool:
    """Whether `end` is of the same origin, or is its step up to HTTPS."""
    return end.origin == start.origin or ((start.port, end.port) == (80, 443) and end.host == start.host)


def refresh_target(reply: Reply) -> str | None:
    """The other page that a Refresh header leads to. A page that is shown for a while first is what was asked for."""
    refresh = _REFRESH.match(reply.headers.get("refresh", ""))
    if refresh and reply.status < 300 and (int(refresh["wait"]) <= _IMMEDIATE_SECS or reply.body.is_blank):
        target = refresh["target"]
        if target[0] in "'\"":
            target = target[1:].partition(target[0])[0]
        with suppress(InvalidUrl):
            if parse_url(target, reply.url).href != reply.url.href:
                return target
    return None
