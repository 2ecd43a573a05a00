"""Small PDF and Office files, written from scratch."""

import io
import zipfile
from html import escape

FONTS = {"regular": "Helvetica", "bold": "Helvetica-Bold", "italic": "Helvetica-Oblique", "mono": "Courier"}
PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def text(x, y, words, size=10, font="regular", before=""):
    """`y` is measured from the top of the page. The fonts "wide" and "unmapped" take any character."""
    codes = words.encode("cp1252" if font in FONTS else "utf-16-be").hex()
    return f"q BT {before} /{font} {size} Tf {x} {792 - y} Td <{codes}> Tj ET Q"


def lines(x, y, content, pitch=12, **options):
    return " ".join(text(x, y + pitch * index, line, **options) for index, line in enumerate(content) if line)


def row(y, xs, cells, **options):
    return " ".join(text(x, y, cell, **options) for x, cell in zip(xs, cells, strict=True) if cell)


def rule(x1, y1, x2, y2):
    return f"0.5 w {x1} {792 - y1} m {x2} {792 - y2} l S"


def _stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def pdf(*pages, info="", page_entries="", catalog="", trailer="", extra="null"):
    """Each page is a drawing or a list of them. `extra` is object 5."""
    blocks = (0x00, 0x05, 0x06, 0x30, *range(0x4E, 0xA0), 0xAC, 0xB2, 0xBB, 0xBC, 0xC2, 0xC5, 0xFB, 0xFE, 0xFF)
    ranges = " ".join(f"<{high:02x}00> <{high:02x}ff> <{high:02x}00>" for high in blocks)
    to_unicode = f"1 begincodespacerange <0000> <ffff> endcodespacerange {len(blocks)} beginbfrange {ranges} endbfrange"
    wide = (
        "/Type /Font /Subtype /Type0 /BaseFont /Wide /Encoding /Identity-H /DescendantFonts [<< /Type /Font"
        " /Subtype /CIDFontType2 /BaseFont /Wide /DW 1000 /FontDescriptor << /Flags 4 /Ascent 800 /Descent -200 >> >>]"
    )
    fonts = " ".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{base} /Encoding /WinAnsiEncoding >>"
        for name, base in FONTS.items()
    )
    kids = " ".join(f"{6 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 612 792]"
        f" /Resources << /Font << {fonts} /wide << {wide} /ToUnicode 4 0 R >> /unmapped << {wide} >> >> >> >>",
        f"<< {info} >>",
        _stream(to_unicode),
        extra,
    ]
    for page in pages:
        objects.append(f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R {page_entries} >>")
        objects.append(_stream(page if isinstance(page, str) else " ".join(page)))
    parts, offset, table = ["%PDF-1.4\n%âãÏÓ\n"], 0, []
    for number, body in enumerate(objects, 1):
        offset += len(parts[-1])
        table.append(f"{offset:010} 00000 n \n")
        parts.append(f"{number} 0 obj\n{body}\nendobj\n")
    size = len(objects) + 1
    end = (
        f"trailer\n<< /Size {size} /Root 1 0 R /Info 3 0 R {trailer} >>\nstartxref\n{offset + len(parts[-1])}\n%%EOF\n"
    )
    return "".join([*parts, f"xref\n0 {size}\n0000000000 65535 f \n", *table, end]).encode("latin-1")


def zipped(parts):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_WORD_2010 = "http://schemas.microsoft.com/office/word/2010"
_NAMESPACES = (
    f'xmlns:r="{_RELATIONS}" xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:a="{_SCHEMAS}/drawingml/2006/main"'
    f' xmlns:p="{_SCHEMAS}/presentationml/2006/main" xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
    f' xmlns:wp="{_SCHEMAS}/drawingml/2006/wordprocessingDrawing" xmlns:m="{_SCHEMAS}/officeDocument/2006/math"'
    f' xmlns:c="{_SCHEMAS}/drawingml/2006/chart" xmlns:xdr="{_SCHEMAS}/drawingml/2006/spreadsheetDrawing"'
    f' xmlns:w14="{_WORD_2010}/wordml" xmlns:wps="{_WORD_2010}/wordprocessingShape"'
)
_DUBLIN_CORE = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'


def relations(kind, targets, mode="Internal"):
    listed = "".join(
        f'<Relationship Id="r{index}" Type="{_RELATIONS}/{kind}" Target="{target}" TargetMode="{mode}"/>'
        for index, target in enumerate(targets)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'


def _package(main, content_type, parts, title=""):
    override = f"application/vnd.openxmlformats-officedocument.{content_type}.main+xml"
    types = f'<Override PartName="/{main}" ContentType="{override}"/>'
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">{types}</Types>',
            "_rels/.rels": relations("officeDocument", [main]),
            "docProps/core.xml": f"<core {_DUBLIN_CORE}><dc:title>{escape(title)}</dc:title></core>",
            **parts,
        }
    )


