"""Pieces of slides, sheets and OpenDocument files."""

from fetchwell import extract
from tests.convert.builders import part, pptx, relations, with_parts, xlsx


def read(data, **options):
    return extract(data, workers=0, **options)


def shape(words, *, at=(0, 0), extent=(100, 100), about="", role="", fill="", ink="", size=1800):
    """A slide is 1,000 units wide and high."""
    place = f'<a:xfrm><a:off x="{at[0]}" y="{at[1]}"/><a:ext cx="{extent[0]}" cy="{extent[1]}"/></a:xfrm>'
    return (
        f"<p:sp><p:nvSpPr><p:cNvPr {about}/><p:nvPr>{role}</p:nvPr></p:nvSpPr><p:spPr>{place}{fill}</p:spPr>"
        f'<p:txBody><a:p><a:r><a:rPr sz="{size}">{ink}</a:rPr><a:t>{words}</a:t></a:r></a:p></p:txBody></p:sp>'
    )


def slides(*trees, master=""):
    parts = {
        f"ppt/slides/slide{index}.xml": part("p:sld", f"<p:cSld><p:spTree>{tree}</p:spTree></p:cSld>")
        for index, tree in enumerate(trees)
    }
    if master:
        parts |= {
            "ppt/slides/_rels/slide0.xml.rels": relations("slideLayout", ["../layout.xml"]),
            "ppt/layout.xml": part("p:sldLayout", ""),
            "ppt/_rels/layout.xml.rels": relations("slideMaster", ["master.xml"]),
            "ppt/master.xml": part("p:sldMaster", master),
        }
    return with_parts(pptx(*[""] * len(trees)), parts)


def cell(at, value, style=0):
    if isinstance(value, str):
        return f'<c r="{at}" s="{style}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{at}" s="{style}"><v>{value}</v></c>'


def workbook(rows, after="", styles=""):
    sheet = part("worksheet", f"<sheetData>{rows}</sheetData>{after}")
    return with_parts(xlsx({}), {"xl/worksheets/sheet1.xml": sheet, "xl/styles.xml": part("styleSheet", styles)})


def odf_style(name, family, parent="", **settings):
    properties = "".join(f"<style:{kind}-properties {setting}/>" for kind, setting in settings.items())
    names = f'style:name="{name}" style:family="{family}" style:parent-style-name="{parent}"'
    return f"<style:style {names}>{properties}</style:style>"
