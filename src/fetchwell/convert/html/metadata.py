"""What a page says about itself in `<meta>`, `<link>` and JSON-LD."""

import json
from collections.abc import Iterator
from functools import cached_property
from html import unescape
from typing import Any

from turbohtml import Document

from fetchwell.convert.text.addresses import absolute, is_plain
from fetchwell.convert.text.characters import single_line
from fetchwell.core.patterns import lazy_pattern

Item = dict[str, Any]

_LONGEST_VALUE = 1000
_ARTICLE = lazy_pattern(r"Article|Posting|Report|Recipe|Review|Question")
_SCHEMA_TYPE = lazy_pattern(r'"@type"\s*:\s*(?:\[\s*)?"(\w{1,40})"')
_JSON = json.JSONDecoder(strict=False)  # sites leave raw line feeds in strings
_DESCRIPTION_NAMES = ("description", "og:description", "twitter:description")
_AUTHOR_NAMES = ("author", "citation_author", "dc.creator", "article:author")
_DATE_NAMES = (
    *("article:published_time", "datepublished", "citation_publication_date", "citation_date", "dc.date"),
    *("dcterms.date", "dc.date.issued", "date", "pubdate", "parsely-pub-date"),
)


class Metadata:
    """Read before any pass changes the tree."""

    def __init__(self, document: Document, url: str | None) -> None:
        self.tags: dict[str, str] = {}
        """The content of each `<meta>`, by its name in lower case."""
        for tag in document.select("meta[content]"):
            name = tag.attr("property") or tag.attr("name") or tag.attr("itemprop") or tag.attr("http-equiv")
            if name and (content := tag.attr("content")):
                self.tags.setdefault(name.lower(), content)
        self._json_ld = [script.text for script in document.select('script[type*="ld+json" i]')]
        self.items = sorted(_items(self._json_ld), key=_is_no_article) if self._json_ld else []
        """The things that the JSON-LD describes, articles first."""
        title = document.select_one("title:not(svg *)")
        canonical = document.select_one("link[rel=canonical i][href]")
        address = (canonical.attr("href") if canonical else None) or self.tags.get("og:url")
        language = document.root.attr("lang") or document.root.attr("xml:lang") if document.root else None

        self.base = _base_of(document, url)
        self.title = _first(title.text if title else None) or ""
        self.site_name = self._meta("og:site_name", "application-name") or _first(self._linked("publisher"))
        self.description = self._meta(*_DESCRIPTION_NAMES) or _first(self._linked("description"))
        authors = (self._linked("author"), *map(self.tags.get, _AUTHOR_NAMES))
        self.author = _first(*[name for name in authors if name and not name.startswith("http")])
        self.date = _first(self._linked("datePublished")) or self._meta(*_DATE_NAMES) or _shown_date(document)
        self.language = (
            _first(language) or self._meta("content-language", "og:locale") or _first(self._linked("inLanguage"))
        )
        self.canonical_url = absolute(address, self.base) if address else None

    @property
    def stand_in_title(self) -> str:
        return self._meta("og:title", "twitter:title") or _first(self._linked("headline")) or ""

    def article(self) -> tuple[str, str] | None:
        """The headline and the body of an article that is given whole in JSON-LD."""
        for item in self.items:
            body = item.get("articleBody") or (None if _is_no_article(item) else item.get("text"))
            if isinstance(body, str) and body.strip():
                return _first(self._name(item.get("headline") or item.get("name"))) or self.title, body
        return None

    def schema_types(self) -> list[str]:
        """Every type that the JSON-LD names, however deep."""
        return list(dict.fromkeys(_SCHEMA_TYPE.findall("".join(self._json_ld))))

    def _meta(self, *names: str) -> str | None:
        return _first(*map(self.tags.get, names))

    def _linked(self, key: str) -> str | None:
        for item in self.items:
            if value := item.get(key):
                if isinstance(value, list):
                    return ", ".join(dict.fromkeys(filter(None, map(self._name, value[:20]))))
                return self._name(value)
        return None

    def _name(self, value: object) -> str | None:
        if isinstance(value, dict):
            value = value.get("name") or self._by_id.get(str(value.get("@id")), {}).get("name")
        return unescape(value) if isinstance(value, str) else None

    @cached_property
    def _by_id(self) -> dict[str, Item]:
        return {str(item["@id"]): item for item in self.items if "@id" in item}


def _base_of(document: Document, url: str | None) -> str | None:
    if url and document.select_one("base[href]") is None and is_plain(url):
        return url
    base = document.base_url(url or "") or None
    return url if base and not base.startswith(("http://", "https://")) else base


def _is_no_article(item: Item) -> bool:
    return _ARTICLE.search(str(item.get("@type"))) is None


def _items(json_ld: list[str]) -> Iterator[Item]:
    pending: list[Any] = []
    for text in json_ld:
        try:
            pending.append(_JSON.decode(text))
        except (ValueError, RecursionError):
            continue
    pending.reverse()
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += reversed(value)
        elif isinstance(value, dict):
            yield value
            pending += [value.get("mainEntity"), value.get("@graph")]


def _shown_date(document: Document) -> str | None:
    time = document.select_one("time:is([pubdate],[itemprop=datePublished],article *)")
    return _first(time.attr("datetime")) if time else None


def _first(*values: str | None) -> str | None:
    for value in values:
        if value and (line := single_line(value)):
            return line[:_LONGEST_VALUE]
    return None
