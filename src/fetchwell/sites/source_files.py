"""What code hosts have in common: a file's page, its raw address, and the lines that a fragment names."""

from pathlib import PurePosixPath
from urllib.parse import unquote

from fetchwell.convert.text.decoding import readable_text
from fetchwell.core.errors import NoContent
from fetchwell.core.models import Source, media_type
from fetchwell.core.notices import Notice
from fetchwell.sites.fragments import line_range
from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import Download, File, Files, Finding, Missing

_NOT_IN_PAGE = Notice(
    "content_missing",
    "The file is not in this page.",
    "Read its raw address, which has /raw/ in place of /blob/.",
)
_NO_SUCH_LINES = Notice("no_such_lines", "The file lacks the lines that the URL's fragment names. This is all of it.")
CUT_SHORT = Notice("content_missing", "This is only the start of it: the site sent no more, or it is too large.")


def file_name(page: SitePage) -> str:
    return PurePosixPath(unquote(page.path)).name


def file_of(page: SitePage, name: str, lines: list[str], *, is_cut: bool = False) -> Files:
    """The file, or those lines of it that the URL names."""
    wanted, extent, notices = line_range(page.fragment), None, [CUT_SHORT] * is_cut
    if wanted and wanted.start > len(lines):
        notices.append(_NO_SUCH_LINES)
    elif wanted:
        extent = f"lines {wanted.start}-{min(wanted[-1], len(lines))} of {len(lines)}"
        lines = lines[wanted.start - 1 : wanted[-1]]
    return Files(title=name, details=[extent], files=[File(name, lines)], notices=notices)


def raw_file(page: SitePage, name: str, address: str) -> Finding:
    raw = page.fetch(address)
    if raw is None or is_web_page(raw):
        return Missing(_NOT_IN_PAGE)
    if media_type(raw.content_type) == "text/plain" and not name.endswith(".ipynb") and (lines := lines_of(raw)):
        return file_of(page, name, lines, is_cut=raw.truncated)
    return Download(raw, name)


def is_web_page(source: Source) -> bool:
    """Where a file was expected, it is a sign-in page or an error."""
    return media_type(source.content_type) == "text/html"


def lines_of(source: Source) -> list[str]:
    try:
        return readable_text(source).replace("\r\n", "\n").removesuffix("\n").split("\n")
    except NoContent:
        return []
