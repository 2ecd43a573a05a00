"""Which of the things that a page declares is the one that it is about."""

from contextlib import suppress

from turbohtml import MicrodataItem

from fetchwell.convert.html import ParsedPage
from fetchwell.core.models import Page
from fetchwell.sites.comparison import words
from fetchwell.sites.embedded import Data
from fetchwell.sites.facts.fields import name_of
from fetchwell.sites.schema import kinds_of

_MOST_THINGS = 200
_DEEPEST = 4
_ALIKE = 0.5


class Things:
    """Read before any pass changes the tree."""

    def __init__(self, parsed: ParsedPage) -> None:
        marked = []
        with suppress(RecursionError):  # too deep, or it repeats itself without end
            marked = parsed.document.microdata()
        stated = parsed.metadata.items[:_MOST_THINGS]
        self._sources = (stated, [_as_json(item, _DEEPEST) for item in marked[:_MOST_THINGS]])

    def subject(self, kind: str, page: Page) -> Data | None:
        """The one that the title names. A list has several things, and an article may declare one that it mentions."""
        title = words(f"{page.title} {page.markdown[:200].partition(chr(10))[0]}")
        for items in self._sources:
            things = [Data(item) for item in items if kind in kinds_of(item.get("@type"))]
            scored = [(_likeness(words(name_of(thing)), title), thing) for thing in things]
            likeness, best = max(scored, key=lambda pair: pair[0], default=(0, None))
            is_one = len({name_of(thing) for thing in things}) == 1
            if likeness >= (_ALIKE if is_one else 1) or (is_one and kind == "Recipe"):
                return best
        return None


def _likeness(name: set[str], title: set[str]) -> float:
    return len(name & title) / (min(len(name), len(title)) or 1)


def _as_json(item: MicrodataItem, depth: int) -> dict[str, object]:
    fields = {
        name: [_as_json(value, depth - 1) if isinstance(value, MicrodataItem) else value for value in values]
        for name, values in (item.properties.items() if depth else ())
    }
    return {"@type": (item.type or "").split(), **fields}
