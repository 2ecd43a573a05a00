"""JSON to a code block. It is never parsed, so every digit and duplicate key stays and no nesting is too deep."""

from fetchwell.convert.text.decoding import readable_text
from fetchwell.convert.text.markup import fenced
from fetchwell.convert.text.titles import choose_title
from fetchwell.core.models import Page, Source
from fetchwell.core.options import Style


def convert_json(source: Source, style: Style) -> Page:
    title = choose_title(url=source.url, opening="JSON data")
    return Page(url=source.url, title=title, markdown=fenced(readable_text(source), "json"))
