"""A post on Substack, under its own domain or a publication's."""

import re

from fetchwell.core.notices import Notice
from fetchwell.sites.embedded import assigned
from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import Article, Finding
from fetchwell.sites.values import day

_NOT_CONTENT = (
    ".subscription-widget-wrap,.subscription-widget-wrap-editor,.subscribe-widget,.captioned-button-wrap,"
    ".button-wrapper:has(a:is([href*='/subscribe'],[href*='action=share'],[href$='/comments'])),"
    ".image-link-expand,.header-anchor-parent,.install-substack-app-embed,.paywall,.post-footer"
)
_DATE = re.compile(r"[A-Z][a-z]{2} \d\d?, \d{4}")
_PAYWALL = Notice("paywall", "This is only the start of the post. The rest is for subscribers.")


def read(page: SitePage) -> Finding:
    if (body := page.one(".available-content") or page.one("article .body.markup")) is None:
        return _from_data(page)
    return Article(
        title=page.one("h1.post-title"),
        subtitle=page.one(".post-header .subtitle"),
        author=page.metadata.author,
        date=day(page.metadata.date) or _shown_date(page),
        body=body,
        omit=_NOT_CONTENT,
        within="article",
        notices=[_PAYWALL] * bool(page.one(".paywall")),
    )


def _shown_date(page: SitePage) -> str | None:
    """It has no markup of its own."""
    header = page.one(".post-header")
    return next(filter(_DATE.fullmatch, header.stripped_strings), None) if header else None


def _from_data(page: SitePage) -> Article | None:
    """Substack's own reader draws a post by script. A post's comments are another page, which has its data too."""
    post = assigned(page, "window._preloads")["post"]
    if not post["body_html"].text or "/comment" in page.path:
        return None
    return Article(
        title=post["title"].text,
        subtitle=post["subtitle"].text,
        author=", ".join(person["name"].text for person in post["publishedBylines"].each),
        date=day(post["post_date"].text),
        body=page.embed(post["body_html"].text),
        omit=_NOT_CONTENT,
        notices=[_PAYWALL] * (post["audience"].text in ("only_paid", "founding")),
    )
