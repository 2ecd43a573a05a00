"""What a site reader is given."""

from functools import cached_property
from urllib.parse import SplitResult, urlsplit

from turbohtml import Element

from fetchwell.convert.html import ParsedPage
from fetchwell.convert.html.tree import make
from fetchwell.convert.second_urls import second_source
from fetchwell.convert.text.addresses import absolute
from fetchwell.core.models import Source


class SitePage:
    """A page as it was sent, with its scripts and hidden parts. A reader that returns None must not have changed it."""

    def __init__(self, parsed: ParsedPage) -> None:
        self.document = parsed.document
        self.metadata = parsed.metadata
        self.url = parsed.source.url or parsed.metadata.canonical_url or ""
        self.embedded: list[Element] = []
        self._source = parsed.source

    @cached_property
    def _parts(self) -> SplitResult:
        try:
            return urlsplit(self.url)
        except ValueError:
            return urlsplit("")

    @cached_property
    def host(self) -> str:
        return (self._parts.hostname or "").removesuffix(".")

    @property
    def path(self) -> str:
        return self._parts.path

    @property
    def query(self) -> str:
        return self._parts.query

    @property
    def fragment(self) -> str:
        """Only one that chooses the content, such as `L10-L20`, is sure to be here."""
        return self._source.fragment or self._parts.fragment

    def one(self, selector: str) -> Element | None:
        return self.document.select_one(selector)

    def all(self, selector: str) -> list[Element]:
        return self.document.select(selector)

    def text(self, selector: str) -> str:
        """Of the first match, hidden parts included."""
        return element.text.strip() if (element := self.one(selector)) else ""

    def absolute(self, address: str) -> str | None:
        return absolute(address, self.metadata.base or self.url or None) if address else None

    def address(self, selector: str, attribute: str = "href") -> str | None:
        """Where the first match leads."""
        return self.absolute(element.attr(attribute) or "") if (element := self.one(selector)) else None

    def embed(self, html: str) -> Element:
        """Parse HTML that came as data. It loses its hidden text as the page's own does."""
        self.embedded.append(element := make("div"))
        element.set_inner_html(html)
        return element

    def open_noscript(self, noscript: Element) -> None:
        """Put its content in its place, as the general path would."""
        content = make("div")
        content.set_inner_html(noscript.text)
        noscript.replace_with(content.remove("style,script,iframe,link:not([itemprop],[rel=next])"))

    def fetch(self, address: str) -> Source | None:
        """What is at another address of this host, or None if that cannot be had, as in `extract`.

        Readers do no I/O. The first call ends the reader, which runs again once the engine has the answer.
        """
        target = self.absolute(address)
        if target is None or urlsplit(target).netloc != self._parts.netloc:
            return None
        return second_source(self._source, target)
