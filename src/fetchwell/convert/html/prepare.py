"""From a source to the tree that a visitor sees, which is what content selection works on."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from turbohtml import Document, parse
from turbohtml.clean import strip_comments_node

from fetchwell.convert.characters import drop_incomplete_tail
from fetchwell.convert.html import deferred
from fetchwell.convert.html.code import normalise_code
from fetchwell.convert.html.hidden import remove_hidden
from fetchwell.convert.html.images import name_icons_in_cells
from fetchwell.convert.html.maths import normalise_formulas, typesets_maths
from fetchwell.convert.html.roles import apply_roles
from fetchwell.convert.html.stylesheet import Stylesheet
from fetchwell.convert.html.tabs import note_tab_labels
from fetchwell.convert.html.tree import VERBATIM, Classes, remove_all, site_furniture
from fetchwell.convert.sniffing import charset
from fetchwell.models import Source

_AFFECTS_CONTENT = "style,[role=tab],[data-toggle=tab],[data-bs-toggle=tab],li[id^=fn]"
_NEVER_SHOWN = "noscript,template,noembed,noframes,datalist,rp,input[type=hidden]"


class Survey(NamedTuple):
    """What the passes after selection need to know of the whole page."""

    classes: Classes
    sheet: Stylesheet
    typesets_maths: Callable[[], bool]


def parse_source(source: Source) -> Document:
    data = source.data
    if isinstance(data, str):
        return _parse(data.removeprefix("\ufeff"))
    data = drop_incomplete_tail(data, truncated=source.truncated)
    with suppress(LookupError):  # a browser ignores a charset that it does not know
        return _parse(data, charset(source.content_type))
    return _parse(data)


def source_text(source: Source, document: Document) -> str:
    """The page's HTML, in the charset that the parser chose."""
    if isinstance(source.data, str):
        return source.data
    import turbohtml.detect  # noqa: F401 - registers the parser's own decoders as codecs

    return source.data.decode(f"whatwg-{document.encoding}", "replace").removeprefix("\ufeff")


def _parse(data: bytes | str, encoding: str | None = None) -> Document:
    return parse(
        data,
        encoding=encoding,
        detect_encoding=True,
        positions=False,
        scripting=True,
        allow_declarative_shadow_roots=False,
    )


def make_visible(document: Document, *, drop_furniture: bool = False) -> Survey:
    """Put late content in place and remove what no visitor sees. Classes, ids, `<meta>` and JSON-LD stay."""
    scripts = document.select("script")
    if not document.select_one("mjx-container"):
        name_icons_in_cells(document)
        document.remove("svg > :not(style)")  # icons are many nodes for every later search to walk
    deferred.place_streamed_blocks(document)
    deferred.open_shadow_roots(document)
    deferred.open_noscripts(document)
    document.strip_tags(VERBATIM)
    strip_comments_node(document)
    document.remove(_NEVER_SHOWN)
    if drop_furniture:  # a third of a page's nodes, which content selection would drop unread
        remove_all([element for element in site_furniture(document) if not element.select_one(_AFFECTS_CONTENT)])
    classes = Classes(document)
    survey = Survey(classes, Stylesheet(document, classes), cache(partial(typesets_maths, scripts, classes)))
    normalise_formulas(document, classes)
    document.remove('script:not([type*="ld+json" i])')
    deferred.decode_addresses(classes)
    remove_hidden(document, classes, survey.sheet, has_scripts=bool(scripts))
    note_tab_labels(document, classes)
    normalise_code(document, classes)
    apply_roles(document)
    return survey
