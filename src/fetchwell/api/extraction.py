"""`extract`: conversion on its own, without loading anything that can reach the network."""

from collections.abc import Callable
from dataclasses import dataclass

from fetchwell.api.signatures import takes
from fetchwell.convert.text.short_links import with_short_links
from fetchwell.core.errors import InvalidRequest
from fetchwell.core.models import Page, Source
from fetchwell.core.options import ExtractOptions, PartOptions, Style
from fetchwell.engine.needs import need_of, style_for
from fetchwell.engine.workers.conversion import convert_source, needs_worker
from fetchwell.system.forks import no_fork


@dataclass(frozen=True)
class _Extract(ExtractOptions):
    data: bytes | str
    url: str | None = None
    content_type: str | None = None


@takes(_Extract)
def extract(asked: _Extract) -> Page:
    """Convert a page or document that you already have. `url` is used to make its links absolute."""
    if not isinstance(asked.data, bytes | str):
        raise InvalidRequest(f"data must be bytes or a string, not {type(asked.data).__name__}. Read a file first.")
    if not (isinstance(asked.url, str | None) and isinstance(asked.content_type, str | None)):
        raise InvalidRequest("url and content_type must be strings.")
    page = _convert(Source(data=asked.data, url=asked.url, content_type=asked.content_type, need=need_of(asked)), asked)
    page = with_short_links(page) if asked.short_links else page
    if not PartOptions.of(asked).changed():
        return page
    from fetchwell.excerpt import Part, select_part

    if asked.json_path and asked.workers != 0:  # a path can take any time
        return _in_worker(asked, select_part, page, Part.of(asked))
    return select_part(page, Part.of(asked))


def _convert(source: Source, options: ExtractOptions) -> Page:
    style = style_for(Style.of(options), options)
    if options.workers == 0 or not (options.workers or needs_worker(source, style)):
        return convert_source(source, style)
    with no_fork:
        from fetchwell.engine.workers.blocking import convert_in_workers
    return convert_in_workers(source, style, options.workers, options.timeout_secs)


def _in_worker(options: ExtractOptions, function: Callable[..., Page], *arguments: object) -> Page:
    with no_fork:
        from fetchwell.engine.workers.blocking import run_in_worker
    return run_in_worker(function, *arguments, workers=options.workers, timeout_secs=options.timeout_secs)
