"""HTML to Page. `parsing` makes the tree, and `pipeline` lists the passes that turn it into Markdown."""

from collections.abc import Callable
from dataclasses import replace

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.obstacles.shells import article_document
from fetchwell.convert.html.parsing import ParsedPage, parse_page, source_text
from fetchwell.convert.html.pipeline import run_passes
from fetchwell.convert.html.rest import write_rest
from fetchwell.core.errors import NoContent, ScriptShell, quoted
from fetchwell.core.models import Page, Source
from fetchwell.core.notices import Notice
from fetchwell.core.options import Style

__all__ = ["ParsedPage", "convert_html", "convert_parsed", "parse_page"]

_FROM_JSON_LD = Notice(
    "from_structured_data", "The page is empty until its scripts run. This is the article in its structured data."
)


def convert_html(source: Source, style: Style) -> Page:
    return convert_parsed(parse_page(source), style)


def convert_parsed(page: ParsedPage, style: Style, content: Callable[[], Element] | None = None) -> Page:
    """`content` gives the element to write, in place of the main content. It is called once hidden text has gone."""
    try:
        draft = run_passes(Draft(page, style, content))
    except ScriptShell:
        if style.selector is not None or (article := page.metadata.article()) is None:
            raise
        style = replace(style, full_page=True)
        draft = run_passes(Draft(replace(page, document=article_document(*article)), style, may_be_obstacle=False))
        draft.notices.append(_FROM_JSON_LD)
    if not draft.markdown.strip("-*\n"):
        return _instead_of_nothing(draft)
    about = page.metadata
    return Page(
        url=page.source.url,
        title=draft.title,
        markdown=draft.markdown,
        description=about.description,
        author=about.author,
        date=about.date,
        language=about.language,
        site_name=about.site_name,
        canonical_url=about.canonical_url,
        notices=tuple(draft.notices),
        left_out=draft.left_out,
        rest=write_rest(draft),
        anchors=draft.anchors,
        html=source_text(page.source) if style.keep_html else None,
        content=draft.kept_content,
    )


def _instead_of_nothing(draft: Draft) -> Page:
    style = draft.style
    if draft.content is not None:
        return convert_html(draft.source, style)
    if style.images == "text":  # pictures may be all that it has
        return convert_html(draft.source, replace(style, images="alt"))
    if style.selector is not None:
        message = f"What the selector {quoted(style.selector)} matches has no text. Try another, or leave it out."
        raise NoContent(Notice("no_match", message))
    if style.full_page:
        raise NoContent(Notice("blank", "The page is blank: it has no text that a visitor would see."))
    return convert_html(draft.source, replace(style, full_page=True))
