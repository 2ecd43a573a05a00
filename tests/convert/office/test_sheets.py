import pytest

from fetchwell import extract
from tests.convert.builders import epub, part, relations, with_parts, xlsx
from tests.convert.office.parts import cell, read, workbook


def test_a_sheet_loses_its_empty_rows_and_columns_and_keeps_its_caption():
    cells = {"B1": "1. Tides", "B3": "Port", "D3": "High", "B900": "Hull", "D900": "7.5"}
    page = extract(xlsx({at: f"<t>{value}</t>" for at, value in cells.items()}))
    assert page.markdown == "1\\. Tides\n\n| Port | High |\n| --- | --- |\n| Hull | 7.5 |"


def test_a_long_sheet_is_cut_between_rows(monkeypatch):
    monkeypatch.setattr("fetchwell.convert.office.sheets.MAX_SHEET_CELLS", 5)
    page = extract(
        xlsx({f"{column}{row}": f"<t>{column}{row}</t>" for row in range(1, 9) for column in "AB"}), workers=0
    )
    assert page.markdown == "| A1 | B1 |\n| --- | --- |\n| A2 | B2 |"
    assert page.truncated
    assert "cells of a sheet" in page.notices[0]


def test_a_books_style_sheet_can_raise_text():
    book = epub('<p>10<span class="a up">4</span><span style="vertical-align: sub">n</span></p>', "Powers")
    assert (
        "10<sup>4</sup><sub>n</sub>" in extract(with_parts(book, {"a.css": ".up { vertical-align: super }"})).markdown
    )


def test_a_formula_without_a_value_is_shown_and_red_becomes_a_minus():
    cells = '<c r="A1"><f>1+2</f><v></v></c><c r="B1"><f>1+3</f><v>4</v></c><c r="C1" s="1"><v>-3</v></c>'
    formats = '<numFmts><numFmt numFmtId="164" formatCode="0.0;[Red]0.0"/></numFmts>'
    parts = {
        "xl/worksheets/sheet1.xml": part("worksheet", f'<sheetData><row r="1">{cells}</row></sheetData>'),
        "xl/styles.xml": part("styleSheet", f'{formats}<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>'),
    }
    assert extract(with_parts(xlsx({}), parts)).markdown.startswith("| =1+2 | 4 | -3.0 |")


def in_format(code):
    formats = f'<numFmts><numFmt numFmtId="164" formatCode="{code}"/></numFmts>'
    return f'{formats}<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="47"/></cellXfs>'


def rows(*lines):
    return "".join(f'<row r="{number}">{line}</row>' for number, line in enumerate(lines, 1))


@pytest.mark.parametrize(
    ("code", "seconds", "shown"),
    [
        ("m:ss.00", 83.45, "1:23.45"),
        ("mm:ss.0", 59.96, "01:00.0"),
        ("[$-409]h:mm:ss.000;@", 3723.004, "1:02:03.004"),
        ("[h]:mm:ss.0", -90_000.5, "-25:00:00.5"),
        ("[mm]:ss", 8640, "144:00"),
        ("ss.00", 9.58, "09.58"),
        ("d/m/yyyy h:mm:ss.00", 45383 * 86_400 + 1.25, "2024-04-01 00:00:01.25"),
        ("0.0 &quot;s.0&quot;", 86_400, "1.0 s.0"),
    ],
)
def test_times(code, seconds, shown):
    data = workbook(rows(cell("A1", seconds / 86_400, 1) + cell("B1", 1.5 / 86_400, 2)), styles=in_format(code))
    assert read(data).markdown.startswith(f"| {shown} | 00:01.5 |")


def test_merged_cells_are_repeated_but_titles_and_spacing_are_not():
    lines = rows(
        cell("A1", "Locks"),
        cell("A2", "River") + cell("C2", "Boats") + cell("D2", "stale"),
        cell("A3", "Lode") + cell("C3", 1) + cell("D3", 2),
        cell("C4", 3) + cell("D4", 4),
    )
    merges = "".join(f'<mergeCell ref="{area}"/>' for area in ("A1:D1", "A2:B2", "C2:D2", "A3:B1048576"))
    assert read(workbook(lines, f"<mergeCells>{merges}</mergeCells>")).markdown == (
        "Locks\n\n| River | Boats | Boats |\n| --- | --- | --- |\n| Lode | 1 | 2 |\n| Lode | 3 | 4 |"
    )


def test_links():
    formula = '<f t="shared" si="0">HYPERLINK("https://example.com/"&amp;A2, $A$2)</f>'
    lines = rows(
        cell("A1", "a](b) | c") + cell("B1", 0.5, 1) + cell("C1", "Script"),
        cell("A2", "x") + f'<c r="B2">{formula}</c>' + cell("C2", "Within"),
        cell("A3", "y") + '<c r="B3" t="str"><f t="shared" si="0"/><v>Saved</v></c>',
    )
    listed = '<hyperlink ref="A1:B1" r:id="r0" location="top"/><hyperlink ref="C1" r:id="r1"/>'
    listed += '<hyperlink ref="C2" location="A!A1"/>'
    data = workbook(lines, f"<hyperlinks>{listed}</hyperlinks>", in_format("0%"))
    targets = relations("hyperlink", ["plan (1).pdf", "javascript:alert(1)"], "External")
    data = with_parts(data, {"xl/worksheets/_rels/sheet1.xml.rels": targets})
    plan = "https://example.com/plan%20%281%29.pdf#top"
    assert read(data, url="https://example.com/").markdown.split("\n") == [
        f"| [a\\](b) \\| c]({plan}) | [50%]({plan}) | Script |",
        "| --- | --- | --- |",
        "| x | [x](https://example.com/x) | Within |",
        "| y | [Saved](https://example.com/y) |  |",
    ]
    assert "example.com" not in read(data, links=False).markdown


def test_text_boxes_follow_the_table_unless_they_are_hidden():
    def box(words, row, about=""):
        shape = f"<xdr:nvSpPr><xdr:cNvPr {about}/></xdr:nvSpPr><xdr:txBody><a:p><a:r><a:t>{words}</a:t></a:r></a:p>"
        corner = f"<xdr:from><xdr:row>{row}</xdr:row></xdr:from>"
        return f"<xdr:oneCellAnchor>{corner}<xdr:sp>{shape}</xdr:txBody></xdr:sp></xdr:oneCellAnchor>"

    parts = {
        "xl/worksheets/_rels/sheet1.xml.rels": relations("drawing", ["../drawing.xml"]),
        "xl/drawing.xml": part("xdr:wsDr", box("# Low", 9) + box("High", 1) + box("Obey", 2, 'hidden="1"')),
    }
    data = workbook(rows(cell("B1", 7)), '<cols><col min="1" max="1" hidden="1"/></cols><drawing r:id="r0"/>')
    assert read(with_parts(data, parts)).markdown == "| 7 |\n| --- |\n\nHigh\n\n\\# Low"
