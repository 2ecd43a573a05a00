"""Text that no reader sees is left out, and text that only resembles it is kept."""

import io
import zipfile
from xml.etree import ElementTree

import pytest

from tests.convert.builders import docx, epub, odf, paragraph, part, run, with_parts
from tests.convert.office.parts import cell, odf_style, read, shape, slides, workbook

WHITE = '<w:color w:val="FFFFFF"/>'
WORD_STYLES = part(
    "w:styles",
    """<w:style w:type="paragraph" w:styleId="Gone"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:type="paragraph" w:styleId="Heir"><w:basedOn w:val="Gone"/></w:style>
    <w:style w:type="paragraph" w:styleId="Dark"><w:pPr><w:shd w:val="clear" w:fill="003366"/></w:pPr></w:style>
    <w:style w:type="character" w:styleId="Off"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:type="character" w:styleId="Pale"><w:rPr><w:color w:val="FDFDFD"/></w:rPr></w:style>
    <w:style w:type="table" w:styleId="Band"><w:tblStylePr><w:tcPr><w:shd w:fill="003366"/></w:tcPr></w:tblStylePr>
    </w:style>""",
)
PICTURE_BEHIND = '<w:r><w:drawing><wp:anchor behindDoc="1"><a:blip/></wp:anchor></w:drawing></w:r>'


def styled(name, properties=""):
    return paragraph(f'<w:pPr><w:pStyle w:val="{name}"/></w:pPr>', run("Secret", properties))


def table(content, of_table="", of_row="", of_cell=""):
    row = f"<w:trPr>{of_row}</w:trPr><w:tc><w:tcPr>{of_cell}</w:tcPr>{content}</w:tc>"
    return f"<w:tbl><w:tblPr>{of_table}</w:tblPr><w:tr>{row}</w:tr></w:tbl>"


def text_box(content, fill="<a:noFill/>", description=""):
    box = f"<wps:wsp><wps:spPr>{fill}</wps:spPr><wps:txbx><w:txbxContent>{content}</w:txbxContent></wps:txbx></wps:wsp>"
    return paragraph(f"<w:r><w:drawing><wp:anchor><wp:docPr {description}/>{box}</wp:anchor></w:drawing></w:r>")


def secret(properties=""):
    return paragraph(run("Secret", properties))


def fill(colour, kind="srgbClr", change=""):
    return f'<a:solidFill><a:{kind} val="{colour}">{change}</a:{kind}></a:solidFill>'


def check(data, is_seen):
    markdown = read(data).markdown
    assert "Tides" in markdown
    assert ("Secret" in markdown) == is_seen, markdown


@pytest.mark.parametrize(
    ("block", "is_seen"),
    [
        (styled("Heir"), False),
        (styled("Heir", '<w:vanish w:val="false"/>'), True),
        (styled("Heir", '<w:rStyle w:val="Off"/>'), True),
        (styled("Undefined"), True),
        (secret('<w:rStyle w:val="Pale"/>'), False),
        (secret('<w:color w:val="000000" w:themeColor="background1"/>'), False),
        (secret('<w:color w:val="808080" w:themeColor="background1" w:themeShade="80"/>'), True),
        (secret('<w:color w:val="000000"/><w:highlight w:val="black"/>'), False),
        (secret("<w14:textFill><w14:noFill/></w14:textFill>"), False),
        (secret('<w:sz w:val="2"/>'), False),
        (secret('<w:sz w:val="10"/><w:webHidden/>'), True),
        (secret('<w:w w:val="1"/>'), False),
        (secret(WHITE + '<w:highlight w:val="blue"/>'), True),
        (secret('<w:color w:val="FFFF00"/><w:highlight w:val="yellow"/>'), False),
        (secret('<w:color w:val="000080"/><w:highlight w:val="darkBlue"/>'), False),
        (styled("Dark", WHITE), True),
        (styled("Dark", '<w:color w:val="003366"/>'), False),
        (table(secret(WHITE)), False),
        (table(secret(WHITE), of_cell='<w:shd w:val="clear" w:fill="003366"/>'), True),
        (table(secret(WHITE), of_table='<w:tblStyle w:val="Band"/>'), True),
        (table(secret(), of_row="<w:hidden/>"), False),
        (text_box(secret(WHITE)), False),
        (text_box(secret(WHITE), fill("003366")), True),
        (text_box(secret(), description='hidden="1"'), False),
        (paragraph(PICTURE_BEHIND) + secret(WHITE), True),
        (paragraph(PICTURE_BEHIND, '<w:r><w:br w:type="page"/></w:r>') + secret(WHITE), False),
        (paragraph("<m:oMath><m:r><w:rPr><w:vanish/></w:rPr><m:t>Secret</m:t></m:r></m:oMath>"), False),
    ],
    ids=range(27),
)
def test_word(block, is_seen):
    check(with_parts(docx(paragraph(run("Tides")), block), {"word/styles.xml": WORD_STYLES}), is_seen)


def test_white_text_shows_on_a_coloured_page():
    body = f'<w:background w:color="003366"/><w:body>{paragraph(run("Tides"))}{secret(WHITE)}</w:body>'
    check(with_parts(docx(), {"word/document.xml": part("w:document", body)}), True)


