"""A public file in Google Docs, Sheets or Slides. Its page is an editor, so its export is read."""

import re

from fetchwell.core.notices import Notice
from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import Download, Finding, Missing
from fetchwell.sites.source_files import is_web_page

_FILE = re.compile(r"/(document|spreadsheets|presentation)(?:/u/\d+)?/d/([\w-]{8,})(?:/(?:edit|view|preview))?/?")
_SHEET = re.compile(r"\bgid=(\d+)")
_KEY = re.compile(r"\bresourcekey=[\w-]+")
_FORMATS = {"document": "docx", "spreadsheets": "xlsx", "presentation": "pptx"}
_NOT_EXPORTED = Notice(
    "content_missing",
    "The file is not in this page, and its export could not be had. It may not be shared with everyone.",
)


def read(page: SitePage) -> Finding:
    if (file := _FILE.fullmatch(page.path)) is None:
        return None
    kind, sheet = file[1], _SHEET.search(f"{page.fragment} {page.query}")
    # The site adds gid=0 to every link to a workbook, so only another number chooses a sheet.
    wanted = f"csv&{sheet[0]}" if kind == "spreadsheets" and sheet and sheet[1] != "0" else _FORMATS[kind]
    query = "&".join([f"format={wanted}", *_KEY.findall(page.query)[:1]])
    export = page.fetch(f"/{kind}/d/{file[2]}/export?{query}")
    if export is None or is_web_page(export):
        return Missing(_NOT_EXPORTED)
    return Download(export, page.metadata.stand_in_title or page.metadata.title.rpartition(" - ")[0])
