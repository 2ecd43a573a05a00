"""One read: get the whole page, or the copy that a continuation is pinned to, and cut out the part that is wanted."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from cachetools import TTLCache

from fetchwell.core.errors import InvalidRequest, Timeout
from fetchwell.core.limits import COPY_SECS, MB
from fetchwell.core.models import Need, Page
from fetchwell.core.notices import Notice
from fetchwell.core.options import ReadOptions, Style
from fetchwell.engine.copies import PAGE_CHANGED, Copies
from fetchwell.engine.loader import Loader
from fetchwell.engine.needs import need_of, style_for
from fetchwell.engine.workers.converter import Converter
from fetchwell.excerpt import SLOW_PATH, Index, Part, select_across, select_part
from fetchwell.net.call import Call
from fetchwell.net.messages import new_request
from fetchwell.net.policy import Policy
from fetchwell.net.urls import parse_url
from fetchwell.sites.fragments import chosen_by
from fetchwell.system.threads import on_own_thread

_INDEXES_BYTES = 32 * MB
# Up to here, finding a part takes too little time to hold up other calls.
_INLINE_CHARS = 100_000
_MIN_PATH_SECS = 0.5


class Reading(NamedTuple):
    """A whole page, from which a part is yet to be cut."""

    page: Page
    fragment: str
    warning: Notice | None
    keep: Callable[[Iterable[int]], None]
    """Keeps this copy for the offsets that are given out."""
    rest_of_call: Callable[[], Call]
    """Starts the time that the download left over."""


class Reader:
    def __init__(self, loader: Loader, converter: Converter) -> None:
        self._converter = converter
        self._loader = loader
        self._copies = Copies()
        self._indexes: TTLCache[Hashable, Index] = TTLCache(_INDEXES_BYTES, COPY_SECS, getsizeof=attrgetter("weight"))

    async def read(self, address: str, options: ReadOptions, policy: Policy, *, breaker: bool = True) -> Page:
        part = Part.of(options)  # first, so that a bad option costs no download
        return await self.select(await self.open(address, options, policy, breaker=breaker), part)

    async def open(self, address: str, options: ReadOptions, policy: Policy, *, breaker: bool = True) -> Reading:
        url, style = parse_url(address), Style.of(options)
        if options.ignore_fragment and chosen_by(url.fragment):
            url = parse_url(address.partition("#")[0])
        request = new_request(url, headers=options.headers)
        render = "always" if options.wait_secs and options.render == "auto" else options.render
        fragment = "" if options.ignore_fragment else url.fragment
        need = need_of(options, fragment)
        if not style.keep_rest and (options.section or (fragment and not options.query)):
            need = replace(need, section=options.section, fragment=fragment)
        place = (url.href, chosen_by(url.fragment), need.page)
        key = (policy, options.caller, place, request.header_digest, style, render)
        offset = options.start_index
        pinned = self._copies.pinned(key, url.fragment, offset) if offset and not options.fresh else None
        pinned = pinned if pinned and need.is_met_by(pinned.page) else None
        call = _call(options, policy, breaker, need)
        copy = pinned or await self._loader.load(request, style_for(style, options, fragment), render, call)
        is_secret = request.has_credentials
        return Reading(
            page=copy.page,
            fragment="" if options.ignore_fragment else copy.redirect_fragment or url.fragment,
            warning=self._copies.warning(key, url.fragment, offset, copy) if offset else None,
            keep=partial(self._copies.keep, key, url.fragment, copy, is_latest=not pinned, is_secret=is_secret),
            rest_of_call=partial(Call, policy, max(call.seconds_left, _MIN_PATH_SECS), caller=options.caller),
        )

    async def select(self, reading: Reading, part: Part) -> Page:
        page, warning = reading.page, reading.warning
        if reading.fragment:
            part = replace(part, fragment=reading.fragment)
        if warning:
            if warning.code == PAGE_CHANGED and (part.start_index or 0) >= len(page.markdown):
                raise InvalidRequest(warning)
            page = replace(page, notices=(warning, *page.notices))
        if part.json_path:
            page = await self._select_killably(page, part, reading.rest_of_call())
        elif not part.is_all_of(page):
            page = await self._select(page, part)
        reading.keep(page.offsets)
        return page

    async def _select_killably(self, page: Page, part: Part, call: Call) -> Page:
        try:
            async with call:
                return await self._converter.run_killably(select_part, page, part, call=call)
        except Timeout:
            if call.expired:
                raise Timeout(SLOW_PATH) from None
            raise

    async def search(self, readings: Sequence[Reading], part: Part) -> list[Page]:
        """Rank the passages of several pages together."""
        pages = [(self._index(reading.page), reading.page) for reading in readings]
        found = await on_own_thread(lambda: select_across(pages, part))
        for reading, page in zip(readings, found, strict=True):
            reading.keep(page.offsets)
        return found

    def _index(self, page: Page) -> Index:
        if (index := self._indexes.get(key := (page.markdown, page.rest))) is None:
            index = Index(*key)
            with suppress(ValueError):  # too large to keep
                self._indexes[key] = index
        return index

    async def _select(self, page: Page, part: Part) -> Page:
        index = self._index(page)
        if part.query or len(page.markdown) > _INLINE_CHARS:  # the first query also loads its weights
            return await on_own_thread(lambda: index.select(page, part))
        return index.select(page, part)


def _call(options: ReadOptions, policy: Policy, breaker: bool, need: Need) -> Call:
    # Where another process gave the offset, the reply that it left in a shared cache is the nearest thing to its copy.
    age = COPY_SECS if options.start_index else 0
    return Call(
        policy,
        options.timeout_secs,
        caller=options.caller,
        cached=True,
        fresh=options.fresh,
        accepts_age=age,
        breaker=breaker,
        need=need,
        max_age=options.max_age_secs or math.inf,
        wait_secs=options.wait_secs or 0,
    )
