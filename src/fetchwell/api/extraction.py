"""`extract`: conversion on its own, without loading anything that can reach the network."""

from fetchwell.convert import convert_or_explain
from fetchwell.core.errors import InvalidRequest, check_range
from fetchwell.core.limits import DEFAULT_TIMEOUT_SECS, MAX_TIMEOUT_SECS
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Images, Style
from fetchwell.engine.workers.conversion import check_workers, needs_worker
from fetchwell.system.forks import no_fork


def extract(
    data: bytes | str,
    url: str | None = None,
    content_type: str | None = None,
    *,
    selector: str | None = None,
    full_page: bool = False,
    links: bool = True,
    images: Images = "numbered",
    timeout_secs: float = DEFAULT_TIMEOUT_SECS,
    workers: int | None = None,
) -> Page:
    """Convert a page or document that you already have. `url` is used to make its links absolute.

    Args:
        timeout_secs: How long a worker may take.
        workers: By default, only documents are converted in killable processes. With a number, everything is, in up
            to that many. 0 converts in this process, with no deadline and no memory cap.
    """
    if not isinstance(data, bytes | str):
        raise InvalidRequest(f"data must be bytes or a string, not {type(data).__name__}. Read a file first.")
    if not (isinstance(url, str | None) and isinstance(content_type, str | None)):
        raise InvalidRequest("url and content_type must be strings.")
    check_range("timeout_secs", timeout_secs, MAX_TIMEOUT_SECS, whole=False)
    check_workers(workers)
    style = Style(selector=selector, full_page=full_page, links=links, images=images)
    source = Source(data=data, url=url, content_type=content_type)
    if workers == 0 or not (workers or needs_worker(source)):
        return convert_or_explain(source, style)
    with no_fork:
        from fetchwell.engine.workers.blocking import convert_in_worker
    return convert_in_worker(source, style, workers, timeout_secs)
