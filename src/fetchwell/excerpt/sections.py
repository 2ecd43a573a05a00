"""The outline, and the section that a heading or a URL's fragment names."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cached_property
from itertools import islice

from fetchwell.core.errors import InvalidRequest, quoted
from fetchwell.core.patterns import lazy_pattern
from fetchwell.excerpt.document import Document, Heading
from fetchwell.excerpt.part import Part
from fetchwell.excerpt.words import key_of, words

_LISTED = 30
_LEAF = lazy_pattern(r"(page=|slide=)\d+")  # a viewer's options may follow: #page=3&zoom=80


class Sections:
    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def _by_key(self) -> dict[str, list[Heading]]:
        found: dict[str, list[Heading]] = {}
        for heading in self._document.headings:
            found.setdefault(heading.key, []).append(heading)
        return found

    def outline(self, start: int, stop: int, max_chars: int | None) -> tuple[str, int]:
        """The headings from `start` that fit, and the offset of the first that does not, or else `stop`."""
        lines: list[str] = []
        size = 0
        for heading in islice(self._document.headings, self._document.headings_up_to(start - 1), None):
            if heading.start >= stop:
                break
            line = f"{'#' * heading.level} {heading.title} ({heading.end - heading.start} chars, at {heading.start})"
            size += len(line) + 1
            if lines and max_chars and size > max_chars:
                return "\n".join(lines), heading.start
            lines.append(line)
        return "\n".join(lines), stop

    def named(self, name: str, anchors: Mapping[str, int]) -> list[tuple[int, int]]:
        """The spans of the sections that `name` fits best. If there is none, the error lists the headings."""
        if not (spans := self._named(name, anchors)):
            raise InvalidRequest(self._not_found(name, key_of(name.rpartition(">")[2])))
        return spans

    def find(self, part: Part, anchors: Mapping[str, int]) -> tuple[int, int] | None:
        """The span of the part's section, or else of its fragment."""
        if part.section:
            return next(iter(self._named(part.section, anchors)), None)
        return self.at_fragment(part.fragment, anchors)

    def _named(self, name: str, anchors: Mapping[str, int]) -> list[tuple[int, int]]:
        """A name is tried as a heading, an anchor, a path, and a part of a heading."""
        same = self._by_key.get(key_of(name), []) if key_of(name) else []
        if found := _closest(same, name):
            return _spans(found)
        if span := self.at_fragment(name.removeprefix("#"), anchors):
            return [span]
        *above, last = name.split(">")
        key, phrase = key_of(last), f" {' '.join(words(last))} "
        found = _under(self._by_key.get(key, []), above) if key else []
        if key and not found:
            holding = [heading for other, alike in self._by_key.items() if key in other for heading in alike]
            found = _under([heading for heading in holding if phrase in f" {' '.join(words(heading.title))} "], above)
        return _spans(_closest(found, last))

    def at_fragment(self, fragment: str, anchors: Mapping[str, int]) -> tuple[int, int] | None:
        """The span that a URL's fragment names. Markdown has no ids, so there it is a heading's slug."""
        document = self._document
        if (leaf := _LEAF.match(fragment)) and leaf[0] in anchors:
            first = anchors[leaf[0]]
            later = (offset for name, offset in anchors.items() if offset > first and name.startswith(leaf[1]))
            return first, min(later, default=len(document.text))
        if (start := anchors.get(fragment)) is not None and start < len(document.text):
            if (heading := document.heading_over(start)) and start < heading.body:
                return heading.start, heading.end
            following = document.headings[(place := document.headings_up_to(start)) : place + 1]
            return start, following[0].start if following else len(document.text)
        if fragment.startswith(("/", "!")) or not (key := key_of(fragment)):  # those are an app's routes
            return None
        slug, _, number = fragment.rpartition("-")  # the second "Usage" is #usage-1
        found = self._by_key.get(key, [])
        if not found and slug and number.isdecimal() and len(number) < 6:
            found = self._by_key.get(key_of(slug), [])[int(number) :]
        return (found[0].start, found[0].end) if found else None

    def _not_found(self, name: str, key: str) -> str:
        if not self._by_key:
            return "This page has no headings, so it has no sections. Use query, or read it whole."
        keys = list(islice(self._by_key, 2000))
        shown = list(dict.fromkeys([*get_close_matches(key[:100], keys, 5), *keys]))[:_LISTED]
        titles = ", ".join(quoted(self._by_key[key][0].title, 80) for key in shown)
        more = ", and more, which outline lists" if len(self._by_key) > _LISTED else ""
        return f"No heading matches {quoted(name, 80)}. The page has: {titles}{more}."


def _closest(headings: list[Heading], name: str) -> list[Heading]:
    """Keys ignore punctuation, but "C++" is not "C#"."""
    wanted = name.strip().lstrip("#").strip().casefold()
    return [heading for heading in headings if heading.title.casefold() == wanted] or headings


def _under(headings: Iterable[Heading], above: list[str]) -> list[Heading]:
    keys = [key for name in above if (key := key_of(name))]

    def fits(heading: Heading) -> bool:
        ancestors = (ancestor.key for ancestor in heading.path[:-1])
        return all(key in ancestors for key in keys)  # `in` uses the iterator up, so the order must hold too

    return sorted(filter(fits, headings) if keys else headings, key=lambda heading: heading.start)


def _spans(headings: list[Heading]) -> list[tuple[int, int]]:
    return [(heading.start, heading.end) for heading in headings]