def run(words, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(words)}</w:t></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def docx(*blocks, title="", links=()):
    parts = {
        "word/document.xml": f"<w:document {_NAMESPACES}><w:body>{''.join(blocks)}</w:body></w:document>",
        "word/_rels/document.xml.rels": relations("hyperlink", links, "External"),
    }
    return _package("word/document.xml", "wordprocessingml.document", parts, title)


def pptx(*slides):
    """Each slide is the runs of its one paragraph."""
    names = [f"slides/slide{index}.xml" for index in range(len(slides))]
    ids = "".join(f'<p:sldId id="{256 + index}" r:id="r{index}"/>' for index in range(len(slides)))
    parts = {
        f"ppt/{name}": f"<p:sld {_NAMESPACES}><p:cSld><p:spTree><p:sp><p:txBody><a:p>{runs}</a:p></p:txBody></p:sp>"
        "</p:spTree></p:cSld></p:sld>"
        for name, runs in zip(names, slides, strict=True)
    }
    parts["ppt/presentation.xml"] = part(
        "p:presentation", f'<p:sldIdLst>{ids}</p:sldIdLst><p:sldSz cx="1000" cy="1000"/>'
    )
    parts["ppt/_rels/presentation.xml.rels"] = relations("slide", names)
    return _package("ppt/presentation.xml", "presentationml.presentation", parts)


def xlsx(cells):
    """`cells` maps references such as "B2" to the XML of a string."""
    rows = {}
    for at, value in cells.items():
        number = int("".join(filter(str.isdigit, at)))
        rows[number] = rows.get(number, "") + f'<c r="{at}" t="inlineStr"><is>{value}</is></c>'
    data = "".join(f'<row r="{number}">{content}</row>' for number, content in rows.items())
    parts = {
        "xl/workbook.xml": f"<workbook {_NAMESPACES}>"
        '<sheets><sheet name="A" sheetId="1" r:id="r0"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relations("worksheet", ["worksheets/sheet1.xml"]),
        "xl/worksheets/sheet1.xml": f"<worksheet {_NAMESPACES}><sheetData>{data}</sheetData></worksheet>",
    }
    return _package("xl/workbook.xml", "spreadsheetml.sheet", parts)


def epub(body, title):
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
            '<rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
            "book.opf": f'<package xmlns="http://www.idpf.org/2007/opf"><metadata {_DUBLIN_CORE}>'
            f"<dc:title>{title}</dc:title><dc:language>en</dc:language></metadata>"
            '<manifest><item id="c" href="c.xhtml" media-type="application/xhtml+xml"/></manifest>'
            '<spine><itemref idref="c"/></spine></package>',
            "c.xhtml": '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><link rel="stylesheet" href="a.css"/>'
            f"</head><body>{body}</body></html>",
        }
    )


def odf(styles, body, kind="text"):
    prefixes = {"draw": "drawing", "fo": "xsl-fo-compatible", "svg": "svg-compatible"}
    prefixes |= {name: name for name in ("office", "style", "text", "table", "presentation", "form", "chart")}
    names = " ".join(f'xmlns:{p}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for p, n in prefixes.items())
    names += ' xmlns:field="urn:openoffice:names:experimental:ooo-ms-interop:xmlns:field:1.0"'
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "content.xml": f"<office:document-content {names}>"
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>",
        }
    )


def part(root, content):
    return f"<{root} {_NAMESPACES}>{content}</{root}>"


def with_parts(data, parts):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()} | parts)
