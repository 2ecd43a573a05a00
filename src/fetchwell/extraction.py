"""`extract`: conversion on its own, without loading anything that can reach the network."""

from fetchwell.convert import convert
from fetchwell.models import Images, Page, Source, Style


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
    style = Style(selector=selector, full_page=full_page, links=links, images=images)
    return convert(Source(data=data, url=url, content_type=content_type), style)
