"""HTML to Page: parse, remove what no visitor sees, select the content, and write it as Markdown."""

import re
from dataclasses import replace
from html import escape, unescape
from textwrap import shorten

from turbohtml import Document, Element, SelectorSyntaxError

from fetchwell.convert.html.content import keep_main_content
from fetchwell.convert.html.content.hints import read_hints
from fetchwell.convert.html.elements.footnotes import find_footnotes, write_footnotes
from fetchwell.convert.html.elements.headings import PageHeading
from fetchwell.convert.html.elements.roles import apply_heading_roles
from fetchwell.convert.html.metadata import Metadata
from fetchwell.convert.html.obstacles import Obstacles, refuse_frameset, refuse_redirect
from fetchwell.convert.html.prepare import make_visible, parse_source, source_text
from fetchwell.convert.html.tree import HEADINGS, body_of, make, remove_all
from fetchwell.convert.html.write.markdown import write_markdown
from fetchwell.convert.html.xhtml import close_empty_elements
from fetchwell.convert.text.characters import single_line
from fetchwell.core.errors import InvalidRequest, NoContent, ScriptShell, quoted
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_CONTEXTS = {"li": "ul", "tr": "table", "thead": "table", "tbody": "table", "tfoot": "table"}
_MUCH_LEFT_OUT = 0.5
_LEFT_OUT = Notice(
    "left_out",
    "Much of the page's text was left out as not being its main content.",
    "Ask for {full_page} to get all of it.",
)
_FROM_JSON_LD = Notice(
    "from_structured_data", "The page is empty until its scripts run. This is the article in its structured data."
)


def convert_html(source: Source, style: Style) -> Page:
    source = close_empty_elements(source)
    document = parse_source(source)
    about = Metadata(document, source.url)
    refuse_redirect(document, source.url, about.base)
    html = source_text(source, document) if style.keep_html else None
    survey = make_visible(document, keep_boilerplate=style.selector is not None or style.full_page)
    refuse_frameset(document, about.base)
    obstacles = Obstacles(document, source)
    obstacles.refuse_bot_wall(about.title)
    notices = []
    if obstacles.is_shell():
        document = _article_in_shell(about.article() if style.selector is None else None)
        survey = make_visible(document)
        style = replace(style, full_page=True)
        notices.append(_FROM_JSON_LD)

    heading = PageHeading(document, about.title or about.stand_in_title, about.site_name)
    footnotes = find_footnotes(document, source.url)
    if style.selector is not None:
        root = _matches(document, style.selector)
    elif (body := body_of(document)) is None or style.full_page:
        root = _holder([body] if body else [])
    else:
        root = body
        remove_all(survey.boilerplate)
        if keep_main_content(root, read_hints(about, source.url)) >= _MUCH_LEFT_OUT:
            notices.append(_LEFT_OUT)
        heading.put_first(root)
    title = about.title or about.stand_in_title or heading.text or _first_line(root)
    apply_heading_roles(root)
    write_footnotes(root, footnotes)
    markdown, anchors = write_markdown(root, survey, about.base, style)
    if not markdown.strip("-*\n"):
        return _instead_of_nothing(source, style)
    return Page(
        url=source.url,
        title=title,
        markdown=markdown,
        description=about.description,
        author=about.author,
        date=about.date,
        language=about.language,
        site_name=about.site_name,
        canonical_url=about.canonical_url,
        notices=tuple(notices),
        anchors=anchors,
        html=html,
    )


def _article_in_shell(article: tuple[str, str] | None) -> Document:
    if article is None:
        raise ScriptShell("The page is a script shell: it is empty until its JavaScript runs in a browser.")
    headline, body = article
    if not re.search(r"</(?:p|div|h\d|li|a)>|<br ?/?>", body):
        body = "".join(f"<p>{escape(unescape(line))}</p>" for line in body.splitlines())
    return parse_source(Source(data=f"<h1>{escape(headline)}</h1>{body}"))


def _matches(document: Document, selector: str) -> Element:
    try:
        found = document.select(selector)
    except (SelectorSyntaxError, RecursionError) as error:
        raise InvalidRequest(f"The selector {quoted(selector)} is not valid CSS: {quoted(str(error))}.") from None
    if not found:
        raise NoContent(f"The selector {quoted(selector)} matches nothing visible. Try another, or leave it out.")
    inside: set[Element] = set()
    outermost = []
    for element in found:
        if element not in inside:
            outermost.append(element)
            inside.update(element.select("*"))
    return _holder(outermost)


def _holder(elements: list[Element]) -> Element:
    """One element around `elements`, each in the context that it needs: a row in a table, an item in a list."""
    if not elements:
        return make("div")
    holder = make("div")
    top = next(reversed(list(elements[0].ancestors)), None)
    if isinstance(top, Document) and top.root is not None and top.root not in elements:
        top.root.append(holder)  # nodes move without being copied only within one document
    box: Element | None = None
    for element in elements:
        tag = _CONTEXTS.get(element.tag, "div")
        if element.tag == "code" and element.closest("pre"):
            tag = "pre"
        if box is None or box.tag != tag or tag in ("div", "pre"):
            holder.append(box := make(tag))
        box.append(element)
    return holder


def _instead_of_nothing(source: Source, style: Style) -> Page:
    if style.selector is not None:
        raise NoContent(
            f"What the selector {quoted(style.selector)} matches has no text. Try another, or leave it out."
        )
    if style.full_page:
        raise NoContent("The page is blank: it has no text that a visitor would see.")
    return convert_html(source, replace(style, full_page=True))


def _first_line(root: Element) -> str:
    first = root.select_one(f"{HEADINGS},p") or root
    return shorten(single_line(first.text[:400]), 80, placeholder="…")
