"""The engine's one entrance. Every door, the blocking Client among them, goes through AsyncClient."""

import os
from collections.abc import Awaitable, Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Self

from fetchwell.api.arguments import MapArguments, ReadArguments, ReadManyArguments
from fetchwell.api.signatures import method_takes
from fetchwell.convert.ocr import is_installed as has_ocr
from fetchwell.core import limits
from fetchwell.core.errors import Closed, FetchError, InvalidRequest, check_range, check_switch, quoted
from fetchwell.core.limits import DEFAULT_MAX_BYTES, DEFAULT_TIMEOUT_SECS, MB
from fetchwell.core.models import Page, Response, Saved, SiteMap
from fetchwell.core.options import BatchOptions, ReadOptions
from fetchwell.engine.browser import Browser
from fetchwell.engine.loader import Loader
from fetchwell.engine.reader import Reader
from fetchwell.engine.workers.converter import Converter
from fetchwell.excerpt import Part
from fetchwell.net.cache import Cache
from fetchwell.net.call import Call
from fetchwell.net.dns import Lookup, system_lookup
from fetchwell.net.identity import Identity
from fetchwell.net.messages import new_request
from fetchwell.net.network import Network
from fetchwell.net.policy import Policy, narrowed
from fetchwell.net.proxies import Proxies
from fetchwell.net.replies import as_response
from fetchwell.net.stores import MemoryStore, Store
from fetchwell.net.transport import Transport
from fetchwell.net.trust import Trust
from fetchwell.net.urls import parse_url
from fetchwell.version import USER_AGENT, __version__

if TYPE_CHECKING:
    from fetchwell.engine.batch import Gate
    from fetchwell.net.credentials import Credentials


