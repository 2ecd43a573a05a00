"""An EPUB file is a list of web pages, and each is read by the rules for web pages."""

import re
from contextlib import suppress
from dataclasses import replace

from turbohtml import Document, Element, Text

from fetchwell.convert.html import convert_html
from fetchwell.convert.html.parsing import close_empty_elements, parse_source
from fetchwell.convert.office.package import DAMAGED, Package, resolve
from fetchwell.convert.office.xml import attribute, descendants, first, text_of
from fetchwell.convert.text.markup import escape_inline
from fetchwell.convert.text.titles import one_line
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_ABSOLUTE = re.compile(r"\s*[a-zA-Z][a-zA-Z0-9+.-]*:")
_PROTECTED = Notice("locked", "The book is locked by rights management (DRM). Look for an open copy.")


def book_markdown(package: Package, style: Style) -> str:
    name = attribute(first(package.read("META-INF/container.xml"), "*:rootfile"), "full-path")
    book = package.read(name)
    files = {item.get("id"): resolve(name, item.get("href", "")) for item in descendants(book, "*:item")}
    spine = dict.fromkeys(files.get(entry.get("idref"), "") for entry in descendants(book, "*:itemref"))
    chapters = [chapter for chapter in spine if package.parts.get(chapter)]
    if not chapters:
        raise NoContent(DAMAGED)
    encrypted = descendants(package.read("META-INF/encryption.xml"), "*:CipherReference")  # fonts alone may be
    if not {resolve("", each.get("URI", "")) for each in encrypted}.isdisjoint(chapters):
        raise NoContent(_PROTECTED)
    title = escape_inline(one_line(text_of(first(book, "dc:title"))))
    texts = [f"# {title}"] if title else []
    style = replace(style, full_page=True, keep_html=False)
    for chapter in chapters:
        with suppress(NoContent):  # such as a cover
            texts.append(convert_html(Source(data=_standing_alone(package, chapter)), style).markdown)
    return "\n\n".join(texts)


def _standing_alone(package: Package, name: str) -> str:
    """A chapter with its style sheets in it, and nothing that leads to the book's other files."""
    document = parse_source(
        close_empty_elements(Source(data=package.parts[name], content_type="application/xhtml+xml"))
    )
    for link in document.select("link[rel~=stylesheet i]"):
        sheet = package.parts.get(resolve(name, link.attr("href") or ""), b"").decode("utf-8-sig", "replace")
        link.replace_with(Element("style", {"media": link.attr("media") or "all"}, [Text(sheet.replace("</", "<\\/"))]))
    _cut_ties(document)
    return document.html


def _cut_ties(document: Document) -> None:
    for element in document.select("script,meta,base"):
        element.extract()
    for link in document.select("a[href]:not([href^='#'])"):
        if not _ABSOLUTE.match(link.attr("href") or ""):
            del link.attrs["href"]
    for picture in document.select("img"):
        if not _ABSOLUTE.match(picture.attr("src") or ""):
            hiding = {
                key: value for key in ("class", "id", "style", "hidden") if (value := picture.attr(key)) is not None
            }
            picture.replace_with(Element("span", hiding, [Text(picture.attr("alt") or "")]))
