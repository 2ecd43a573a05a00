"""What the reader and the browser both speak of."""

from typing import NamedTuple

from fetchwell.convert.sniffing import sniff
from fetchwell.core.models import Source
from fetchwell.core.notices import Notice
from fetchwell.net.messages import Reply
from fetchwell.net.urls import Url


class Rendering(NamedTuple):
    reply: Reply
    """The download where the page ended."""
    source: Source | None
    """What the browser showed. None if `reply` is not a web page."""
    notices: tuple[Notice, ...] = ()


def is_html(reply: Reply) -> bool:
    return sniff(reply.body.head, reply.content_type, reply.url.href).name == "html"


def route_of(url: Url) -> str:
    """The fragment, if it names an app's view and not a place in the page."""
    return url.fragment if url.fragment.startswith(("/", "!")) else ""
