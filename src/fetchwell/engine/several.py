"""Several pages in one call, which share one `max_chars`."""

from collections.abc import Iterable
from dataclasses import replace

from fetchwell.core.errors import FetchError, InvalidRequest
from fetchwell.core.models import Page
from fetchwell.engine.batch import Batch
from fetchwell.engine.reader import Reader, Reading
from fetchwell.excerpt import Part


async def read_several(
    reader: Reader, batch: Batch[Reading], given: Iterable[str], part: Part
) -> list[Page | FetchError]:
    urls = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else None
    if urls is None or not all(isinstance(url, str) for url in urls):
        raise InvalidRequest("urls must be a list of strings.")
    if part.start_index:
        raise InvalidRequest("start_index is an offset in one page, so give one URL with it.")
    is_search = part.query and not part.json_path
    outcomes: dict[str, Page | FetchError] = {}
    readings: dict[str, Reading] = {}

    async def note(url: str, outcome: Reading | FetchError) -> None:
        if isinstance(outcome, FetchError):
            outcomes[url] = outcome
            return
        try:
            # Its length decides its share. A search is made later, across all the pages.
            scope = Part(section=part.section) if is_search else replace(part, max_chars=None)
            outcomes[url], readings[url] = await reader.select(outcome, scope), outcome
        except FetchError as error:
            outcomes[url] = error

    await batch.run(dict.fromkeys(urls), note)
    read = [url for url in dict.fromkeys(urls) if url in readings]
    if is_search:
        outcomes.update(zip(read, await reader.search([readings[url] for url in read], part), strict=True))
    elif part.max_chars:
        sizes = {url: len(page.markdown) for url, page in outcomes.items() if isinstance(page, Page)}
        for url, share in _shares(sizes, part.max_chars).items():
            if share < sizes[url]:
                outcomes[url] = await reader.select(readings[url], replace(part, max_chars=max(share, 1)))
    return [outcomes[url] for url in urls]


def _shares(sizes: dict[str, int], room: int) -> dict[str, int]:
    """Equal shares, except that what a short page does not need goes to the longer ones."""
    shares = {}
    for done, url in enumerate(sorted(sizes, key=sizes.__getitem__)):
        shares[url] = min(sizes[url], room // (len(sizes) - done))
        room -= shares[url]
    return shares
