"""robots.txt as RFC 9309 has it: a missing file allows everything, and one that cannot be had allows nothing."""

import re
from collections.abc import Awaitable, Callable

from cachetools import TTLCache
from protego import Protego

from fetchwell.core.errors import BlockedHost, ClientError, NoContent, UpstreamFailed
from fetchwell.core.limits import MB
from fetchwell.core.notices import Notice
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request
from fetchwell.net.policy import Policy
from fetchwell.net.urls import Url, parse_url
from fetchwell.system.single_flight import SingleFlight

_MAX_FILE_BYTES = MB // 2
_KEEP_SECS = 3600
_AGENT_LINE = re.compile(r"^[ \t]*user[ -]?agent\b[ \t]*:?[ \t]*(?P<token>\*(?![\w-])|[\w-]*)[^\n]*", re.I | re.M)
_US, _OTHERS = "self", "other"


class Robots:
    def __init__(self, user_agent: str, get: Callable[[Request, Call], Awaitable[Reply]]) -> None:
        self._tokens = _product_tokens(user_agent)
        self._get = get
        self._files: TTLCache[tuple[Policy, str], tuple[Protego, int]] = TTLCache(
            16 * MB, _KEEP_SECS, getsizeof=lambda kept: kept[1] + 1024
        )
        self._downloads: SingleFlight[Protego] = SingleFlight()

    async def check(self, url: Url, call: Call) -> None:
        if not (await self._rules(url, call)).can_fetch(url.href, _US):
            fact = f"Refused: the robots.txt of {url.host} disallows this URL, and --respect-robots is on."
            raise BlockedHost(Notice("robots_txt", fact))

    async def crawl_delay(self, url: Url, call: Call) -> float:
        return (await self._rules(url, call)).crawl_delay(_US) or 0

    async def _rules(self, url: Url, call: Call) -> Protego:
        if kept := self._files.get((call.policy, url.origin)):
            return kept[0]
        return await self._downloads.share((call.policy, url.origin, call.caller), lambda: self._download(url, call))

    async def _download(self, url: Url, call: Call) -> Protego:
        request = Request(parse_url("/robots.txt", url), "GET", {}, max_bytes=_MAX_FILE_BYTES)
        try:
            async with Call(call.policy, call.timeout_secs, caller=call.caller) as own_call:
                data = (await self._get(request, own_call)).body.read()
        except (ClientError, NoContent):
            data = b""
        except UpstreamFailed as error:
            raise UpstreamFailed(f"robots.txt could not be read, so the page was not asked for. {error}") from error
        text = "\n".join(data.decode("utf-8-sig", "replace").splitlines())
        rules = Protego.parse(_AGENT_LINE.sub(self._renamed, text))
        self._files[call.policy, url.origin] = rules, len(data)
        return rules

    def _renamed(self, line: re.Match[str]) -> str:
        """Protego matches a group's name by prefix, and RFC 9309 as a whole, so we tell it which groups are ours."""
        token = line["token"].lower()
        return f"User-agent: {'*' if token == '*' else _US if token in self._tokens else _OTHERS}"


def _product_tokens(user_agent: str) -> set[str]:
    """Of `Mozilla/5.0 (compatible; Tidebot/2.1)`, the name in brackets. Otherwise each product outside them."""
    user_agent = user_agent.lower()
    named = re.findall(r"\bcompatible; *([\w-]+)", user_agent)
    return set(named or re.findall(r"(?:^|\s)([\w-]+)(?=/|\s|$)", re.sub(r"\(.*\)", "", user_agent)))
