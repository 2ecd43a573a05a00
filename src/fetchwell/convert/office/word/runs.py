"""Leave each run of a Word part as it is seen."""

import re

from fetchwell.convert.office.appearance import (
    FAINTEST_OPACITY,
    LARGEST_ILLEGIBLE_POINTS,
    WHITE,
    Look,
    Paint,
    blends_in,
)
from fetchwell.convert.office.drawingml import share
from fetchwell.convert.office.word.grounds import Grounds
from fetchwell.convert.office.word.styles import Settings, WordStyles, is_on, run_settings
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
    text_of,
)
from fetchwell.convert.text.marks import SCRIPT_NAMES
from fetchwell.convert.text.symbols import as_shown, is_symbolic

_HIGHLIGHTS: dict[str, Paint] = {"": "clear", "none": "clear", "white": WHITE, "black": (0, 0, 0)}
_HIDDEN_VML = re.compile(r"visibility\s*:\s*hidden", re.IGNORECASE)
_SIGN_CODE = re.compile("(?:f0|00)?([0-9a-f]{2})", re.IGNORECASE)
_PLAIN = Look()


def edit_runs(root: Element, styles: WordStyles, grounds: Grounds) -> None:
    _remove_hidden_objects(root)
    _write_signs(root)
    tables = {table: styles.of("table", find(table, "w:tblPr/w:tblStyle")) for table in descendants(root, "w:tbl")}
    paragraphs: dict[Element, Settings] = {}
    thinned: set[Element] = set()
    for run in descendants(root, "w:r m:r"):
        paragraph = next(ancestors(run, "w:p"), root)
        if paragraph not in paragraphs:
            table = next(ancestors(paragraph, "w:tbl"), root)
            paragraphs[paragraph] = styles.of_paragraph(paragraph, tables.get(table, {}))
        look = _look(styles.of_run(run_settings(run), paragraphs[paragraph]), paragraph, styles, grounds)
        if look != _PLAIN:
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


def _look(settings: Settings, paragraph: Element, styles: WordStyles, grounds: Grounds) -> Look:
    if is_on(settings.get("vanish")):
        return Look("hidden")
    font = attribute(settings.get("rFonts"), "w:ascii")
    return Look(
        SCRIPT_NAMES.get(attribute(settings.get("vertAlign"), "w:val"), ""),
        font if is_symbolic(font) else "",
        _points(settings) > LARGEST_ILLEGIBLE_POINTS and not _blends_in(settings, paragraph, styles, grounds),
    )


def _points(settings: Settings) -> float:
    is_complex = is_on(settings.get("rtl")) or is_on(settings.get("cs"))
    size = attribute(settings.get("szCs" if is_complex else "sz"), "w:val")
    points = number(size[:-2], 10) if size.endswith("pt") else number(size, 20) / 2
    width = number(attribute(settings.get("w"), "w:val").removesuffix("%")) or 100
    return points * min(width / 100, 1)


def _blends_in(settings: Settings, paragraph: Element, styles: WordStyles, grounds: Grounds) -> bool:
    if (fill := settings.get("textFill")) is not None and len(fill) and local_name(fill[0]) != "solidFill":
        ink: Paint = "clear" if local_name(fill[0]) == "noFill" else "varied"
    elif share(attribute(first(fill, "w14:alpha"), "w14:val"), 0) > 1 - FAINTEST_OPACITY:  # here it is transparency
        ink = "clear"
    elif (ink := styles.colour(settings.get("color"), "w:val", "w:themeColor")) == "clear":
        return False  # Word picks a colour that shows
    highlight = _HIGHLIGHTS.get(attribute(settings.get("highlight"), "w:val"), "varied")
    ground = styles.shading(settings.get("shd")) if highlight == "clear" else highlight
    blends = grounds.hides(ink, paragraph) if ground == "clear" else blends_in(ink, ground)
    return blends and not _has_edges(settings)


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
