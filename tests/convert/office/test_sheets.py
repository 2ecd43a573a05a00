from fetchwell import extract
from tests.convert.builders import epub, part, with_parts, xlsx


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