def test_a_footnote_goes_with_its_hidden_reference():
    notes = part("w:footnotes", f'<w:footnote w:id="2">{secret()}</w:footnote>')
    for setting, is_seen in (("", True), ("<w:vanish/>", False)):
        reference = f'<w:r><w:rPr>{setting}</w:rPr><w:footnoteReference w:id="2"/></w:r>'
        check(with_parts(docx(paragraph(run("Tides"), reference)), {"word/footnotes.xml": notes}), is_seen)


def test_illegible_text_still_parts_words():
    assert read(docx(paragraph(run("High"), run("x", WHITE), run("water")))).markdown == "High water"


def strict(xml):
    return xml.replace(
        b"schemas.openxmlformats.org/wordprocessingml/2006/main", b"purl.oclc.org/ooxml/wordprocessingml/main"
    )


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda xml: ElementTree.tostring(ElementTree.fromstring(xml)),
        lambda xml: xml.replace(b'"', b"'").replace(b"<w:vanish/>", b"<w:vanish\n><!-- --></w:vanish >"),
        lambda xml: xml.decode().encode("utf-16"),
        lambda xml: xml.replace(b">Secret<", b"><![CDATA[Secret]]><").replace(b"superscript", b"&#115;uperscript"),
        lambda xml: xml.removesuffix(b"</w:document>"),
        strict,
    ],
    ids=["prefixes", "quotes", "utf-16", "escapes", "unclosed", "strict"],
)
def test_other_serialisations_are_the_same_document(rewrite):
    data = docx(paragraph(run("10"), run("6", '<w:vertAlign w:val="superscript"/>'), run("Secret", "<w:vanish/>")))
    xml = zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml")
    assert read(with_parts(data, {"word/document.xml": rewrite(xml)})).markdown == "10<sup>6</sup>"


def test_entities_are_neither_expanded_nor_loaded(tmp_path):
    (tmp_path / "private").write_text("Secret")
    doctype = f'<!DOCTYPE d [<!ENTITY a SYSTEM "{(tmp_path / "private").as_uri()}"><!ENTITY b "Secret">]>'
    xml = doctype + part("w:document", "<w:body><w:p><w:r><w:t>Tides&a;&b;</w:t></w:r></w:p></w:body>")
    assert read(with_parts(docx(), {"word/document.xml": xml})).markdown == "Tides"


DARK = fill("003366")


@pytest.mark.parametrize(
    ("shapes", "is_seen"),
    [
        (shape("Secret", about='hidden="true"'), False),
        (f'<p:grpSp><p:nvGrpSpPr><p:cNvPr hidden="1"/></p:nvGrpSpPr>{shape("Secret")}</p:grpSp>', False),
        (shape("Secret", at=(2000, 0)), False),
        (shape("Secret", at=(-50, 0)), True),
        (shape("Secret", size=100), False),
        (shape("Secret", ink=fill("bg1", "schemeClr")), False),
        (shape("Secret", ink=fill("bg1", "schemeClr", '<a:lumMod val="50000"/>')), True),
        (shape("Secret", ink=fill("000000", change='<a:alpha val="0"/>')), False),
        (shape("Secret", ink="<a:noFill/>"), False),
        (shape("Secret", ink=f"<a:ln>{DARK}</a:ln><a:noFill/>"), True),
        (shape("Secret", ink=fill("FFFFFF"), fill=DARK), True),
        (shape("Secret", ink=DARK, fill=DARK), False),
        (shape("", fill=DARK) + shape("Secret", ink=fill("FFFFFF")), True),
        (shape("", fill=DARK, at=(500, 500)) + shape("Secret", ink=fill("FFFFFF")), False),
    ],
    ids=range(14),
)
def test_slides(shapes, is_seen):
    check(slides(shape("Tides") + shapes), is_seen)


@pytest.mark.parametrize(("ground", "is_seen"), [("FFFFFF", False), ("003366", True)])
def test_a_slide_inherits_the_colours_of_its_master(ground, is_seen):
    master = (
        f"<p:cSld><p:bg><p:bgPr>{fill(ground)}</p:bgPr></p:bg><p:spTree/></p:cSld><p:txStyles><p:bodyStyle>"
        f"<a:lvl1pPr><a:defRPr>{fill('FFFFFF')}</a:defRPr></a:lvl1pPr></p:bodyStyle></p:txStyles>"
    )
    check(slides(shape("Tides") + shape("Secret", role='<p:ph idx="1"/>'), master=master), is_seen)


SHEET_STYLES = """<numFmts><numFmt numFmtId="164" formatCode=";;;"/></numFmts>
<fonts><font/><font><color theme="0"/></font><font><sz val="1"/></font></fonts>
<fills><fill/><fill><patternFill patternType="solid"><fgColor rgb="FF003366"/></patternFill></fill></fills>
<cellXfs><xf/><xf fontId="1"/><xf fontId="1" fillId="1"/><xf fontId="2"/><xf numFmtId="164"/></cellXfs>"""
PALE_RUN = '<r><t>a</t></r><r><rPr><color rgb="FFFFFFFF"/></rPr><t>Secret</t></r>'


