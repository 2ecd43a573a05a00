"""Several pages in one call, which share one `max_chars`."""

from collections.abc import Iterable
from dataclasses import replace

from fetchwell.core.errors import FetchError, InvalidRequest
from fetchwell.core.limits import QUERY_CHARS
from fetchwell.core.models import Page
from fetchwell.engine.batch import Batch
from fetchwell.engine.reader import Reader, Reading
from fetchwell.excerpt import Part, shares


async def read_several(
    reader: Reader, batch: Batch[Reading], given: Iterable[str], part: Part
) -> list[Page | FetchError]:
    urls = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else None
    if urls is None or not all(isinstance(url, str) for url in urls):
        raise InvalidRequest("urls must be a list of strings.")
    if part.start_index:
        raise InvalidRequest("start_index is an offset in one page, so give one URL with it.")
    room = part.max_chars or (QUERY_CHARS if part.query else None)
    is_search = part.query and not part.json_path
    # A search is made later, across all the pages. Any other part's length decides its share of the room.
    alone = Part(section=part.section) if is_search else replace(part, max_chars=room)
    readings: dict[str, Reading] = {}
    by_url: dict[str, Page | FetchError] = {}

    async def note(url: str, outcome: Reading | FetchError) -> None:
        if isinstance(outcome, FetchError):
            by_url[url] = outcome
        else:
            readings[url], by_url[url] = outcome, await _selected(reader, outcome, alone)

    await batch.run(dict.fromkeys(urls), note)
    outcomes = [by_url[url] for url in urls]
    sizes = {place: len(page.markdown) for place, page in enumerate(outcomes) if isinstance(page, Page)}
    if is_search:
        for place, page in zip(sizes, await reader.search([readings[urls[at]] for at in sizes], part), strict=True):
            outcomes[place] = page
    elif room:
        for place, share in shares(sizes, room).items():
            if share < sizes[place]:
                outcomes[place] = await _selected(reader, readings[urls[place]], replace(part, max_chars=share or 1))
    return outcomes


async def _selected(reader: Reader, reading: Reading, part: Part) -> Page | FetchError:
    try:
        return await reader.select(reading, part)
    except FetchError as error:
        return error
