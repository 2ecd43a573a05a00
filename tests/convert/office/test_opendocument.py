from fetchwell import extract
from tests.convert.builders import odf, part, pptx, with_parts
from tests.convert.office.parts import odf_style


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