class AsyncClient:
    """Holds connections, the cache and the breakers. Use it on one event loop, and close it when done.

    Of the environment it reads only where certificates are, unless `trust_env` is on.

    Args:
        policy: Which hosts may be reached. By default, the public web.
        contact: An email address or URL, added to the user agent.
        signing_key: The file of an Ed25519 key that signs every request by Web Bot Auth.
        signature_agent: The https:// origin that publishes that key.
        credentials: Headers for named hosts, or a file of them. They go nowhere else, and no result shows them.
        proxy: An http://, https:// or socks5:// proxy for every request, or "off".
        trust_env: Without `proxy`, obey HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY.
        proxy_resolves: Give the proxy names, not the addresses that the guard passed. It then decides where they lead.
        ca_file: PEM or DER certificates to trust beside the system's.
        resolver: A blocking function from a host name to its addresses, in place of the system's.
        cache: A folder for a cache on disk. Without one, the cache is in memory.
        cache_for: Keep any successful GET for this many seconds, whatever the site says.
        cache_mb: The cache's size. 0 turns it off.
        workers: By default, only documents are converted in killable processes, up to one a core. With a number,
            everything is, in up to that many. 0 converts on threads, which cannot be stopped and have no memory cap.
        browser: True to use a Chromium if one is found, False never to, or the path of one.
        ocr: Read scans and pictures of text, if the extra fetchwell[ocr] is installed.
    """

    def __init__(
        self,
        *,
        policy: Policy | None = None,
        user_agent: str = USER_AGENT,
        contact: str | None = None,
        accept_language: str | None = None,
        signing_key: str | os.PathLike[str] | None = None,
        signature_agent: str | None = None,
        credentials: "Mapping[str, Mapping[str, str]] | str | os.PathLike[str] | Credentials | None" = None,
        proxy: str | None = None,
        trust_env: bool = False,
        proxy_resolves: bool = False,
        ca_file: str | os.PathLike[str] | None = None,
        resolver: Lookup = system_lookup,
        respect_robots: bool = False,
        cache: str | os.PathLike[str] | None = None,
        cache_for: float = 0,
        cache_mb: int | None = None,
        workers: int | Converter | None = None,
        browser: str | bool = True,
        ocr: bool = True,
    ) -> None:
        if cache_mb is None:
            cache_mb = limits.DISK_CACHE_MB if cache else limits.MEMORY_CACHE_MB
        for name, value in (("cache_for", cache_for), ("cache_mb", cache_mb)):
            if not (isinstance(value, int | float) and value >= 0):
                raise InvalidRequest(f"{name} must be a number, 0 or more, not {quoted(repr(value), 40)}.")
        check_switch("respect_robots", respect_robots)
        check_switch("ocr", ocr)
        if not isinstance(browser, bool | str | os.PathLike):
            raise InvalidRequest("browser must be true, false or the path of a Chromium.")
        self._converter = workers if isinstance(workers, Converter) else Converter(workers)
        self.policy = policy or Policy()
        self._identity = Identity(
            user_agent,
            contact=contact,
            accept_language=accept_language,
            signing_key=signing_key,
            signature_agent=signature_agent,
        )
        self.user_agent = self._identity.headers["user-agent"]
        self._open_policy = replace(self.policy, allow_private=True)
        # An API's answers are cached only if the operator asked for a cache.
        self._caches_fetch = bool(cache or cache_for)

        proxies = Proxies(proxy, trust_env=trust_env, resolves=proxy_resolves)
        transport = Transport(self._identity, proxies, Trust(ca_file), resolver)
        http_cache = None
        if cache_mb:
            store: Store = MemoryStore(cache_mb * MB)
            if cache:
                from fetchwell.net.disk_store import DiskStore

                store = DiskStore(cache, cache_mb * MB)
            route = repr((proxies.route, ca_file and os.fspath(ca_file)))
            http_cache = Cache(store, keep_secs=cache_for, default_headers=transport.headers, route=route)
        logins = None
        if credentials is not None:
            from fetchwell.net.credentials import Credentials

            logins = credentials if isinstance(credentials, Credentials) else Credentials(credentials)
        self._network = Network(transport, http_cache, logins, respect_robots=respect_robots)
        self._browser = Browser(self._network, browser)
        self._ocr = ocr
        self._loader = Loader(self._network, self._converter, self._browser, ocr=ocr)
        self._gate: Gate | None = None
        self._reader = Reader(self._loader, self._converter)
        self._closed = False

    async def __aenter__(self) -> Self:
        self._converter.start()
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Calls that still need the network or a worker fail."""
        self._closed = True
        await self._browser.close()
        await self._converter.close()
        await self._network.close()

    def narrowed(self, policy: Policy) -> Self:
        """This client, for a caller who may reach only the hosts that `policy` lets through as well.

        It shares the workers and the browser, but no connection or cached page. Close the original, not this one.
        """
        view = copy(self)
        view.policy, view._open_policy = narrowed(self.policy, policy), narrowed(self._open_policy, policy)
        return view

    def gated(self, gate: "Gate") -> Self:
        """This client, for a server that holds each URL of `read_many` to a caller's limits."""
        view = copy(self)
        view._gate = gate
        return view

    @method_takes(ReadArguments)
    async def read(self, asked: ReadArguments) -> Page:
        """Read a page or document as Markdown: all of it, unless a part is asked for or the URL's fragment names one.

        `query`, `outline`, `section`, `max_chars` and `start_index` ask for a part. `selector`, `full_page`, `links`
        and `images` shape the Markdown.
        """
        return await self._reader.read(asked.url, asked, self._policy_for(asked.allow_private))

    @method_takes(ReadManyArguments)
    async def read_many(self, asked: ReadManyArguments) -> list[Page | FetchError]:
        """Read URLs at once and politely, and give a Page or a FetchError for each, in order.

        The pages share `max_chars`. With `query`, each holds those of its passages that are among the best of them all.
        """
        from fetchwell.engine.batch import Batch
        from fetchwell.engine.several import read_several

        read = partial(self._reader.open, options=asked, policy=self._policy_for(asked.allow_private), breaker=False)
        pace = BatchOptions(patience=asked.timeout_secs)
        batch = Batch(read=read, crawl_delay=self.crawl_delay, options=pace, gate=self._gate)
        return await read_several(self._reader, batch, asked.urls, Part.of(asked))

    @method_takes(MapArguments)
    async def map(self, asked: MapArguments) -> SiteMap:
        """List a site's pages from its llms.txt, sitemaps and feeds, and this page's links. No crawl is made."""
        from fetchwell.engine.map import SiteSurvey, map_site

        policy = self._policy_for(asked.allow_private)
        return await map_site(SiteSurvey(self._network, self._converter, parse_url(asked.url), asked, policy), asked)

    async def read_each(
        self,
        urls: Iterable[str],
        deliver: Callable[[str, Page | FetchError], Awaitable[None]],
        options: ReadOptions,
        pace: BatchOptions,
    ) -> None:
        """Read any number of URLs politely, and hand each result to `deliver` as it comes, so that none pile up."""
        from fetchwell.engine.batch import Batch

        Part.of(options)  # a bad option is one error, not one for each URL
        read = partial(
            self._reader.read, options=options, policy=self._policy_for(options.allow_private), breaker=False
        )
        await Batch(read=read, crawl_delay=self.crawl_delay, options=pace).run(urls, deliver)

    async def fetch(
        self,
        url: str,
        method: str = "GET",
        headers: Mapping[str, str] | None = None,
        body: str | bytes | None = None,
        *,
        max_bytes: int = DEFAULT_MAX_BYTES,
        timeout_secs: float = DEFAULT_TIMEOUT_SECS,
        allow_private: bool = False,
        fresh: bool = False,
        caller: str = "",
    ) -> Response:
        """Send one request and follow its redirects. A status of 400 or more raises."""
        check_range("max_bytes", max_bytes, limits.MAX_BYTES)
        check_switch("fresh", fresh)
        request = new_request(parse_url(url), method, headers, body, max_bytes)
        policy = self._policy_for(allow_private)
        async with Call(policy, timeout_secs, caller=caller, cached=self._caches_fetch, fresh=fresh) as call:
            return as_response(request, await self._network.get(request, call))

    async def save(
        self,
        url: str,
        path: str | os.PathLike[str],
        *,
        overwrite: bool = False,
        within: str | os.PathLike[str] | None = None,
        headers: Mapping[str, str] | None = None,
        max_bytes: int = limits.MAX_BYTES,
        timeout_secs: float = DEFAULT_TIMEOUT_SECS,
        allow_private: bool = False,
        fresh: bool = False,
        caller: str = "",
    ) -> Saved:
        """Download to a file, whole or not at all. With `within`, `path` starts at that folder and cannot leave it."""
        from fetchwell.engine.save import save
        from fetchwell.system.files import Target

        check_range("max_bytes", max_bytes, limits.MAX_BYTES)
        check_switch("fresh", fresh)
        check_switch("overwrite", overwrite)
        request = new_request(parse_url(url), headers=headers, max_bytes=max_bytes)
        call = Call(
            self._policy_for(allow_private), timeout_secs, caller=caller, cached=self._caches_fetch, fresh=fresh
        )
        return await save(self._network, request, call, Target(path, within, overwrite))

    async def crawl_delay(self, url: str) -> float:
        """The seconds between requests that the site's robots.txt asks for. 0 unless `respect_robots` is on."""
        robots = self._network.robots
        return await robots.crawl_delay(parse_url(url), Call(self.policy, DEFAULT_TIMEOUT_SECS)) if robots else 0

    def status(self) -> dict[str, Any]:
        """The limits, the policy, and which optional parts are present."""
        signer = self._identity.signer
        return {
            "version": __version__,
            "user_agent": self.user_agent,
            **({"public_key": signer.public_key} if signer else {}),
            "limits": limits.summary(),
            "policy": self.policy.to_dict() | {"respect_robots": self._network.robots is not None},
            "optional": {
                "browser": self._browser.find() is not None,
                "cluster": all(map(find_spec, ("psycopg", "redis"))),
                "ocr": self._ocr and has_ocr(),
            },
        }

    def _policy_for(self, allow_private: bool) -> Policy:
        if self._closed:
            raise Closed
        check_switch("allow_private", allow_private)
        return self._open_policy if allow_private else self.policy
