"""Content that a page keeps at another address: in a frame, or as a Markdown copy of a script shell."""

from collections.abc import Callable
from dataclasses import replace
from html import escape

from fetchwell.convert import convert
from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.parsing import ParsedPage, parse_source
from fetchwell.convert.second_urls import second_source
from fetchwell.convert.sniffing import sniff
from fetchwell.convert.text.addresses import absolute
from fetchwell.convert.text.image_numbers import with_images_renumbered
from fetchwell.core.errors import FetchError, MetaRefresh, NoContent, ScriptShell, SecondUrl, quoted
from fetchwell.core.models import Need, Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

_FROM_FRAME = Notice("from_frame", "The content is that of a frame in the page.")
_FRAME_UNREAD = Notice("frame_unread", "The content may be in a frame, which was not read. The text links to it.")
_FROM_COPY = Notice("from_alternate", "The page is empty until its scripts run. This is its own copy in Markdown.")


def markdown_copy_of(page: ParsedPage) -> str | None:
    link = parse_source(page.source).select_one("link[rel~=alternate i][href]:is([type*=markdown i],[href$='.md'])")
    return absolute(link.attr("href") or "", page.metadata.base) if link else None


def read_markdown_copy(source: Source, address: str, style: Style) -> Page | None:
    copy = second_source(source, address)
    if copy is None or sniff(copy.data, copy.content_type, copy.url).name not in ("markdown", "text"):
        return None  # an app's server answers every address with its shell
    try:
        page = convert(replace(copy, content_type=_as_markdown(copy.content_type)), style)
    except NoContent:
        return None
    return replace(page, url=source.url, notices=(_FROM_COPY, *page.notices))


def with_frame(draft: Draft, own_page: Callable[[], Page]) -> Page:
    """What the page itself says, a link to each frame that holds content, and then the content of the main one."""
    inner = _read_frame(draft)
    if inner is None and draft.is_only_frames:
        message = f"The page only holds frames. Read their addresses: {', '.join(map(quoted, draft.frames))}."
        raise NoContent(Notice("frameset", message))
    if draft.style.selector is not None:
        return replace(inner, url=draft.source.url) if inner else own_page()
    outer = None if draft.is_only_frames else own_page()
    lead = outer.markdown if outer else _heading(draft, inner)
    links = [f"[Frame]({address})" for address in draft.frames if f"]({address})" not in lead]
    if outer and (inner is None or len(inner.markdown) < len(outer.markdown) / 2):
        return replace(outer, markdown=_joined(lead, *links), notices=(*outer.notices, _FRAME_UNREAD))
    assert inner is not None
    lead = _joined(lead, *links) if draft.style.links else lead
    # The frame's heading stays first if the page has none.
    heading = inner.markdown.partition("\n")[0] if outer is None and inner.markdown.startswith("# ") else ""
    markdown = _joined(heading, lead, inner.markdown[len(heading) :].lstrip("\n"))
    shift = len(markdown) - len(inner.markdown)
    page = replace(
        inner,
        url=draft.source.url,
        title=draft.metadata.title or inner.title,
        markdown=markdown,
        anchors={name: at + shift * (at >= len(heading)) for name, at in inner.anchors.items()},
        notices=(_FROM_FRAME, *inner.notices),
    )
    return with_images_renumbered(page, draft.style)


def _read_frame(draft: Draft) -> Page | None:
    source, address = draft.source, draft.frames[0].partition("#")[0]
    if (second := second_source(source, address)) is None:
        return None
    # Without its own address, a page that frames itself, or its parent, ends there.
    others = {**(source.fetched or {}), address: None}
    need = Need(deadline=source.need.deadline)
    try:
        return convert(replace(second, fetched=others, asked_url=address, need=need), draft.style)
    except SecondUrl:
        raise
    except (ScriptShell, MetaRefresh):
        if draft.is_only_frames:
            raise MetaRefresh("The page only holds a frame.", target=address) from None
    except FetchError:
        if draft.is_only_frames:
            raise
    return None


def _heading(draft: Draft, inner: Page | None) -> str:
    """The page's own, for content that has none."""
    heading = draft.own_text.heading if draft.own_text else ""
    if not heading or (inner and inner.markdown.startswith("# ")):
        return ""
    return convert(Source(data=f"<h1>{escape(heading)}</h1>", content_type="text/html"), Style(full_page=True)).markdown


def _joined(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def _as_markdown(content_type: str | None) -> str:
    return "text/markdown" + "".join((content_type or "").partition(";")[1:])
