"""One slide or page of notes, with what it inherits from its layout and master."""

import math
from collections.abc import Iterator

from fetchwell.convert.office.appearance import WHITE, Backdrop, Bounds, Paint
from fetchwell.convert.office.drawingml import Theme, edit_text
from fetchwell.convert.office.package import Package
from fetchwell.convert.office.xml import (
    Element,
    ancestors,
    attribute,
    children,
    descendants,
    find,
    first,
    is_true,
    local_name,
    number,
    remove,
)

SHAPES = "p:sp p:cxnSp p:pic p:graphicFrame p:grpSp mc:AlternateContent mc:Choice mc:Fallback"
_MASTER_KINDS = {"ctrTitle": "title", "title": "title", "dt": "dt", "ftr": "ftr", "sldNum": "sldNum"}


def placeholder(shape: Element) -> Element | None:
    return find(shape, "p:*/p:nvPr/p:ph")


def master_kind(shape: Element) -> str:
    """Which of the master's placeholders a shape takes after, if any."""
    held = placeholder(shape)
    return "" if held is None else _MASTER_KINDS.get(held.get("type", ""), "body")


class Slide:
    def __init__(self, package: Package, name: str, root: Element, tree: Element, defaults: Element | None) -> None:
        self.root, self.tree, self._defaults = root, tree, defaults
        layout = package.related(name, "slideLayout")
        master = package.related(layout, "slideMaster") if layout else package.related(name, "notesMaster")
        self._layout, self._master = package.read(layout), package.read(master)
        overrides = (find(page, "p:clrMapOvr/a:overrideClrMapping") for page in (root, self._layout))
        roles = next((found for found in overrides if found is not None), find(self._master, "p:clrMap"))
        self._theme = Theme(package.read(package.related(master, "theme")) if master else None, roles)
        in_layout, in_master = (
            [shape for shape in reversed(children(find(page, "p:cSld/p:spTree"), "p:sp")) if master_kind(shape)]
            for page in (self._layout, self._master)
        )
        self._layout_by_index = {attribute(placeholder(shape), "idx") or "0": shape for shape in in_layout}
        self._master_by_kind = {master_kind(shape): shape for shape in in_master}

    @classmethod
    def open(cls, package: Package, name: str, defaults: Element | None) -> "Slide | None":
        root = package.parse(name)
        tree = find(root, "p:cSld/p:spTree")
        return None if root is None or tree is None else cls(package, name, root, tree, defaults)

    def remove_unseen(self, area: Bounds | None) -> None:
        """Take out shapes that are switched off or lie outside `area`, and text that cannot be read."""
        for shape in descendants(self.tree, SHAPES):
            if is_true(attribute(find(shape, "p:*/p:cNvPr"), "hidden")):
                remove(shape)
        animated = {target.get("spid") for target in descendants(find(self.root, "p:timing"), "p:spTgt")}
        backdrop = self._backdrop()
        for shape, box in list(self._placed(self.tree)):
            holders = (shape, *ancestors(shape, "p:grpSp"))
            moves = any(attribute(find(holder, "p:*/p:cNvPr"), "id") in animated for holder in holders)
            if area and box and not box.meets(area) and not moves:
                remove(shape)
                continue
            fill = self._fill(shape)
            under = "varied" if moves else backdrop.under(box)
            self._edit_text(shape, under if fill == "clear" else fill, under)
            backdrop.paint(None if moves else box, fill)

    def box(self, shape: Element) -> Bounds | None:
        """In the coordinates of the group that holds it."""
        for model in self._lineage(shape):
            for path in ("p:spPr/a:xfrm", "p:grpSpPr/a:xfrm", "p:xfrm"):
                if box := _box(find(model, path), "a:off", "a:ext"):
                    return box
        return None

    def _lineage(self, shape: Element) -> list[Element]:
        if not (kind := master_kind(shape)):
            return [shape]
        in_layout = self._layout_by_index.get(attribute(placeholder(shape), "idx") or "0")
        return [model for model in (shape, in_layout, self._master_by_kind.get(kind)) if model is not None]

    def _placed(self, group: Element | None) -> Iterator[tuple[Element, Bounds | None]]:
        """The shapes in a group, from the back to the front, with their places on the slide."""
        for shape in children(group, SHAPES):
            if local_name(shape) == "grpSp":
                transform = find(shape, "p:grpSpPr/a:xfrm")
                yield from ((inner, _out_of_group(box, transform)) for inner, box in self._placed(shape))
            elif local_name(shape) in ("AlternateContent", "Choice", "Fallback"):
                yield from self._placed(shape)
            else:
                yield shape, self.box(shape)

    def _backdrop(self) -> Backdrop:
        grounds = (find(page, "p:cSld/p:bg") for page in (self.root, self._layout, self._master))
        stated = next((ground for ground in grounds if ground is not None), None)
        ground = self._theme.fill_in(find(stated, "p:bgPr")) or self._theme.referred_fill(find(stated, "p:bgRef"))
        backdrop = Backdrop(WHITE if ground is None or ground == "clear" else ground)
        for page in (self._master, self._layout):
            for shape, box in self._placed(find(page, "p:cSld/p:spTree")):
                if placeholder(shape) is None and self._fill(shape) != "clear":
                    backdrop.paint(box, "varied")  # a slide may switch these off
        return backdrop

    def _fill(self, shape: Element) -> Paint:
        if local_name(shape) in ("pic", "graphicFrame"):
            return "varied"
        return next(filter(None, map(self._theme.shape_fill, self._lineage(shape))), "clear")

    def _edit_text(self, shape: Element, ground: Paint, under: Paint) -> None:
        styles = [find(model, "p:txBody/a:lstStyle") for model in self._lineage(shape)[1:]]
        if (kind := master_kind(shape)) in ("title", "body"):
            styles.append(find(self._master, f"p:txStyles/p:{kind}Style"))
        for body in children(shape, "p:txBody"):
            edit_text(body, self._theme, ground, [*styles, self._defaults])
        is_styled = first(shape, "a:tableStyleId") is not None
        for cell in descendants(shape, "a:tc"):
            fill = self._theme.fill_in(find(cell, "a:tcPr")) or ("varied" if is_styled else "clear")
            for body in children(cell, "a:txBody"):
                edit_text(body, self._theme, under if fill == "clear" else fill)


def _box(transform: Element | None, origin: str, extent: str) -> Bounds | None:
    corner, size = find(transform, origin), find(transform, extent)
    if corner is None or size is None:
        return None
    left, top = number(corner.get("x")), number(corner.get("y"))
    width, height = number(size.get("cx")), number(size.get("cy"))
    if number(attribute(transform, "rot")):  # the square that holds it at any angle
        reach = math.hypot(width, height)
        left, top, width, height = left + (width - reach) / 2, top + (height - reach) / 2, reach, reach
    return Bounds(left, top, left + width, top + height)


def _out_of_group(box: Bounds | None, transform: Element | None) -> Bounds | None:
    outer, inner = _box(transform, "a:off", "a:ext"), _box(transform, "a:chOff", "a:chExt")
    if not (box and outer and inner):
        return box
    if number(attribute(transform, "rot")) or any(is_true(attribute(transform, flip)) for flip in ("flipH", "flipV")):
        return None
    across = (outer.right - outer.left) / (inner.right - inner.left or 1)
    down = (outer.bottom - outer.top) / (inner.bottom - inner.top or 1)
    left, right = (outer.left + (x - inner.left) * across for x in (box.left, box.right))
    top, bottom = (outer.top + (y - inner.top) * down for y in (box.top, box.bottom))
    return Bounds(left, top, right, bottom)
