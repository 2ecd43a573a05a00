"""Gathers a site's lists of pages, within bounds on requests, bytes, links and time."""

import asyncio
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from fetchwell.convert.listings import LinkList, read_listing
from fetchwell.core.errors import ClientError, FetchError, NoContent, Timeout, TooLarge, timed_out
from fetchwell.core.limits import MAX_DOCUMENT_BYTES, MAX_MAP_BYTES, MAX_MAP_LINKS, MAX_MAP_REQUESTS, MB
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import MapOptions
from fetchwell.engine.workers.converter import Converter
from fetchwell.net.call import Call
from fetchwell.net.messages import new_request
from fetchwell.net.network import Network
from fetchwell.net.policy import Policy
from fetchwell.net.redirects import stays_home
from fetchwell.net.urls import Url, parse_url

_AT_ONCE = 4
_NARROW = "Give the URL of one part of the site, or of one sitemap."


@dataclass(frozen=True, slots=True)
class _File:
    url: str
    is_page: bool = False
    is_guess: bool = field(default=False, compare=False)
    is_sitemap: bool = field(default=False, compare=False)
    """It is known beforehand to be one, in whatever format, or to lead only to them."""


class SiteSurvey:
    def __init__(self, network: Network, converter: Converter, url: Url, options: MapOptions, policy: Policy) -> None:
        policy.check_host(url.host)
        self._network, self._converter = network, converter
        self._url, self._options, self._policy = url, options, policy
        self.folder = _folder_of(url.href)
        self.sites = {_site_of(url.href)}
        """The host that was asked for, and any that it moved to."""
        self._queue = deque(_files_for(url, self.folder))
        self._listings: dict[_File, LinkList] = {}
        """In the order in which they were asked for, which is that of their worth."""
        self._failures: dict[_File, FetchError] = {}
        self._deadline = asyncio.get_running_loop().time() + options.timeout_secs
        self._bytes = 0
        self._stopped: str | None = None

    @property
    def listings(self) -> Iterable[LinkList]:
        return [listing for listing in self._listings.values() if self._wants(listing.is_sitemap)]

    @property
    def failure(self) -> FetchError | None:
        """Why the page itself gave no links."""
        return next((error for file, error in self._failures.items() if file.is_page), None)

    def notices(self) -> Iterator[Notice]:
        if self._stopped:
            yield Notice("stopped_early", f"The search stopped {self._stopped}, so the site may have more.", _NARROW)
        unread = sum(listing.is_cut for listing in self.listings)
        unread += sum(not (file.is_guess and _is_absence(error)) for file, error in self._failures.items())
        if unread:
            yield Notice("unread_lists", f"{unread} of the site's lists could not be read whole. Pages may be missing.")

    async def run(self) -> None:
        running: set[asyncio.Task[None]] = set()
        try:
            async with asyncio.timeout_at(self._deadline):
                while True:
                    while len(running) < _AT_ONCE and (file := self._next_file()):
                        running.add(asyncio.create_task(self._read(file)))
                    if not running:
                        return
                    done, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                    await asyncio.gather(*done)
        except TimeoutError:
            self._stopped = f"after {self._options.timeout_secs:g} s"
            if not any(listing.links for listing in self.listings):
                raise timed_out(self._options.timeout_secs) from None
        finally:
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)

    def _wants(self, is_sitemap: bool) -> bool:
        return self._options.sitemap != ("skip" if is_sitemap else "only")

    def _is_needless(self, file: _File) -> bool:
        """A page, and the lists that it names, may turn out to be of either kind."""
        return file in self._listings or (file.is_guess and not self._wants(file.is_sitemap))

    def _next_file(self) -> _File | None:
        while self._queue and self._is_needless(self._queue[0]):
            self._queue.popleft()
        if not self._queue or self._stopped:
            return None
        if len(self._listings) >= MAX_MAP_REQUESTS:
            self._stopped = f"at {MAX_MAP_REQUESTS} requests"
        elif sum(len(listing.links) for listing in self.listings) >= MAX_MAP_LINKS:
            self._stopped = f"at {MAX_MAP_LINKS:,} links"
        else:
            self._listings[file := self._queue.popleft()] = LinkList()
            return file
        return None

    async def _read(self, file: _File) -> None:
        try:
            listing = self._listings[file] = await self._listing(file)
        except FetchError as error:
            if not (isinstance(error, Timeout) and asyncio.get_running_loop().time() >= self._deadline):
                self._failures[file] = error
            return
        listing.is_sitemap |= file.is_sitemap
        if listing.is_sitemap and not self._wants(is_sitemap=True):
            return
        if listing.moved_to:
            self._queue.appendleft(_File(listing.moved_to, is_page=True))
        wanted = re.findall(r"\w{3,}", f"{self.folder} {self._options.query or ''}".lower())
        likeliest = sorted(listing.lists, key=lambda url: -sum(word in url.lower() for word in wanted))
        self._queue.extend(_File(url, is_sitemap=listing.is_sitemap) for url in likeliest)

    async def _listing(self, file: _File) -> LinkList:
        url, options = parse_url(file.url), self._options
        if url.origin == self._url.origin:
            url = url._replace(credentials=self._url.credentials)
        request = replace(new_request(url, max_bytes=MAX_DOCUMENT_BYTES), spills=True, meter=self._meter)
        request.is_diverted = not stays_home(self._url, url)
        # A site that fails on files which it never promised must not have its breaker opened for that.
        call = Call(
            self._policy,
            options.timeout_secs,
            caller=options.caller,
            cached=True,
            fresh=options.fresh,
            breaker=file.is_page,
        )
        async with call:
            reply = await self._network.get(request, call)
            if file.is_page:
                self.sites.add(_site_of(reply.url.href))
                self._queue.extend(_guesses(reply.url.origin))  # the same ones, unless the site has moved
            source = Source(data=b"", url=reply.url.href, content_type=reply.content_type, truncated=reply.truncated)
            try:
                read = partial(read_listing, is_page=file.is_page)
                listing = await self._converter.parse(read, reply.body, source, call)
                return await self._network.without_secrets(listing, reply.url)
            finally:
                reply.body.release()

    def _meter(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MAX_MAP_BYTES:
            self._stopped = f"at {MAX_MAP_BYTES // MB} MB"
            raise TooLarge(f"The site's lists are over the limit of {MAX_MAP_BYTES // MB} MB. {_NARROW}")


def _files_for(url: Url, folder: str) -> list[_File]:
    near_llms, _, near_sitemap = _guesses(url.origin + folder)
    llms, *others = _guesses(url.origin)
    return [near_llms, llms, _File(url.href, is_page=True), near_sitemap, *others]


def _guesses(base: str) -> list[_File]:
    names = ("llms.txt", "robots.txt", "sitemap.xml")
    return [_File(f"{base}/{name}", is_guess=True, is_sitemap=name != "llms.txt") for name in names]


def _is_absence(error: FetchError) -> bool:
    return isinstance(error, NoContent) or (isinstance(error, ClientError) and error.status != 429)


def _site_of(href: str) -> str:
    return href.split("/")[2].removeprefix("www.")


def _folder_of(href: str) -> str:
    """The folder that the URL names or lies in, without a closing slash."""
    path = "/" + href.partition("?")[0].split("/", 3)[3]
    folder, _, name = path.rpartition("/")
    return folder if not name or re.search(r"\.[a-z]{2,5}$", name) else path
