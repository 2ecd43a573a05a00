"""We ask for Markdown first, since a site's own is the best there is. Some sites stumble on that."""

from dataclasses import replace

from fetchwell.net.messages import Reply, Request

ACCEPT_HTML = "text/html, application/xhtml+xml;q=0.9, */*;q=0.8"
ACCEPT_MARKDOWN = "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8"
OUR_ACCEPTS = (ACCEPT_MARKDOWN, ACCEPT_HTML)


def html_instead(request: Request, reply: Reply) -> Request | None:
    """The request to make once more, if asking for Markdown may be what went wrong."""
    if request.headers.get("accept") != ACCEPT_MARKDOWN:
        return None
    stumbled = reply.status in (404, 406, 500) or (reply.status in (200, 204) and reply.body.is_blank)
    if stumbled and not (reply.bot_wall or "refresh" in reply.headers):
        return replace(request, headers=request.headers | {"accept": ACCEPT_HTML})
    return None
