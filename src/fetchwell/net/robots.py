"""robots.txt as RFC 9309 has it: a missing file allows everything, and one that cannot be had allows nothing."""

from collections.abc import Awaitable, Callable

from cachetools import TTLCache
from protego import Protego

from fetchwell.core.errors import BlockedHost, ClientError, UpstreamFailed
from fetchwell.core.limits import MB
from fetchwell.core.notices import Notice
from fetchwell.net.call import Call
from fetchwell.net.messages import Reply, Request
from fetchwell.net.policy import Policy
from fetchwell.net.urls import Url, parse_url
from fetchwell.system.single_flight import SingleFlight

_MAX_FILE_BYTES = MB // 2
_KEEP_SECS = 3600


class Robots:
    def __init__(self, user_agent: str, get: Callable[[Request, Call], Awaitable[Reply]]) -> None:
        self._user_agent = user_agent
        self._get = get
        self._files: TTLCache[tuple[Policy, str], tuple[Protego, int]] = TTLCache(
            16 * MB, _KEEP_SECS, getsizeof=lambda kept: kept[1] + 1024
        )
        self._downloads: SingleFlight[Protego] = SingleFlight()

    async def check(self, url: Url, call: Call) -> None:
        if not (await self._rules(url, call)).can_fetch(url.href, self._user_agent):
            fact = f"Refused: the robots.txt of {url.host} disallows this URL, and --respect-robots is on."
            raise BlockedHost(Notice("robots_txt", fact))

    async def crawl_delay(self, url: Url, call: Call) -> float:
        return (await self._rules(url, call)).crawl_delay(self._user_agent) or 0

    async def _rules(self, url: Url, call: Call) -> Protego:
        if kept := self._files.get((call.policy, url.origin)):
            return kept[0]
        return await self._downloads.share((call.policy, url.origin, call.caller), lambda: self._download(url, call))

    async def _download(self, url: Url, call: Call) -> Protego:
        request = Request(parse_url("/robots.txt", url), "GET", {}, max_bytes=_MAX_FILE_BYTES)
        try:
            async with Call(call.policy, call.timeout_secs, caller=call.caller) as own_call:
                data = (await self._get(request, own_call)).body.read()
        except ClientError:
            data = b""
        except UpstreamFailed as error:
            raise UpstreamFailed(f"robots.txt could not be read, so the page was not asked for. {error}") from error
        rules = Protego.parse(data.decode("utf-8-sig", "replace"))
        self._files[call.policy, url.origin] = rules, len(data)
        return rules
