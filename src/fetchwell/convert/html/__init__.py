"""HTML to Page. `parsing` makes the tree, and `pipeline` lists the passes that turn it into Markdown."""

from collections.abc import Callable
from dataclasses import replace

from turbohtml import Element

from fetchwell.convert.html.draft import Draft
from fetchwell.convert.html.elsewhere import markdown_copy_of, read_markdown_copy, with_frame
from fetchwell.convert.html.obstacles.consent import refuse_consent_wall
from fetchwell.convert.html.obstacles.shells import article_document
from fetchwell.convert.html.parsing import ParsedPage, parse_page, source_text
from fetchwell.convert.html.pipeline import run_passes
from fetchwell.convert.html.rest import write_rest
from fetchwell.convert.html.selection import remove_excluded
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


def convert_parsed(
    page: ParsedPage,
    style: Style,
    content: Callable[[], Element] | None = None,
    *,
    watch: Callable[[Element], None] | None = None,
) -> Page:
    """Both are called once hidden text has gone: `watch` with the body, and `content` for the element to write."""
    draft = Draft(page, style, content, watch=watch)
    try:
        run_passes(draft, before=remove_excluded)
    except ScriptShell as shell:
        return _instead_of_shell(page, style, shell)
    if draft.frames:
        return with_frame(draft, lambda: _finish(draft))
    return _finish(draft)


def _instead_of_shell(page: ParsedPage, style: Style, shell: ScriptShell) -> Page:
    if style.selector is not None:
        raise shell
    address = markdown_copy_of(page)
    if address and (copy := read_markdown_copy(page.source, address, style)):
        return copy
    if article := page.metadata.article():
        page = replace(page, document=article_document(*article))
        draft = Draft(page, replace(style, full_page=True), may_be_obstacle=False)
        draft.notices.append(_FROM_JSON_LD)
        return _finish(run_passes(draft, before=remove_excluded))
    if address and page.source.fetched is None:
        raise ScriptShell(Notice(shell.cause, f"{shell} Read its copy in Markdown, at {quoted(address)}."))
    raise shell


def _finish(draft: Draft) -> Page:
    run_passes(draft, after=refuse_consent_wall)
    if not draft.markdown.strip("-*\n"):
        return _instead_of_nothing(draft)
    about = draft.metadata
    return Page(
        url=draft.source.url,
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
        next_url=draft.next_url,
        anchors=draft.anchors,
        html=source_text(draft.source) if draft.style.keep_html else None,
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
