"""A list of URLs as people save it: from an editor, a spreadsheet or a shell."""

import re

from fetchwell.cli.arguments import complete_url

_COMMENT = re.compile(r"(?:^|\s)#.*")
_WRAPPING = " \t\u00a0\u200b\ufeff\"'<>,;"


def parse_url_list(text: str) -> list[str]:
    """One URL a line. A line that is no URL stays in the list, so that it is reported and not lost."""
    lines = [line for raw in text.splitlines() if (line := _COMMENT.sub("", raw.strip(_WRAPPING)).strip(_WRAPPING))]
    urls = [complete_url(line) for line in lines]
    # A title or a column's name above the first URL.
    first = next((place for place, url in enumerate(urls) if "://" in url), 0)
    return urls[first:]
