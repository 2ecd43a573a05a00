"""Leave each run of a Word part as it is seen."""

import re

from fetchwell.convert.office.appearance import (
    FAINTEST_OPACITY,
    LARGEST_ILLEGIBLE_POINTS,
    Look,
    Paint,
    blends_in,
    colour,
)
from fetchwell.convert.office.drawingml import share
from fetchwell.convert.office.word.grounds import Grounds
from fetchwell.convert.office.word.styles import Settings, WordStyles, is_on, style_name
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
    make,
    number,
    remove,
    tag,
    text_of,
)
from fetchwell.convert.text.marks import SCRIPT_NAMES
from fetchwell.convert.text.symbols import as_shown, is_symbolic

_MARKERS = (
    "white:FFFFFF black:000000 yellow:FFFF00 green:00FF00 cyan:00FFFF magenta:FF00FF blue:0000FF red:FF0000 "
    "darkBlue:000080 darkCyan:008080 darkGreen:008000 darkMagenta:800080 darkRed:800000 darkYellow:808000 "
    "darkGray:808080 lightGray:C0C0C0"
)
_HIGHLIGHTS: dict[str, Paint] = {"": "clear", "none": "clear"}
_HIGHLIGHTS |= {marker[:-7]: colour(marker[-6:]) for marker in _MARKERS.split()}
_HIDDEN_VML = re.compile(r"visibility\s*:\s*hidden", re.IGNORECASE)
_SIGN_CODE = re.compile("(?:f0|00)?([0-9a-f]{2})", re.IGNORECASE)
_PLAIN = Look()
_PARAGRAPH, _PROPERTIES = tag("w:p"), tag("w:rPr")


class _Looks:
    """A long document has few kinds of run, so each kind is worked out once."""

    def __init__(self, root: Element, styles: WordStyles, grounds: Grounds) -> None:
        self._styles, self._grounds = styles, grounds
        self._tables = {table: style_name(table, "w:tblPr/w:tblStyle") for table in descendants(root, "w:tbl")}
        self._contexts: dict[Element, tuple[str, str]] = {}
        self._known: dict[object, tuple[Look, Paint]] = {}

    def of(self, run: Element, paragraph: Element) -> Look:
        if (context := self._contexts.get(paragraph)) is None:
            table = next(ancestors(paragraph, "w:tbl"), paragraph) if self._tables else paragraph
            context = self._contexts[paragraph] = self._tables.get(table, ""), style_name(paragraph, "w:pPr/w:pStyle")
        own = next(run.iterchildren(_PROPERTIES), None)
        key = context, None if own is None else tuple([(item.tag, *item.items()) for item in own.iter()])
        if (known := self._known.get(key)) is None:
            known = self._known[key] = self._work_out(self._styles.of_run(*context, run))
        look, ink = known
        return Look(is_legible=False) if ink != "varied" and self._grounds.hides(ink, paragraph) else look

    def _work_out(self, settings: Settings) -> tuple[Look, Paint]:
        """The look, and the ink if what lies under the paragraph may yet hide it."""
        if is_on(settings.get("vanish")):
            return Look("hidden"), "varied"
        ink = _ink(settings, self._styles)
        highlight = _HIGHLIGHTS.get(attribute(settings.get("highlight"), "w:val"), "varied")
        ground = self._styles.shading(settings.get("shd")) if highlight == "clear" else highlight
        if _points(settings) <= LARGEST_ILLEGIBLE_POINTS or blends_in(ink, ground):
            return Look(is_legible=False), "varied"
        font = attribute(settings.get("rFonts"), "w:ascii")
        script = SCRIPT_NAMES.get(attribute(settings.get("vertAlign"), "w:val"), "")
        look = Look(script, font) if script or is_symbolic(font) else _PLAIN
        return look, ink if ground == "clear" and self._grounds.may_hide(ink) else "varied"


def edit_runs(root: Element, styles: WordStyles, grounds: Grounds) -> None:
    _remove_hidden_objects(root)
    _write_signs(root)
    looks = _Looks(root, styles, grounds)
    thinned: set[Element] = set()
    for run in descendants(root, "w:r m:r"):
        paragraph = run.getparent()
        if paragraph is None or paragraph.tag != _PARAGRAPH:
            paragraph = next(ancestors(run, "w:p"), root)
        if (look := looks.of(run, paragraph)) is not _PLAIN:
            _show(run, look)
            if look.script == "hidden" or not look.is_legible:
                thinned.add(paragraph)
    for paragraph in thinned - {root}:  # its number or bullet would be left behind
        if not text_of(paragraph).strip() and first(paragraph, "w:drawing w:pict w:object w:fldChar w:sectPr") is None:
            remove(paragraph)


def _remove_hidden_objects(root: Element) -> None:
    for row in descendants(root, "w:tr"):
        if is_on(find(row, "w:trPr/w:hidden")) or find(row, "w:trPr/w:del") is not None:
            remove(row)
    for description in descendants(root, "wp:docPr wps:cNvPr"):
        if is_true(description.get("hidden")) and (drawing := description.getparent()) is not None:
            remove(drawing)
    for shape in descendants(root, "v:*"):
        if _HIDDEN_VML.search(shape.get("style", "")):
            remove(shape)


def _write_signs(root: Element) -> None:
    for hyphen in descendants(root, "w:noBreakHyphen"):
        hyphen.addnext(make("w:t", text="-"))
    for sign in descendants(root, "w:sym"):
        if code := _SIGN_CODE.fullmatch(attribute(sign, "w:char")):
            stored = chr(0xF000 | int(code[1], 16))
            if (shown := as_shown(stored, attribute(sign, "w:font"))) != stored:
                sign.addnext(make("w:t", text=shown))


def _points(settings: Settings) -> float:
    is_complex = is_on(settings.get("rtl")) or is_on(settings.get("cs"))
    size = attribute(settings.get("szCs" if is_complex else "sz"), "w:val")
    points = number(size[:-2], 10) if size.endswith("pt") else number(size, 20) / 2
    width = number(attribute(settings.get("w"), "w:val").removesuffix("%")) or 100
    return points * min(width / 100, 1)


def _ink(settings: Settings, styles: WordStyles) -> Paint:
    if _has_edges(settings):
        return "varied"
    if (fill := settings.get("textFill")) is not None and len(fill) and local_name(fill[0]) != "solidFill":
        return "clear" if local_name(fill[0]) == "noFill" else "varied"
    if share(attribute(first(fill, "w14:alpha"), "w14:val"), 0) > 1 - FAINTEST_OPACITY:  # here it is transparency
        return "clear"
    ink = styles.colour(settings.get("color"), "w:val", "w:themeColor")
    return "varied" if ink == "clear" else ink  # without one, Word picks a colour that shows


def _has_edges(settings: Settings) -> bool:
    is_outlined = first(settings.get("textOutline"), "w14:solidFill w14:gradFill") is not None
    return is_outlined or any(is_on(settings.get(name)) for name in ("outline", "shadow", "emboss", "imprint", "glow"))


def _show(run: Element, look: Look) -> None:
    if look.script == "hidden":
        for content in children(run, "*:*"):
            if local_name(content) not in ("fldChar", "instrText"):  # a field may begin here and go on in sight
                remove(content)
    for text in children(run, "w:t" if look.is_legible else "w:t m:t"):
        text.text = look.shown(text_of(text))
