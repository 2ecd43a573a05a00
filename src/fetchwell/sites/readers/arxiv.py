"""The abstract of a paper on arXiv, and its lists of papers."""

import re

from turbohtml import Element

from fetchwell.convert.html.tree import child_elements, neighbour
from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import Entry, Finding, Hyperlink, Listing, Paper
from fetchwell.sites.values import attribute, line

_NOT_CONTENT = ".descriptor,.button-and-tooltip"
_FORMATS = {"PDF": "a.download-pdf", "HTML": "#latexml-download-link", "TeX source": "a.download-eprint"}


def read(page: SitePage) -> Finding:
    if abstract := page.one("blockquote.abstract"):
        return _paper(page, abstract)
    if not (terms := page.all("#dlpage dl > dt")):
        return None
    return Listing(
        title=page.one("#dlpage h1"),
        details=[page.text("#dlpage .paging").partition(":")[0]],
        entries=[_entry(term, about) for term in terms if isinstance(about := neighbour(term.next_siblings), Element)],
        omit=_NOT_CONTENT,
        within="#dlpage",
        next_url=page.address("#dlpage .paging > span:not(a ~ span ~ span) + a"),
    )


def _paper(page: SitePage, abstract: Element) -> Paper:
    tags = page.metadata.tags
    cited = (attribute(tag, "content").partition(", ") for tag in page.all("meta[name=citation_author]"))
    authors = [f"{given} {family}".strip() for family, _, given in cited]
    authors = authors or [link.text for link in page.all(".authors a")]
    links = {name: page.address(selector) for name, selector in _FORMATS.items()}
    links["PDF"] = page.absolute(tags.get("citation_pdf_url", "")) or links["PDF"]
    rows = (child_elements(row) for row in page.all(".metatable tr"))
    fields = [(line(cells[0].text).rstrip(":"), cells[1]) for cells in rows if len(cells) == 2]
    return Paper(
        title=page.one("h1.title"),
        author=", ".join(authors),
        authors=authors,
        date=tags.get("citation_date", "").replace("/", "-"),
        details=[re.sub(r"^[(\[](.*)[)\]]$", r"\1", line(page.text(".dateline")))],
        abstract=abstract,
        full_text=[Hyperlink(name, address) for name, address in links.items() if address],
        record=[(name, value) for name, value in fields if name],
        omit=_NOT_CONTENT,
        within="#abs",
    )


def _entry(term: Element, about: Element) -> Entry:
    identifier, before = term.select_one("a[title=Abstract]"), neighbour(term.previous_siblings)
    return Entry(
        [
            Hyperlink(identifier, attribute(identifier, "href")),
            *map(about.select_one, (".list-title", ".list-authors", ".list-comments", ".list-journal-ref")),
            about.select_one(".list-subjects"),
        ],
        text=about.select_one("p.mathjax"),
        group=before if isinstance(before, Element) and before.tag == "h3" else None,
    )
