from io import BytesIO
from zipfile import ZipFile

import pytest

from fetchwell import extract
from tests.convert.builders import odf, part, pptx, with_parts
from tests.convert.office.parts import odf_style, read


def test_open_document_text_loses_comments_and_hidden_text():
    body = (
        '<text:p>a<text:span text:style-name="H">X<text:span>Y</text:span>Z</text:span>'
        "<office:annotation><text:p>Sure?</text:p></office:annotation>b</text:p>"
    )
    assert extract(odf(odf_style("H", "text", text='text:display="none"'), body)).markdown == "ab"


def test_open_document_sheets_and_rows_that_are_hidden_are_left_out():
    def line(words, setting=""):
        cell = f"<table:table-cell><text:p>{words}</text:p></table:table-cell>"
        return f"<table:table-row {setting}>{cell}</table:table-row>"

    rows = line("Port") + line("X", 'table:visibility="collapse"') + line("Hull")
    body = f'<table:table>{rows}</table:table><table:table table:style-name="H">{line("Y")}</table:table>'
    data = odf(odf_style("H", "table", table='table:display="false"'), body, "spreadsheet")
    assert extract(data).markdown == "| Port |\n| --- |\n| Hull |"


def test_slides_are_marked_in_open_document_too_and_a_hidden_one_says_so():
    box = "<draw:frame><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame>".format
    body = f'<draw:page>{box("Ebb")}</draw:page><draw:page draw:style-name="H">{box("Flood")}</draw:page>'
    shown = extract(
        odf(odf_style("H", "drawing-page", page='presentation:visibility="hidden"'), body, "presentation")
    ).markdown
    assert shown == "--- Slide 1 ---\n\nEbb\n\n--- Slide 2 ---\n\n(Hidden slide)\n\nFlood"
    hidden = part("p:sld", "<p:cSld><p:spTree></p:spTree></p:cSld>").replace(">", ' show="0">', 1)
    assert extract(with_parts(pptx(""), {"ppt/slides/slide0.xml": hidden})).markdown == "(Hidden slide)"


def cell(text="", about=""):
    return f"<table:table-cell {about}><text:p>{text}</text:p></table:table-cell>"


def sheet(*rows):
    lines = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    padding = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    return odf("", f'<table:table table:name="A">{lines}{padding}</table:table>', "spreadsheet")


def test_a_sheets_merged_cells_links_and_text_boxes():
    merged = cell("Lode", 'table:number-columns-spanned="3" table:number-rows-spanned="2"')
    covered = '<table:covered-table-cell table:number-columns-repeated="{}"/>'.format
    link = cell("Plan", 'table:formula=\'of:=HYPERLINK("https://example.com/"&amp;[.B1];"Plan")\'')
    box = "<table:table-cell><draw:rect><text:p>In<text:s/>metres</text:p></draw:rect></table:table-cell>"
    data = sheet(cell("a") + cell("b") + cell() + cell("d"), merged + covered(2) + link, covered(3) + cell("7") + box)
    assert read(data).markdown.split("\n")[2:] == [
        "| Lode | Lode | [Plan](https://example.com/b) |",
        "| Lode | Lode | 7 |",
        "",
        "In metres",
    ]


@pytest.mark.parametrize(
    "data",
    [
        odf(
            odf_style("off", "text", text='text:display="none"'),
            '<text:p>Ebb<text:span text:style-name="off">Obey</text:span></text:p>',
        ),
        sheet(cell("a") + cell("b")),
        odf("", "<draw:page><draw:rect><text:p>Ebb</text:p></draw:rect></draw:page>" * 2, "presentation"),
    ],
    ids=["fodt", "fods", "fodp"],
)
def test_a_flat_file_reads_like_the_zipped_kind(data):
    flat = ZipFile(BytesIO(data)).read("content.xml").replace(b"document-content", b"document")
    assert read(flat, content_type="text/xml").markdown == read(flat.decode()).markdown == read(data).markdown
