"""An article on Wikipedia or one of its sister projects."""

from fetchwell.sites.embedded import Data
from fetchwell.sites.page import SitePage
from fetchwell.sites.shapes import Article, Finding
from fetchwell.sites.values import day

_NOT_CONTENT = (
    "#toc,.toc,.navbox,.vertical-navbox,.navbox-styles,table.sidebar,.navbar,.catlinks,.printfooter,.sistersitebox,"
    ".side-box.metadata,.portalbox,.portal-bar,.noprint:not(.Inline-Template),.mw-empty-elt,.mw-authority-control"
)


def read(page: SitePage) -> Finding:
    body = page.one("#mw-content-text > .mw-parser-output,#mw-content-text:not(:has(.mw-parser-output))")
    if body is None or not page.one("body.ns-0:not(.action-history,.action-edit)") or page.one("table.diff"):
        return None
    edited = day(Data(page.metadata.items).first["dateModified"].text)
    return Article(
        title=page.one("#firstHeading"),
        details=[edited and f"last edited {edited}"],
        body=body,
        omit=_NOT_CONTENT,
        within="#mw-content-text",
    )
