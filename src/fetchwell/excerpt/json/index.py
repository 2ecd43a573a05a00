"""Finding a part of a JSON page."""

from typing import TYPE_CHECKING

from fetchwell.core.errors import InvalidRequest, TooLarge
from fetchwell.core.limits import QUERY_CHARS
from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.excerpt.json.selection import JsonSelection
from fetchwell.excerpt.part import Part, part_of

if TYPE_CHECKING:
    from fetchwell.excerpt.json.items import Items

_WITHOUT = "Read it without {json_path}."
_NOT_JSON = Notice("not_json", "The page is not JSON.", _WITHOUT)
_TOO_DEEP = Notice("too_deep", "The JSON or the path is nested too deeply to follow.", _WITHOUT)


class JsonIndex:
    """It keeps only the items for a query. Parsed values are ten times the size of their text, and quick to make."""

    def __init__(self, span: slice | None) -> None:
        self._span = span
        self._items: tuple[Items, list[Notice]] | None = None

    def select(self, page: Page, part: Part, shown: set[str]) -> tuple[Page, bool]:
        """The part and True, or else a text to cut or search as any other: what the path selects, or the page."""
        try:
            return self._select(page, part, shown)
        except RecursionError:
            if part.json_path:
                raise TooLarge(_TOO_DEEP) from None
        except InvalidRequest:
            if part.json_path:
                raise
        return page, False

    def _select(self, page: Page, part: Part, shown: set[str]) -> tuple[Page, bool]:
        if part.json_path:
            selection = self._selection(page, part.json_path.strip())
            if part.outline:
                return selection.outline(page, part.max_chars), True
            if part.query and (found := _answer(page, _items_of(selection), part, shown)):
                return found, True
            return selection.values(page), False
        if not part.query:
            return self._selection(page, None).outline(page, part.max_chars), True
        self._items = self._items or _items_of(self._selection(page, None))
        found = _answer(page, self._items, part, shown)
        return found or page, bool(found)

    def _selection(self, page: Page, path: str | None) -> JsonSelection:
        if self._span is None:
            raise InvalidRequest(_NOT_JSON)
        return JsonSelection(page.markdown[self._span], path, may_be_cut=page.truncated)


def _items_of(selection: JsonSelection) -> "tuple[Items, list[Notice]]":
    from fetchwell.excerpt.json.items import Items, items_of  # only a query needs numpy

    return items_of(selection.nodes[0]) if selection.is_single else Items(selection.nodes), selection.notices


def _answer(page: Page, searchable: "tuple[Items, list[Notice]]", part: Part, shown: set[str]) -> Page | None:
    items, notices = searchable
    found = items.find(part.query or "", part.max_chars or QUERY_CHARS, shown)
    return part_of(page, found.markdown, [*notices, *found.notices]) if found else None
