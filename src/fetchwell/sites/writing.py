"""From what a reader found to a Page, provided that it has not missed the content."""

from dataclasses import replace

from turbohtml import Element

from fetchwell.convert import convert
from fetchwell.convert.html import ParsedPage, convert_parsed, parse_page
from fetchwell.convert.html.elements.headings import PageHeading
from fetchwell.convert.html.tree import body_of, make, text_size
from fetchwell.core.errors import FetchError, NoContent, ScriptShell
from fetchwell.core.models import Page
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style
from fetchwell.sites.comparison import folded, squeezed
from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes.base import Download, Missing, Shape, joined
from fetchwell.sites.values import line

_SITES_OWN = "nav,footer,aside,dialog,details-dialog,a,button,select,textarea,label,[role=navigation],[role=dialog]"
_SHORTEST_PROSE = 30
_LEAST_MISSED_CHARS = 60
_MOST_MISSED = 0.2
_MOST_SAMPLES = 200


def write_finding(
    finding: Shape | Download | Missing, page: SitePage, parsed: ParsedPage, style: Style, *, is_home: bool
) -> Page | None:
    """None if the general path should answer. `is_home` says that the page is on the site's own host."""
    if isinstance(finding, Missing):
        return _with_notice(parsed, style, finding)
    if isinstance(finding, Download):
        try:
            document = convert(finding.source, style)
        except FetchError as error:
            fact = f"The page does not hold its content, and the file that does could not be read. {error}"
            return _with_notice(parsed, style, Missing(Notice("content_missing", fact)))
        return replace(document, url=parsed.source.url, title=line(finding.title) or document.title)
    assembly = _Assembly(finding, page)
    try:
        written = convert_parsed(parsed, style, assembly.content)
    except _NothingFound:
        return None
    # On another host the markup is only a claim, and data that no visitor sees must not outweigh what one does see.
    found = assembly.size if is_home else assembly.shown_size
    is_vouched_for = is_home or any((parsed.source.fetched or {}).values())  # a file is what its own address serves
    if (finding.is_prose or not is_vouched_for) and _has_missed(assembly.left_behind, found, parsed, style):
        return None
    return replace(
        written,
        title=assembly.title or written.title,
        author=assembly.author or written.author,
        date=assembly.date or written.date,
        next_url=finding.next_url or written.next_url,
        notices=(*written.notices, *finding.notices),
    )


class _NothingFound(Exception):
    pass


class _Assembly:
    """Builds the shape's tree once hidden text has left the page, and notes what it took and left."""

    def __init__(self, shape: Shape, page: SitePage) -> None:
        self._shape, self._page = shape, page
        self.title = self.author = self.date = ""
        self.size = self.shown_size = 0
        self.left_behind: list[str] = []
        self._root = make("div")
        if page.document.root is not None:
            page.document.root.extend([*page.embedded, self._root])

    def content(self) -> Element:
        shape, document, about = self._shape, self._page.document, self._page.metadata
        if shape.omit:
            document.remove(shape.omit)
        body = body_of(document) or make("body")
        self.title, self.author, self.date = line(shape.title), line(shape.author), line(shape.date)
        heading = self.title or PageHeading(document, about.title, about.site_name).text or about.title
        size_before = text_size(body)
        region = (body.select_one(shape.within) if shape.within else None) or body
        top = [make("h1", heading), joined("p", shape.summary())]
        blocks = list(shape.blocks())
        if not any(block.text.strip() or block.select_one("img,code") for block in blocks) and shape.is_prose:
            raise _NothingFound
        self._root.extend([*top, *blocks])
        self.size, self.shown_size = text_size(self._root), size_before - text_size(body)
        taken = set(self._root.stripped_strings)
        strings = region.remove(_SITES_OWN).stripped_strings
        self.left_behind = [text for text in strings if len(text) >= _SHORTEST_PROSE and text not in taken]
        return self._root


def _has_missed(left_behind: list[str], found: int, parsed: ParsedPage, style: Style) -> bool:
    """After a redesign a reader may find only a part. It then leaves much prose that the general path keeps."""
    tolerated = max(_LEAST_MISSED_CHARS, _MOST_MISSED * found)
    if (size := sum(map(len, left_behind))) <= tolerated:
        return False
    try:
        general = squeezed(folded(convert_parsed(parse_page(parsed.source), style).markdown))
    except NoContent:
        return False
    samples = left_behind[:: len(left_behind) // _MOST_SAMPLES + 1]
    kept = sum(len(text) for text in samples if squeezed(folded(text)) in general)
    return size * kept / sum(map(len, samples)) > tolerated


def _with_notice(parsed: ParsedPage, style: Style, missing: Missing) -> Page:
    try:
        page = convert_parsed(parsed, style)
    except ScriptShell:
        raise ScriptShell(missing.notice) from None
    except NoContent as error:
        if error.cause != "blank":
            raise
        raise NoContent(missing.notice) from None
    return replace(page, notices=(missing.notice, *page.notices))
