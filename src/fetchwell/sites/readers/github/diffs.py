"""A commit, a comparison, or the files that a pull request changes."""

import re

from fetchwell.core.notices import Notice
from fetchwell.sites.embedded import Data
from fetchwell.sites.page import SitePage
from fetchwell.sites.readers.github.changes import data_change, patch_changes, table_lines
from fetchwell.sites.readers.github.conversations import STATE, TITLE, shown_posts
from fetchwell.sites.readers.github.payload import payload, repository_name
from fetchwell.sites.shapes import Change, Diff, Finding, Missing
from fetchwell.sites.source_files import is_web_page, lines_of
from fetchwell.sites.values import attribute, day

_PARTLY_LOADED = Notice(
    "content_missing",
    "Not all of the changes are in this page.",
    "The address of the commit or the pull request, with .diff added, has them.",
)
_FILE = ".file:not(.file *)"
_LOADS_MORE = ".js-diff-progressive-container > include-fragment,.js-diff-load-container"


def read_diff(page: SitePage) -> Finding:
    data = payload(page)
    entries = (data.find("diffEntryData") or data.find("diffContents")).each
    changes = [data_change(entry) for entry in entries] or _shown_changes(page)
    loads_more = data.find("asyncDiffLoadInfo")["truncated"] or any(entry["isTooBig"] for entry in entries)
    is_whole = any(change.lines for change in changes) and not loads_more and not page.one(_LOADS_MORE)
    if not is_whole and (patch := page.fetch(_patch_address(page.path))) and not is_web_page(patch):
        patched = patch_changes(lines_of(patch))
        changes, is_whole = patched or changes, bool(patched) and not patch.truncated
    if not changes:
        return Missing(_PARTLY_LOADED)
    for box in page.all(_FILE):  # its table is about to become a block of code
        box.extend(box.select("tr.inline-comments > td > *"))
    commit = data.find("commit")
    subject = commit["shortMessage"].text or _plain(page, commit["shortMessageMarkdown"])
    author = ", ".join(person["login"].text or person["displayName"].text for person in commit["authors"].each)
    return Diff(
        title=subject or page.one(f".commit-title,{TITLE}"),
        author=author or page.one(".commit-author,.gh-header-meta .author"),
        date=day(commit["authoredDate"].text or page.one(".commit-meta [datetime]")),
        details=[repository_name(page), page.one(STATE), commit["oid"].text or page.one(".commit-meta span.sha")],
        message=_plain(page, commit["bodyMessageHtml"]) or page.text(".commit-desc"),
        changes=changes,
        comments=shown_posts(page, with_changes=False),
        notices=[] if is_whole else [_PARTLY_LOADED],
    )


def _shown_changes(page: SitePage) -> list[Change]:
    boxes = [(attribute(box.select_one("[data-path]"), "data-path"), box) for box in page.all(_FILE)]
    for table in page.all('table[aria-label^="Diff for: "]:not(table *)'):
        boxes.append((attribute(table, "aria-label").removeprefix("Diff for: "), table))
    return [Change(path, table_lines(box)) for path, box in boxes if path]


def _plain(page: SitePage, html: Data) -> str:
    return page.embed(html.text).text.strip()


def _patch_address(path: str) -> str:
    path = re.sub(r"/pull/\d+/\w+/(\w+)\.\.(\w+)", r"/compare/\1...\2", path.rstrip("/"))
    path = re.sub(r"/pull/\d+/(?:commits|changes)/(\w+)", r"/commit/\1", path)
    return re.sub(r"(/pull/\d+)/.*", r"\1", path) + ".diff"
