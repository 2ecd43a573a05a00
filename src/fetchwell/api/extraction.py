"""`extract`: conversion on its own, without loading anything that can reach the network."""

from fetchwell.convert import convert_or_explain
from fetchwell.core.errors import InvalidRequest
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Images, Style


def extract(
    data: bytes | str,
    url: str | None = None,
    content_type: str | None = None,
    *,
    selector: str | None = None,
    full_page: bool = False,
    links: bool = True,
    images: Images = "numbered",
) -> Page:
    """Convert a page or document that you already have. `url` is used to make its links absolute."""
    if not isinstance(data, bytes | str):
        raise InvalidRequest(f"data must be bytes or a string, not {type(data).__name__}. Read a file first.")
    if not (isinstance(url, str | None) and isinstance(content_type, str | None)):
        raise InvalidRequest("url and content_type must be strings.")
    style = Style(selector=selector, full_page=full_page, links=links, images=images)
    return convert_or_explain(Source(data=data, url=url, content_type=content_type), style)
