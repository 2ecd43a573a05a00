"""From a source to the tree that a visitor sees, which is what content selection works on."""

from contextlib import suppress

from turbohtml import Document, parse
from turbohtml.clean import strip_comments_node

from fetchwell.convert.characters import drop_incomplete_tail
from fetchwell.convert.html import deferred
from fetchwell.convert.html.hidden import remove_hidden
from fetchwell.convert.html.tree import VERBATIM, Classes
from fetchwell.convert.sniffing import charset
from fetchwell.models import Source

_NEVER_SHOWN = 'script:not([type*="ld+json" i]),noscript,template,noembed,noframes,datalist,rp,input[type=hidden]'


def parse_source(source: Source) -> Document:
    data = source.data
    if isinstance(data, str):
        return _parse(data.removeprefix("\ufeff"))
    data = drop_incomplete_tail(data, truncated=source.truncated)
    with suppress(LookupError):  # a browser ignores a charset that it does not know
        return _parse(data, charset(source.content_type))
    return _parse(data)


def _parse(data: bytes | str, encoding: str | None = None) -> Document:
    return parse(
        data,
        encoding=encoding,
        detect_encoding=True,
        positions=False,
        scripting=True,
        allow_declarative_shadow_roots=False,
    )


def make_visible(document: Document) -> None:
    """Put late content in place and remove what no visitor sees. Classes, ids, `<meta>` and JSON-LD stay."""
    has_scripts = document.select_one("script") is not None
    deferred.place_streamed_blocks(document)
    deferred.open_shadow_roots(document)
    deferred.open_noscripts(document)
    document.strip_tags(VERBATIM)
    strip_comments_node(document)
    document.remove(_NEVER_SHOWN)
    classes = Classes(document)
    remove_hidden(document, classes, has_scripts=has_scripts)


def visible_document(source: Source) -> Document:
    document = parse_source(source)
    make_visible(document)
    return document
