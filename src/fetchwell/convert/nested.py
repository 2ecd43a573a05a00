"""Content inside other content: what gzip holds, an attachment, a part of a document."""

from dataclasses import replace

from fetchwell.convert import convert_or_explain
from fetchwell.core.errors import TooLarge
from fetchwell.core.limits import MAX_NESTING
from fetchwell.core.models import Need, Page, Source
from fetchwell.core.options import Style


def inside(outer: Source, data: bytes | str, content_type: str | None) -> Source:
    """A part of `outer`. It has no address, since the suffix of the outer one would mislabel it."""
    if outer.depth >= MAX_NESTING:
        raise TooLarge(f"The content holds files inside files, more than {MAX_NESTING} deep.")
    return Source(data=data, content_type=content_type, depth=outer.depth + 1, need=Need(deadline=outer.need.deadline))


def convert_whole(part: Source, style: Style) -> Page:
    """All of a part, whatever the caller picks from the content around it."""
    return convert_or_explain(part, replace(style, selector=None, exclude=None, pages=None, full_page=True))