@pytest.mark.parametrize(
    ("row", "after", "is_seen"),
    [
        (f"<row>{cell('A2', 'Secret', 1)}</row>", "", False),
        (f"<row>{cell('A2', 'Secret', 2)}</row>", "", True),
        (f"<row>{cell('A2', 'Secret', 3)}</row>", "", False),
        (f"<row>{cell('A2', 'Secret', 4)}</row>", "", False),
        (f"<row>{cell('A2', 'Secret', 1)}</row>", '<conditionalFormatting sqref="A1:B9"/>', True),
        (f"<row>{cell('A2', 'Secret', 1)}</row>", '<conditionalFormatting sqref="B1:B9"/>', False),
        (f'<row ht="0">{cell("A2", "Secret")}</row>', "", False),
        (f"<row>{cell('B2', 'Secret')}</row>", '<cols><col min="2" max="2" width="0"/></cols>', False),
        ('<row><c r="A2" t="s"><v>0</v></c></row>', "", False),
        ('<row><c r="A2" t="s" s="2"><v>0</v></c></row>', "", True),
    ],
    ids=range(10),
)
def test_sheets(row, after, is_seen):
    data = workbook(f"<row>{cell('A1', 'Tides')}</row>{row}", after, SHEET_STYLES)
    check(with_parts(data, {"xl/sharedStrings.xml": part("sst", f"<si>{PALE_RUN}</si>")}), is_seen)


ODF_STYLES = (
    odf_style("Gone", "paragraph", text='text:display="none"')
    + odf_style("Heir", "paragraph", parent="Gone")
    + odf_style("Dark", "paragraph", paragraph='fo:background-color="#003366"')
    + odf_style("Pale", "text", text='fo:color="#ffffff"')
    + odf_style("Tiny", "text", text='fo:font-size="5%"')
    + odf_style("Dark", "graphic", graphic='draw:fill="solid" draw:fill-color="#003366"')
    + odf_style("Pale", "table-cell", text='fo:color="#ffffff"')
)
PALE = '<text:span text:style-name="Pale">Secret</text:span>'


@pytest.mark.parametrize(
    ("block", "is_seen"),
    [
        ('<text:p text:style-name="Heir">Secret</text:p>', False),
        (f"<text:p>{PALE}</text:p>", False),
        (f'<text:p text:style-name="Dark">{PALE}</text:p>', True),
        ('<text:p><text:span text:style-name="Tiny">Secret</text:span></text:p>', False),
        ('<text:section text:display="none"><text:p>Secret</text:p></text:section>', False),
        ('<text:p><text:hidden-text text:is-hidden="true">Secret</text:hidden-text></text:p>', False),
        ('<text:p><text:hidden-paragraph text:is-hidden="true"/>Secret</text:p>', False),
    ],
    ids=range(7),
)
def test_open_document_text(block, is_seen):
    check(odf(ODF_STYLES, f"<text:p>Tides</text:p>{block}"), is_seen)


@pytest.mark.parametrize(
    ("column", "is_seen"),
    [("", True), ('table:visibility="collapse"', False), ('table:default-cell-style-name="Pale"', False)],
)
def test_open_document_sheets(column, is_seen):
    cells = "".join(
        f'<table:table-cell office:value-type="string" office:string-value="{word}"><text:p>{word}</text:p>'
        "</table:table-cell>"
        for word in ("Tides", "Secret")
    )
    body = f"<table:table-column/><table:table-column {column}/><table:table-row>{cells}</table:table-row>"
    check(odf(ODF_STYLES, f"<table:table>{body}</table:table>", "spreadsheet"), is_seen)


@pytest.mark.parametrize(
    ("setting", "words", "is_seen"),
    [('draw:display="none"', "Secret", False), ("", PALE, False), ('draw:style-name="Dark"', PALE, True)],
)
def test_open_document_slides(setting, words, is_seen):
    frame = "<draw:frame {}><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>".format
    body = f"<draw:page>{frame('', 'Tides')}{frame(setting, words)}</draw:page>"
    check(odf(ODF_STYLES, body, "presentation"), is_seen)


@pytest.mark.parametrize(
    ("settings", "is_seen"), [(r"\cf1", False), (r"\cf1\highlight2", True), (r"\cf2", True), (r"\fs2", False)]
)
def test_rtf(settings, is_seen):
    colours = r"{\colortbl;\red255\green255\blue255;\red0\green0\blue90;}"
    check(rf"{{\rtf1\ansi{colours}Tides {{{settings} Secret}}\par}}".encode(), is_seen)


@pytest.mark.parametrize(
    ("rule", "is_seen"), [("visibility: hidden", False), ("font-size: 0", False), ("top: 0", True)]
)
def test_a_book_follows_the_rules_for_web_pages(rule, is_seen):
    book = epub("<p>High water</p><div><p class='k'>Secret</p></div>", "Tides")
    check(with_parts(book, {"a.css": f"div > .k {{ {rule} }}"}), is_seen)
