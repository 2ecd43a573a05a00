"""RSS and Atom to one section for each entry."""

import html
import re
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser, tostring

from fetchwell.convert.formats.xml import FEED_ROOTS
from fetchwell.convert.markdown import apply_rules
from fetchwell.convert.sniffing import root_tag
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.markup import escape, escape_inline
from fetchwell.convert.text.titles import choose_title, one_line
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_DEEPEST = 200
_MOST_ENTRIES = 5000
_LONGEST_BASE = 500  # it is repeated in every link
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
# Feeds are often put together from strings, with HTML's entities and bare ampersands left in.
_STRAY_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos);)(#?\w{1,32};)?", re.DOTALL)
_HTML_TAG = re.compile(r"</[a-zA-Z]\w*>|<(?:br|p|img|hr)\b|&#?\w+;")
_TAG = re.compile(r"<[^<>]*>")
_MEDIA_NAMESPACE = re.compile("/mrss|itunes|play-podcasts", re.IGNORECASE)
_BODIES = ("encoded", "content[@type]", "content", "description", "summary", "media-summary", ".//media-description")
_HEADING_LEVEL = re.compile(r"(?:(?<=<h)|(?<=</h))[1-6](?=[\s>])", re.IGNORECASE)


class _Builder(TreeBuilder):
    """Drops the namespaces from names, and remembers the elements still open, for a feed that was cut."""

    def __init__(self) -> None:
        super().__init__()
        self.open: list[Element] = []

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        if len(self.open) > _DEEPEST:
            raise ParseError("nested too deeply")
        self.open.append(super().start(_name(tag), attrs))
        return self.open[-1]

    def end(self, tag: str, /) -> Element:
        self.open.pop()
        return super().end(_name(tag))


def _name(tag: str) -> str:
    """Media RSS and podcast feeds reuse `title`, `content` and `description` for a picture's credit and the like."""
    namespace, _, name = tag.rpartition("}")
    return f"media-{name}" if _MEDIA_NAMESPACE.search(namespace) else name


def feed_page(text: str, source: Source, style: Style) -> Page | None:
    """None if `text` is no feed, or is too broken to be read as one without loss."""
    root = _parse(text, source.truncated) if root_tag(text) in FEED_ROOTS and "<!ENTITY" not in text else None
    if root is None:
        return None
    channel = next(root.iterfind("channel"), root)
    entries = [*root.iterfind("channel/item"), *root.iterfind("item"), *root.iterfind("entry")]
    if not entries and root.tag != "rss":
        return None
    base = _base(root, source.url)
    title, description = _label(channel, "title"), _label(channel, "description", "subtitle", "media-summary")
    parts = [f"# {escape_inline(title)}" if title else "", escape(description)]
    parts += [part for entry in entries[:_MOST_ENTRIES] for part in _entry(entry, _base(entry, base), style)]
    if not any(parts):
        raise NoContent(Notice("blank", "The feed is empty: it has no title and no entries."))
    cut = len(entries) > _MOST_ENTRIES
    notice = Notice("truncated", f"Only the first {_MOST_ENTRIES} of {len(entries)} entries were read.")
    return Page(
        url=source.url,
        title=choose_title(title, url=source.url, opening="Feed"),
        markdown=apply_rules("\n\n".join(filter(None, parts)), source.url, style),
        truncated=cut,
        description=one_line(description) or None,
        language=one_line(_label(channel, "language")) or None,
        notices=(notice,) if cut else (),
    )


def with_entities_mended(xml: str) -> str:
    return _STRAY_AMPERSAND.sub(_mended, xml)


def _parse(text: str, truncated: bool) -> Element | None:
    builder = _Builder()
    parser = XMLParser(target=builder)
    try:
        parser.feed(with_entities_mended(text.lstrip()))
        if truncated and builder.open:
            return builder.open[0]
        root: Element = parser.close()
    except ParseError:
        return None
    return root


def _mended(found: re.Match[str]) -> str:
    return found[1] or html.escape(html.unescape(found[0]))


def _base(element: Element, base: str | None) -> str | None:
    own = element.get(_XML_BASE)
    return base if own is None or len(own) > _LONGEST_BASE else absolute(own, base)


def _first(parent: Element, *names: str) -> Element | None:
    found = (element for name in names for element in parent.iterfind(name))
    return next((element for element in found if len(element) or (element.text or "").strip()), None)


def _label(parent: Element, *names: str) -> str:
    element = _first(parent, *names)
    if element is None:
        return ""
    text = "".join(element.itertext())
    if element.get("type") == "html" or (element.tag == "description" and _HTML_TAG.search(text)):
        text = _TAG.sub("", text)
    return " ".join((text if element.get("type") == "text" else html.unescape(text)).split())


def _entry(entry: Element, base: str | None, style: Style) -> list[str]:
    links = [(link.get("rel", "alternate"), link.get("href") or link.text) for link in entry.iterfind("link")]
    links += [("alternate", id_.text) for id_ in entry.iterfind("guid") if (id_.text or "").startswith("http")]
    links += [("enclosure", enclosure.get("url")) for enclosure in entry.iterfind("enclosure")]
    targets = {rel: absolute(address, base) for rel, address in reversed(links) if address and style.links}
    title = escape_inline(_label(entry, "title", "media-title")) or "Entry"
    names = (_label(author, ".") for path in ("author/name", "creator") for author in entry.iterfind(path))
    facts = [
        escape(_label(entry, "published", "pubDate", "date", "updated")),
        escape(", ".join(filter(None, names)) or _label(entry, "author", "media-author")),
        f"[Attachment]({targets['enclosure']})" if targets.get("enclosure") else "",
    ]
    return [
        f"## [{title}]({targets['alternate']})" if targets.get("alternate") else f"## {title}",
        " · ".join(filter(None, facts)),
        _body(_first(entry, *_BODIES), base, style),
    ]


def _body(element: Element | None, base: str | None, style: Style) -> str:
    if element is None:
        return ""
    markup = element.text or ""
    if len(element):
        markup = html.escape(markup) + "".join(tostring(child, "unicode", method="html") for child in element)
    elif not _holds_html(element):
        return "\n\n".join(escape(" ".join(part.split())) for part in re.split(r"\n\s*\n", markup.strip()))
    from fetchwell.convert.html import convert_html

    markup = _HEADING_LEVEL.sub(lambda level: str(min(max(int(level[0]) + 1, 3), 6)), markup)  # below the entry's own
    try:
        return convert_html(Source(data=markup, url=base), replace(style, full_page=True, selector=None)).markdown
    except NoContent:
        return ""


def _holds_html(element: Element) -> bool:
    if element.tag in ("content", "summary"):  # Atom says so; RSS leaves it to the reader
        return "html" in element.get("type", "text")
    return bool(_HTML_TAG.search(element.text or ""))
