"""From a source to the tree that a visitor sees, which is what content selection works on."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from turbohtml import Document, Element, parse
from turbohtml.clean import strip_comments_node

from fetchwell.convert.html.code.blocks import normalise_code
from fetchwell.convert.html.css.cascade import Cascade
from fetchwell.convert.html.css.sheet import read_sources
from fetchwell.convert.html.elements.embeds import PLAYERS, note_source
from fetchwell.convert.html.elements.fields import show_code_fields, write_fields_in_cells
from fetchwell.convert.html.elements.images import name_icons_in_cells
from fetchwell.convert.html.elements.roles import apply_roles, by_role
from fetchwell.convert.html.elements.tabs import note_tab_labels
from fetchwell.convert.html.maths.formulas import normalise_formulas, start_of, typesets_maths
from fetchwell.convert.html.tree import Classes, remove_all, select_each
from fetchwell.convert.html.visibility import deferred
from fetchwell.convert.html.visibility.boilerplate import empty_boilerplate
from fetchwell.convert.html.visibility.frameworks import utility_sheet
from fetchwell.convert.html.visibility.hidden import remove_hidden
from fetchwell.convert.html.visibility.platforms import apply_stock_sheets
from fetchwell.convert.html.visibility.styles import Concealment
from fetchwell.convert.sniffing import charset
from fetchwell.convert.text.characters import drop_incomplete_tail
from fetchwell.core.models import Source

_NEVER_SHOWN = (
    "noscript",
    "template",
    "noembed",
    "noframes",
    "datalist",
    "rp",
    "style",
    "input[type=hidden]",
    'script:not([type^="math/"])',
)
_NOTHING_TO_READ = ("head", "svg:not(mjx-container *)", "select:not(td > *)", "iframe", "title")


class Survey(NamedTuple):
    """What the passes after selection need to know of the whole page."""

    classes: Classes
    cascade: Cascade
    typesets_maths: Callable[[], bool]
    boilerplate: list[Element]
    """What is left of the menus and footers that were to be dropped, since footnotes may stand in them."""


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


def make_visible(document: Document, *, keep_boilerplate: bool = True) -> Survey:
    """Put late content in place and remove what no visitor sees. The cheap removals come first, to speed the rest."""
    scripts = document.select("script")
    deferred.place_streamed_blocks(document)
    deferred.place_reordered_blocks(document)
    deferred.open_shadow_roots(document)
    deferred.open_noscripts(document)
    name_icons_in_cells(document)
    sources = read_sources(document)
    unseen, unread = select_each(document, *_NEVER_SHOWN), select_each(document, *_NOTHING_TO_READ)
    players, areas = select_each(document, *PLAYERS), document.select("textarea")
    script_starts = [start_of(script) for script in scripts]
    for player in players:
        note_source(player)
    for element in (*unseen, *unread, *players):
        element.clear()
    roles = by_role(document)
    emptied, boilerplate = ([], []) if keep_boilerplate else empty_boilerplate(document, roles)
    strip_comments_node(document)
    classes = Classes(document)
    sources.texts.append(utility_sheet(classes))
    cascade = Cascade(sources, document, classes)
    concealment = Concealment(document, classes, cascade)
    remove_all((*unseen, *emptied))  # until now they had to keep their places, for selectors such as `nav + p`
    show_code_fields(areas)
    normalise_formulas(document, classes, concealment.means)
    deferred.decode_addresses(classes)
    apply_stock_sheets(document, classes)
    remove_hidden(document, classes, concealment, has_scripts=bool(scripts))
    note_tab_labels(document, classes, roles)
    normalise_code(document, classes)
    apply_roles(document, roles)
    write_fields_in_cells(document)
    return Survey(classes, cascade, cache(partial(typesets_maths, script_starts, classes)), boilerplate)
