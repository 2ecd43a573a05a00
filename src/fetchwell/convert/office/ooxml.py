"""Edits to DOCX, PPTX and XLSX parts.

Each pattern for an element stops at the next of its kind, so that a missing end tag cannot make it quadratic.
"""

import html
import re

from fetchwell.convert.text.marks import HIDDEN_SLIDE, SLIDE, Script, in_script
from fetchwell.convert.text.symbols import as_shown

_RUN = re.compile(rb"<((?:[wa]:)?)r(?:\s[^<>]*)?>(?:[^<]++|<(?!/?\1r[\s>]))*+</\1r>")
_RUN_TEXT = re.compile(rb"(<(?:[wa]:)?t(?:\s[^<>]*)?(?<!/)>)([^<]+)")
_FORMER_FORMAT = re.compile(rb"<w:rPrChange\b.*?(?:</w:rPrChange>|\Z)", re.DOTALL)
_SETTINGS: dict[Script, re.Pattern[bytes]] = {
    "hidden": re.compile(rb'<w:vanish(?:\s+w:val="(?:1|true|on)")?\s*/>'),
    "raised": re.compile(rb'val="superscript"|\sbaseline="[1-9]'),
    "lowered": re.compile(rb'val="subscript"|\sbaseline="-[1-9]'),
    "": re.compile(rb'<w:vanish|val="baseline"'),
}
_WORTH_EDITING = re.compile(rb'<w:vanish|<w:rStyle|val="su(?:per|b)script"| baseline="-?[1-9]|="Symbol"|="Wingdings"')
_STYLE = re.compile(rb'<w:style\s[^<>]*?w:styleId="([^"<>]+)"((?:[^<]++|<(?!/?w:style[\s>]))*+)')
_RUN_STYLE = re.compile(rb'<w:rStyle w:val="([^"<>]+)"')
_RUN_FONT = re.compile(rb'(?:w:ascii|<a:latin typeface|<rFont val)="(Symbol|Wingdings)"')
_SIGN = re.compile(rb'<w:sym(?=[^<>]*? w:font="([^"<>]*)")(?=[^<>]*? w:char="((?:[Ff]0|00)?[0-9A-Fa-f]{2})")[^<>]*/>')
_HYPHEN = re.compile(rb"<w:noBreakHyphen\s*/>")
_MARGIN = re.compile(rb'<w:(header|footer)Reference(?=[^<>]*? w:type="(\w+)")[^<>]*? r:id="([^"<>]+)"')
_RELATION = re.compile(rb'<Relationship(?=[^<>]*? Id="([^"<>]+)")[^<>]*? Target="(?:/word/)?([^"<>]+)"')
_PAGE_FIELD = re.compile(rb'(?:>|instr=")\s*PAGE\b')
_FALLBACK = re.compile(rb"<mc:Fallback\b.*?(?:</mc:Fallback>|\Z)", re.DOTALL)
_NOT_SHOWN = re.compile(rb'<p:sld\s[^<>]*?\bshow="(?:0|false)"')
_UNCALCULATED = re.compile(rb'(<c r="\w+")(?: s="\d+")?(?: t="n")?><f(?:\s[^<>]*)?>([^<]+)</f>(?:<v ?/>|<v></v>)?</c>')
_RED_FOR_MINUS = re.compile(rb'(formatCode="[^";<>]*;\[Red\])(?![^";<>]*[-(\x80-\xff])', re.IGNORECASE)


def edit_word(parts: dict[str, bytes]) -> dict[str, bytes]:
    styles = {name: _script(style) or "" for name, style in _STYLE.findall(parts.get("word/styles.xml", b""))}
    edited = {
        name: _edit_runs(_SIGN.sub(_sign, _HYPHEN.sub(b"<w:t>-</w:t>", part)), styles)
        for name, part in parts.items()
        if re.fullmatch(r"word/(?:document|footnotes|endnotes|header|footer)\d*\.xml", name)
    }
    if body := edited.get("word/document.xml"):
        margins = _margins(body, parts.get("word/_rels/document.xml.rels", b""), edited)
        edited["word/document.xml"] = body.replace(b"</w:body>", margins + b"</w:body>", 1)
    return edited


