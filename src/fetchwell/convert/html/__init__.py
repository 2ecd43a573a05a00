"""HTML to Page."""

import turbohtml

from fetchwell.convert.html.main_content import select_main_content
from fetchwell.errors import NoContent
from fetchwell.models import Page, Source, Style


def convert_html(source: Source, style: Style) -> Page:
    document = turbohtml.parse(source.data, detect_encoding=True)
    title = document.select_one("title")
    markdown = select_main_content(document, source.url).root.to_markdown().strip()
    if not markdown:
        raise NoContent("The page is blank.")
    return Page(url=source.url, title=title.text.strip() if title else "", markdown=markdown)
