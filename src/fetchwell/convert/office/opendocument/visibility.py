"""Leave the text of an OpenDocument file as it is seen."""

from bisect import bisect_right

from fetchwell.convert.office.appearance import (
    LARGEST_ILLEGIBLE_POINTS,
    WHITE,
    Backdrop,
    Bounds,
    Look,
    Paint,
    blends_in,
    blends_in_any,
    colour,
)
from fetchwell.convert.office.opendocument.styles import (
    OpenDocumentStyles,
    Settings,
    fill,
    ink,
    own_settings,
    points,
    text_settings,
)
from fetchwell.convert.office.xml import (
    Element,
    attribute,
    children,
    descendants,
    find,
    first,
    local_name,
    number,
    remove,
    tag,
    tags,
)
from fetchwell.convert.text.marks import Script

SHAPES = "draw:frame draw:custom-shape draw:rect draw:ellipse draw:circle draw:polygon draw:path draw:caption"
_NEVER_SHOWN = "office:annotation text:page-number text:tracked-changes text:script office:binary-data"
_HIDING = {
    tag("text:display"): ("none",),
    tag("text:is-hidden"): ("true",),
    tag("table:visibility"): ("collapse", "filter"),
    tag("draw:display"): ("none", "printer"),
}
CELLS = "table:table-cell table:covered-table-cell"
_PLAIN = Look()


def box(shape: Element) -> Bounds | None:
    if attribute(shape, "draw:transform") or not attribute(shape, "svg:width"):
        return None
    left, top, width, height = (points(attribute(shape, f"svg:{key}"), 0) for key in ("x", "y", "width", "height"))
    return Bounds(left, top, left + width, top + height)


def repeats(element: Element, unit: str = "columns") -> int:
    return max(int(number(attribute(element, f"table:number-{unit}-repeated"))), 1)


def remove_unseen(body: Element, styles: OpenDocumentStyles, layers: list[Element]) -> None:
    for unread in descendants(body, _NEVER_SHOWN):
        remove(unread)
    for field in descendants(body, "text:hidden-paragraph"):
        if attribute(field, "text:is-hidden") == "true":
            next(field.iterancestors(*tags("text:p text:h")), field).set(tag("text:is-hidden"), "true")
    hidden_layers = {attribute(layer, "draw:name") for layer in layers if _is_marked_hidden(layer)}
    walk = _Walk(styles, hidden_layers)
    if pages := descendants(body, "draw:page"):
        for page in pages:
            walk.slide(page)
        return
    paper = _paper(body, styles)
    named = styles.all()
    inks = {ink(own) for _, own in named} | {ink(styles.defaults)}
    striking = {name for name, own in named if _is_striking(own, paper, inks)}
    inherited = striking | {name for name, own in named if fill(own) != "clear"}
    for table in descendants(body, "table:table"):
        _apply_columns(table, styles, inherited)
    if not _is_striking(styles.defaults, paper, inks):
        walk.confine_to(body, striking.union(hidden_layers, *_HIDING.values()))
    walk.children(body, styles.defaults, paper)


def _is_striking(own: Settings, paper: Paint, inks: set[Paint]) -> bool:
    """Whether a style could change what is read: by itself, or as the ground for one of the document's `inks`."""
    if _hides(own) or _look(own, paper) != _PLAIN or own.get("fo:font-size", "").endswith("%"):
        return True
    grounds = (fill(own), colour(own.get("highlight", "")))
    return any(blends_in_any(ground, inks) for ground in grounds if ground not in ("clear", "varied"))


def _hides(own: Settings) -> bool:
    return own.get("table:display") == "false" or points(own.get("style:row-height", ""), 12) < LARGEST_ILLEGIBLE_POINTS


def _is_marked_hidden(element: Element) -> bool:
    return any(value in _HIDING.get(key, ()) for key, value in element.items())


def _apply_columns(table: Element, styles: OpenDocumentStyles, inherited: set[str]) -> None:
    """Empty the cells of hidden columns, and give the others their column's style if it is among `inherited`."""
    ends, columns = [0], []
    for column in table.iter(tag("table:table-column")):
        if next(column.iterancestors(tag("table:table"))) is table:
            width = points(styles.of(column).get("style:column-width", ""), 50)
            is_hidden = _is_marked_hidden(column) or width < LARGEST_ILLEGIBLE_POINTS
            columns.append((is_hidden, attribute(column, "table:default-cell-style-name")))
            ends.append(ends[-1] + repeats(column))
    if not any(is_hidden or style in inherited for is_hidden, style in columns):
        return
    for row in table.iter(tag("table:table-row")):
        start = 0
        for cell in children(row, CELLS) if next(row.iterancestors(tag("table:table"))) is table else ():
            index, start = bisect_right(ends, start) - 1, start + repeats(cell)
            if index < len(columns):
                is_hidden, style = columns[index]
                if is_hidden and start <= ends[index + 1] and not attribute(cell, "table:number-columns-spanned"):
                    _empty(cell)
                elif style and not attribute(cell, "table:style-name"):
                    cell.set(tag("table:style-name"), style)


def _empty(cell: Element) -> None:
    cell[:] = []
    cell.attrib.pop(tag("office:value-type"), "")