def edit_slides(parts: dict[str, bytes]) -> dict[str, bytes]:
    edited = {}
    for name, part in parts.items():
        if re.fullmatch(r"ppt/slides/[^/]+\.xml", name):
            opening = _text_box(SLIDE + (HIDDEN_SLIDE if _NOT_SHOWN.search(part) else ""))
            edited[name] = _edit_runs(part, {}).replace(b"<p:spTree>", b"<p:spTree>" + opening, 1)
        elif re.fullmatch(r"ppt/notesSlides/[^/]+\.xml", name):
            edited[name] = _edit_runs(part, {})
    return edited


def edit_workbook(parts: dict[str, bytes]) -> dict[str, bytes]:
    edited = {}
    for name, part in parts.items():
        if name == "xl/styles.xml":
            edited[name] = _RED_FOR_MINUS.sub(rb"\1-", part)
        elif re.fullmatch(r"xl/(?:sharedStrings|worksheets/[^/]+)\.xml", name):
            # Programs that write a workbook often leave its formulas for the spreadsheet to work out.
            shown = _UNCALCULATED.sub(rb'\1 t="inlineStr"><is><t>=\2</t></is></c>', part) if b"</f>" in part else part
            edited[name] = _edit_runs(shown, {})
    return edited


def _script(properties: bytes) -> Script | None:
    current = _FORMER_FORMAT.sub(b"", properties)
    return next((script for script, pattern in _SETTINGS.items() if pattern.search(current)), None)


def _edit_runs(part: bytes, styles: dict[bytes, Script]) -> bytes:
    def edit(found: re.Match[bytes]) -> bytes:
        run = found[0]
        if not _WORTH_EDITING.search(run):
            return run
        if font := _RUN_FONT.search(run):
            run = _RUN_TEXT.sub(lambda text: text[1] + _shown(html.unescape(_decoded(text[2])), font[1]), run)
        script = _script(run)
        if script is None and (style := _RUN_STYLE.search(run)):
            script = styles.get(style[1])
        return _RUN_TEXT.sub(rb"\1" + in_script(rb"\2", script), run) if script else run

    return _RUN.sub(edit, part) if _WORTH_EDITING.search(part) else part


def _decoded(text: bytes) -> str:
    return text.decode(errors="replace")


def _shown(text: str, font: bytes) -> bytes:
    return html.escape(as_shown(text, _decoded(font))).encode()


def _sign(found: re.Match[bytes]) -> bytes:
    code = chr(0xF000 | int(found[2], 16))
    sign = _shown(code, found[1])
    return found[0] if sign == code.encode() else b"<w:t>%s</w:t>" % sign


def _margins(body: bytes, relations: bytes, parts: dict[str, bytes]) -> bytes:
    """Each line of the headers and footers that are in use, once, unless it only numbers the page."""
    targets, lines = dict(_RELATION.findall(relations)), {}
    in_use = (b"default", b"first") if b"<w:titlePg/>" in body else (b"default",)
    kinds = {targets.get(id_, b""): kind for kind, pages, id_ in _MARGIN.findall(body) if pages in in_use}
    for target, kind in kinds.items():
        part = _FALLBACK.sub(b"", parts.get(f"word/{_decoded(target)}", b""))
        for paragraph in (
            part.replace(b"<w:tab/>", b"<w:t> </w:t>").replace(b"<w:br/>", b"<w:t> </w:t>").split(b"</w:p>")
        ):
            line = b"".join(text for _, text in _RUN_TEXT.findall(paragraph)).strip()
            if line and not (_PAGE_FIELD.search(paragraph) and len(line) < 16):
                lines[line] = b"<w:p><w:r><w:t>Page %s: %s</w:t></w:r></w:p>" % (kind, line)
    return b"".join(lines.values())


def _text_box(text: str) -> bytes:
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="0" name=""/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr/>'
        f"<p:txBody><a:bodyPr/><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:txBody></p:sp>"
    ).encode()
