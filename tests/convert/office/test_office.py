import struct

import pytest

from fetchwell import extract
from tests.convert.builders import docx, epub, odf, paragraph, part, pptx, run, with_parts, xlsx, zipped
from tests.convert.office.parts import odf_style
from tests.support import fails

RAISED = '<w:vertAlign w:val="superscript"/>'
ODF_RAISED = """<style:style style:name="T1" style:family="text">
<style:text-properties style:text-position="super 58%"/></style:style>"""


@pytest.mark.parametrize(
    "data",
    [
        docx(paragraph(run("10"), run("4", RAISED), run("2", RAISED))),
        pptx('<a:r><a:t>10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>42</a:t></a:r>'),
        xlsx({"A1": '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>42</t></r>'}),
        epub("<p>10<sup class='x'>42</sup></p>", "Powers"),
        odf(ODF_RAISED, '<text:p>10<text:span text:style-name="T1">42</text:span></text:p>'),
        rb"{\rtf1\ansi 10{\super 42}\par}",
    ],
    ids=["docx", "pptx", "xlsx", "epub", "odt", "rtf"],
)
def test_a_power_does_not_become_more_digits(data):
    assert "10<sup>42</sup>" in extract(data).markdown


def test_hidden_text_is_left_out_but_not_text_that_was_once_hidden():
    once = "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"
    data = docx(paragraph(run("a"), run("X", "<w:vanish/>"), run("b", '<w:vanish w:val="0"/>'), run("c\u200b", once)))
    assert extract(data).markdown == "abc"


def test_links_follow_the_rules_for_pages():
    links = "".join(f'<w:hyperlink r:id="r{n}">{run(name)}</w:hyperlink>' for n, name in enumerate(("safe", "script")))
    data = docx(paragraph(links), links=["../tides", "javascript:alert"])
    assert extract(data, "https://example.com/a/b.docx").markdown == "[safe](https://example.com/tides)script"
    assert extract(data, links=False).markdown == "safescript"


def test_a_tables_first_row_is_its_header():
    rows = "".join(
        f"<w:tr>{''.join(f'<w:tc>{paragraph(run(cell))}</w:tc>' for cell in cells)}</w:tr>"
        for cells in (("Port", "a | b"), ("Hull", ""))
    )
    assert extract(docx(f"<w:tbl>{rows}</w:tbl>")).markdown == "| Port | a \\| b |\n| --- | --- |\n| Hull |  |"


@pytest.mark.parametrize(("own", "title"), [("Tides & times", "Tides & times"), ("Document1", "High *water*")])
def test_title(own, title):
    assert extract(docx(paragraph(run("High *water*")), title=own)).title == title


def test_slides_are_marked():
    page = extract(pptx("<a:r><a:t>Ebb</a:t></a:r>", "", "<a:r><a:t>Flood</a:t></a:r>"))
    assert page.markdown == "--- Slide 1 ---\n\nEbb\n\n--- Slide 2 ---\n\n--- Slide 3 ---\n\nFlood"
    assert page.markdown[page.anchors["slide=3"] :] == "--- Slide 3 ---\n\nFlood"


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


def test_an_epub_loses_hidden_text_and_links_within_itself():
    body = '<p><a href="#n">Note</a><span hidden="">X</span></p><p id="n">End</p><pre>[a](#b)</pre>'
    page = extract(epub(body, "Almanac"))
    assert page.markdown == "# Almanac\n\nNote\n\nEnd\n\n```\n[a](#b)\n```"
    assert (page.title, page.language) == ("Almanac", "en")


def with_field(data, offset, layout, value):
    """Overwrite a field of every entry in the archive's directory."""
    head, *entries = data.split(b"PK\x01\x02")
    field = struct.pack(layout, value)
    return b"PK\x01\x02".join([head, *(e[: offset - 4] + field + e[offset - 4 + len(field) :] for e in entries)])


