"""Several pages within one `max_chars`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fetchwell.core.limits import QUERY_CHARS
from fetchwell.core.models import Page
from fetchwell.excerpt.index import Index
from fetchwell.excerpt.part import Part
from fetchwell.system.forks import no_fork


def shares(sizes: Mapping[int, int], room: int) -> dict[int, int]:
    """Equal shares, except that what a short page does not need goes to the longer ones."""
    given = {}
    for done, place in enumerate(sorted(sizes, key=sizes.__getitem__)):
        given[place] = min(sizes[place], room // (len(sizes) - done))
        room -= given[place]
    return given


def select_across(pages: Sequence[tuple[Index, Page]], part: Part) -> list[Page]:
    """Each page with its share of the best passages of them all.

    The items of JSON cannot be ranked beside passages, so each reply that has some takes a share of the room.
    """
    room = part.max_chars or QUERY_CHARS
    is_json = [index.is_json for index, _ in pages]
    found = _search(pages, part, [room] * len(pages), room)
    sizes = {place: len(page.markdown) for place, page in enumerate(found)}
    if sum(sizes.values()) <= room:
        return found
    given = shares(sizes, room)
    for_text = sum(share for place, share in given.items() if not is_json[place])
    return _search(pages, part, [given[place] for place in sizes], for_text)


def _search(pages: Sequence[tuple[Index, Page]], part: Part, for_json: Sequence[int], for_text: int) -> list[Page]:
    with no_fork:
        from fetchwell.excerpt.answers import answer

    scopes = [index.searchable(page, part) for index, page in pages if not index.is_json]
    passages = iter(answer(scopes, part.query or "", for_text or 1))
    shown: set[str] = set()
    return [
        index.select(page, replace(part, max_chars=room or 1), shown) if index.is_json else next(passages)
        for (index, page), room in zip(pages, for_json, strict=True)
    ]
