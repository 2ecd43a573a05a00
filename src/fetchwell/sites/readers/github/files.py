"""A file, and the files of a gist."""

from turbohtml import Element

from fetchwell.sites.fragments import line_range
from fetchwell.sites.page import SitePage
from fetchwell.sites.readers.github.conversations import shown_posts
from fetchwell.sites.readers.github.payload import payload, repository_name
from fetchwell.sites.shapes import File, Files, Finding
from fetchwell.sites.source_files import CUT_SHORT, file_name, file_of, raw_file
from fetchwell.sites.values import day

_RENDERED = "article.markdown-body,.markdown-body:has(table.csv-data)"


def read_file(page: SitePage) -> Finding:
    data = payload(page)
    name = page.text(".final-path") or file_name(page)
    raw_lines = data.find("rawLines").value
    rows = raw_lines if isinstance(raw_lines, list) and all(isinstance(row, str) for row in raw_lines) else []
    lines = [row.removesuffix("\r") for row in rows] or _shown_lines(page)
    is_cut = data.find("blob")["truncated"].value is True
    rich_text = data.find("richText").text
    rendered = None if lines else page.one(_RENDERED) or (page.embed(rich_text) if rich_text else None)
    if lines and not is_cut:
        return file_of(page, name, lines)
    if rendered is None or line_range(page.fragment):
        raw = raw_file(page, name, f"/{repository_name(page)}/raw/{page.path.split('/', 4)[4]}")
        if isinstance(raw, Files) or not (lines or rendered):
            return raw
    if lines:
        return file_of(page, name, lines, is_cut=True)
    is_cut = bool(data.find("richTextTruncated"))
    return Files(title=name, files=[File(name, rendered=rendered)], notices=[CUT_SHORT] * is_cut)


def read_gist(page: SitePage) -> Finding:
    files = [
        File(name.text.strip(), _table_lines(box), box.select_one(_RENDERED))
        for box in page.all(".gist-content .file:not(.file *)")
        if (name := box.select_one(".gist-blob-name"))
    ]
    if not any(file.lines or file.rendered for file in files):
        return raw_file(page, files[0].name, f"{page.path.rstrip('/')}/raw") if len(files) == 1 else None
    is_cut = not all(file.lines or file.rendered for file in files) or bool(page.one(".file .blob-truncated"))
    return Files(
        title=page.text(".gisthead [itemprop=name]") or files[0].name,
        author=page.text(".gisthead .author"),
        date=day(page.one(".gisthead [datetime]")),
        description=page.one("[itemprop=about]"),
        files=files,
        comments=shown_posts(page),
        notices=[CUT_SHORT] * is_cut,
    )


def _shown_lines(page: SitePage) -> list[str]:
    if area := page.one("#read-only-cursor-text-area"):
        return area.text.split("\n")
    table = page.one("table.js-file-line-container:not(.markdown-body *),.blob-wrapper:not(.markdown-body *)")
    return _table_lines(table) if table else []


def _table_lines(box: Element) -> list[str]:
    return [cell.text.strip("\r\n") for cell in box.select("td.blob-code:not(.markdown-body *,td.blob-code *)")]
