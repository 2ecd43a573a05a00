"""An article of an official account on WeChat."""

import re

from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import Article, Finding
from fetchwell.sites.values import day, line, unix_day

_CREATED = re.compile(r"""\b(?:ct|create_time|oriCreateTime) ?[=:] ?["'](\d{9,10})["']""")
_BEIJING = 8


def read(page: SitePage) -> Finding:
    if (body := page.one("#js_content")) is None:
        return None
    body.attrs.pop("style", None)  # it is hidden until a script has run
    created = next(filter(None, (_CREATED.search(script.text) for script in page.all("script:not([src])"))), None)
    names = (page.text("#js_author_name") or page.metadata.tags.get("author"), page.text("#js_name,#post-user"))
    return Article(
        title=page.one("#activity-name") or page.metadata.stand_in_title,
        author=", ".join(dict.fromkeys(filter(None, map(line, names)))),
        date=unix_day(created[1], _BEIJING) if created else day(page.one("#publish_time,#post-date")),
        body=body,
        omit=".code-snippet__line-index",
        within="#img-content",
    )