def _paper(body: Element, styles: OpenDocumentStyles) -> Paint:
    """The colour of the pages, unless text may lie on a shape or a picture, or a rule may colour its cell."""
    grounds = {fill(own_settings(layout)) for layout in styles.layouts.values()} - {"clear"}
    grounds |= {fill(styles.of(master)) for master in styles.masters.values()} - {"clear"}
    floats = (shape for root in (body, *styles.masters.values()) for shape in descendants(root, SHAPES))
    if any(_shape_fill(shape, styles) not in ("clear", WHITE) and _lets_text_over(shape, styles) for shape in floats):
        return "varied"
    if first(body, "*:conditional-format") is not None or len(grounds) > 1:
        return "varied"
    return grounds.pop() if grounds else WHITE


def _lets_text_over(shape: Element, styles: OpenDocumentStyles) -> bool:
    return attribute(shape, "text:anchor-type") != "as-char" and styles.of(shape).get("style:wrap") == "run-through"


def _shape_fill(shape: Element, styles: OpenDocumentStyles) -> Paint:
    if children(shape, "draw:image draw:object draw:object-ole table:table"):
        return "varied"
    settings = styles.of(shape)
    return fill(settings if local_name(shape) == "frame" else {"draw:fill": "solid"} | settings)


class _Walk:
    def __init__(self, styles: OpenDocumentStyles, hidden_layers: set[str]) -> None:
        self._styles, self._hidden_layers = styles, hidden_layers
        self._backdrop: Backdrop | None = None
        self._area: Bounds | None = None
        self._routes: dict[Element, list[Element]] = {}
        """For an element that only leads to what matters, the children that do."""

    def confine_to(self, body: Element, values: set[str]) -> None:
        """Visit only the elements that have an attribute with one of these values. A sheet has far too many others."""
        marked = {element for element in body.iter() if not values.isdisjoint(element.values())}
        self._routes[body] = []
        for element in marked - {body}:
            child = element
            for parent in element.iterancestors():
                is_known = parent in self._routes or parent in marked
                if parent not in marked:
                    self._routes.setdefault(parent, []).append(child)
                if is_known:
                    break
                child = parent

    def slide(self, page: Element) -> None:
        styles = self._styles
        master = styles.masters.get(attribute(page, "draw:master-page-name"))
        ground = fill(styles.of(master) | styles.of(page))
        self._backdrop = Backdrop(WHITE if ground == "clear" else ground)
        for shape in descendants(master, SHAPES):
            if _shape_fill(shape, styles) != "clear":
                self._backdrop.paint(box(shape), "varied")
        layout = find(styles.layouts.get(attribute(master, "style:page-layout-name")), "style:page-layout-properties")
        width, height = (points(attribute(layout, f"fo:page-{side}"), 0) for side in ("width", "height"))
        is_animated = first(page, "*:animateMotion") is not None
        self._area = Bounds(0, 0, width, height) if width and height and not is_animated else None
        self.children(page, {}, "varied")

    def children(self, parent: Element, text: Settings, ground: Paint, is_confined: bool = True) -> None:
        look, is_confined = _look(text, ground), is_confined and parent in self._routes
        if look != _PLAIN and parent.text:
            parent.text = look.shown(parent.text)
        for child in self._routes[parent] if is_confined else list(parent):
            if look != _PLAIN and child.tail:
                child.tail = look.shown(child.tail)
            self._visit(child, text, ground, is_confined)

    def _visit(self, element: Element, text: Settings, ground: Paint, is_confined: bool) -> None:
        kind = local_name(element)
        if kind in ("table-column", "object", "title", "desc"):
            return
        if kind == "notes":
            self._backdrop, self._area, ground = None, None, WHITE
        own = self._styles.of(element)
        if self._is_hidden(element, own):
            remove(element)
            return
        paint = fill(own) if own else "clear"
        if element.tag in tags(SHAPES):
            paint, text = _shape_fill(element, self._styles), {}
            if self._backdrop is not None:
                ground = self._backdrop.under(box(element))
                self._backdrop.paint(box(element), paint)
            elif next(element.iterancestors(tag("draw:g")), None) is not None:
                ground = "varied"
        elif kind == "note-body":
            text = {}
        text = text_settings(text, own) if own else text
        ground = ground if paint == "clear" else paint
        self.children(element, text, ground, is_confined)
        if kind == "table-cell" and len(element) and not "".join(element.itertext()).strip():
            element.attrib.pop(tag("office:value-type"), "")  # or its value would be shown in place of its text

    def _is_hidden(self, element: Element, own: Settings) -> bool:
        if _is_marked_hidden(element) or _hides(own):
            return True
        if own.get("text:display") == "none" and first(element, "text:span") is None:
            return True
        if self._hidden_layers and attribute(element, "draw:layer") in self._hidden_layers:
            return True
        return bool(self._area and (place := box(element)) and not place.meets(self._area))


def _look(text: Settings, ground: Paint) -> Look:
    if not text:
        return _PLAIN
    if text.get("text:display") == "none":
        return Look("hidden")
    position = text.get("style:text-position", "").partition(" ")[0]
    rise = {"super": 1, "sub": -1}.get(position) or number(position.removesuffix("%"))
    script: Script = "raised" if rise > 0 else "lowered" if rise < 0 else ""
    if text.get("highlight", "transparent") != "transparent":
        ground = colour(text["highlight"])
    is_tiny = points(text.get("fo:font-size", ""), 12) <= LARGEST_ILLEGIBLE_POINTS
    return Look(script, is_legible=not is_tiny and not blends_in(ink(text), ground))
