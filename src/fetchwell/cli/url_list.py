"""A list of URLs as people save it: from an editor, a spreadsheet or a shell."""

import re

from turbohtml.detect import detect

from fetchwell.cli.console import report
from fetchwell.core.errors import quoted
from fetchwell.net.urls import complete_url

_COMMENT_OR_NEXT_COLUMN = re.compile(r"(?:^|\s)#.*|\t.*|\"[,;].*")
_WRAPPING = ' \t\u00a0\u200b\ufeff"<>,;'


def parse_url_list(data: bytes) -> list[str]:
    """One URL a line. After the first, a line that is no URL stays in the list, so that it is reported as failed."""
    urls: list[str] = []
    for line in data.decode(detect(data).codec or "utf-8", "replace").splitlines():
        url = complete_url(_COMMENT_OR_NEXT_COLUMN.sub("", line.strip(_WRAPPING)).strip(_WRAPPING))
        if "://" in url or (url and urls):
            urls.append(url)
        elif url:
            report(f"note: took {quoted(url)} for a heading, since it is not a URL.")
    return urls