SMALL = docx(paragraph(run("Tides")))


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (with_field(SMALL, 24, "<I", 2**30), "too_large", "unpacks to more than 128 MB"),
        (with_field(docx(" " * 2**22), 24, "<I", 100), "no_content", "damaged"),
        (with_field(SMALL, 8, "<H", 1), "no_content", "locked"),
        (docx("<w:sdt>" * 5000, "</w:sdt>" * 5000), "too_large", "nested too deeply"),
        (xlsx({"A1": "<t>a</t>", "XFD1048576": "<t>z</t>"}), "too_large", "too many cells"),
        (SMALL[:-40], "no_content", "damaged"),
        (docx(paragraph()), "no_content", "blank"),
        (pptx("", ""), "no_content", "blank"),
        (zipped({"notes.txt": "Tides"}), "no_content", "ZIP archive"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "no_content", "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"), "no_content", "locked"),
    ],
    ids=range(11),
)
def test_bad_input_names_the_cause(data, error, cause):
    with fails(error, cause):
        extract(data)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<w:t>3</w:t><w:noBreakHyphen/><w:t>4</w:t>", "3-4"),
        ('<w:t>5</w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t>', "5μg"),
        ('<w:sym w:char="F0B3" w:font="Symbol"/><w:sym w:font="Wingdings" w:char="F0FE"/>', "≥☑"),
        ('<w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>m\uf0b1\uf0e5</w:t>', "μ±∑"),
        ('<w:rPr><w:rStyle w:val="Up"/></w:rPr><w:t>4</w:t>', "<sup>4</sup>"),
        ('<w:rPr><w:rStyle w:val="Up"/><w:vertAlign w:val="baseline"/></w:rPr><w:t>4</w:t>', "4"),
    ],
)
def test_word_signs_and_styles_read_as_they_are_shown(content, expected):
    styles = part("w:styles", f'<w:style w:type="character" w:styleId="Up"><w:rPr>{RAISED}</w:rPr></w:style>')
    data = with_parts(docx(paragraph(run("x"), f"<w:r>{content}</w:r>")), {"word/styles.xml": styles})
    assert extract(data).markdown == "x" + expected


def test_word_headers_in_use_are_read_but_not_page_numbers():
    kinds = [("header", "default"), ("header", "first"), ("footer", "default")]
    used = "".join(f'<w:{kind}Reference w:type="{pages}" r:id="r{n}"/>' for n, (kind, pages) in enumerate(kinds))
    margins = {
        "word/header1.xml": part("w:hdr", paragraph(run("Draft & "), run("unchecked"))),
        "word/header2.xml": part("w:hdr", paragraph(run("Unused"))),
        "word/footer1.xml": part("w:ftr", paragraph(f'<w:fldSimple w:instr="PAGE">{run("1")}</w:fldSimple>')),
    }
    data = docx(paragraph(run("Tides")), f"<w:sectPr>{used}</w:sectPr>", links=[name[5:] for name in margins])
    assert extract(with_parts(data, margins)).markdown == "Tides\n\nPage header: Draft & unchecked"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (rb"10\super 4\nosupersub  of H\sub 2\plain O", "10<sup>4</sup> of H<sub>2</sub>O"),
        (rb"10{\super {\i \u8722?}4}", "10*<sup>−</sup>*<sup>4</sup>"),
        (rb"In {\deleted 30}{\revised 60} days", "In 60 days"),
        (rb"a\v X\{\'e9{\b Y}\v0 b\\v", r"ab\v"),
    ],
)
def test_rtf_settings_hold_until_undone(source, expected):
    assert extract(rb"{\rtf1\ansi %s\par}" % source).markdown.replace("\\\\", "\\") == expected


def test_a_books_style_sheet_can_raise_text():
    book = epub('<p>10<span class="a up">4</span><span style="vertical-align: sub">n</span></p>', "Powers")
    assert (
        "10<sup>4</sup><sub>n</sub>" in extract(with_parts(book, {"a.css": ".up { vertical-align: super }"})).markdown
    )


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


def test_a_formula_without_a_value_is_shown_and_red_becomes_a_minus():
    cells = '<c r="A1"><f>1+2</f><v></v></c><c r="B1"><f>1+3</f><v>4</v></c><c r="C1" s="1"><v>-3</v></c>'
    formats = '<numFmts><numFmt numFmtId="164" formatCode="0.0;[Red]0.0"/></numFmts>'
    parts = {
        "xl/worksheets/sheet1.xml": part("worksheet", f'<sheetData><row r="1">{cells}</row></sheetData>'),
        "xl/styles.xml": part("styleSheet", f'{formats}<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>'),
    }
    assert extract(with_parts(xlsx({}), parts)).markdown.startswith("| =1+2 | 4 | -3.0 |")


@pytest.mark.parametrize(
    ("above", "expected"),
    [("Account,12\n\n", "Account: 12\n\n| Day |"), ("Account:,12\n", "Account: 12\n\n| Day |"), ("a,b\n", "| a | b |")],
)
def test_facts_above_a_header_are_not_the_header(above, expected):
    assert extract(f"{above}Day,In,Out\n1,2,3\n", content_type="text/csv").markdown.startswith(expected)
