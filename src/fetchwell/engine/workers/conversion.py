"""Which content needs a worker, and the functions that a worker runs to convert it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from fetchwell.convert import convert_or_explain, ocr
from fetchwell.convert.sniffing import sniff
from fetchwell.core.errors import InvalidRequest, quoted
from fetchwell.core.limits import MB
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style
from fetchwell.system.deferring import deferring

if TYPE_CHECKING:
    from fetchwell.engine.workers.protocol import Stream

WARM_UP_PAGE = "<div class=menu><a href=/>Home</a></div><h1>Ready</h1>" + "<p>This is the text of a page.</p>" * 20
"""It loads the parser, and the model, which a page with nothing to leave out would not."""

_NUMPY_DOCSTRINGS = dict.fromkeys(("numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars"), "")

_HEAVY_BYTES = MB
_HEAVY_HTML_BYTES = 4 * MB
_HEAVY_TAGS = 30_000


def check_workers(workers: object) -> None:
    if workers is not None and (type(workers) is not int or workers < 0):
        raise InvalidRequest(f"workers must be a number, whole and 0 or more, not {quoted(repr(workers), 40)}.")


def needs_worker(source: Source, style: Style) -> bool:
    """Whether it goes through native document code, which a small file can crash. The start of its data is enough."""
    formats = (sniff(part.data, part.content_type, part.url) for part in (source, *_seconds(source)))
    return any(found.needs_worker or (found.name == "picture" and ocr.is_on(style)) for found in formats)


def is_long(source: Source, body: "Stream | None") -> bool:
    """One web page in twenty is over 1 MB, but mostly script. It converts quickly, so it must not wait behind books."""
    size = body.size if body else len(source.data)
    if any(len(second.data) > _HEAVY_BYTES for second in _seconds(source)):
        return True
    if size <= _HEAVY_BYTES:
        return False
    if not body or size > _HEAVY_HTML_BYTES or sniff(source.data, source.content_type, source.url).name != "html":
        return True
    return sum(chunk.count(b"<") for chunk in body.chunks()) > _HEAVY_TAGS


def _seconds(source: Source) -> list[Source]:
    return [second for second in (source.fetched or {}).values() if second]


def convert_source(source: Source, style: Style) -> Page:
    return convert_or_explain(source, style, html=_convert_html)


def _convert_html(source: Source, style: Style) -> Page:
    from fetchwell.sites.conversion import convert_site  # a document never loads the HTML parser

    return convert_site(source, style)


def convert_body(data: bytes, source: Source, style: Style) -> Page:
    return convert_source(replace(source, data=data), style)


def load_html_converter() -> None:
    with deferring(_NUMPY_DOCSTRINGS):
        convert_source(Source(data=WARM_UP_PAGE), Style())
