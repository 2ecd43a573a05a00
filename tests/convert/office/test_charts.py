import pytest

from tests.convert.builders import docx, odf, paragraph, part, relations, run, with_parts
from tests.convert.office.parts import cell, read, workbook

REFERENCE = '<c:chart r:id="r0"/>'
EXTENDED = 'xmlns:cx="http://schemas.microsoft.com/office/drawing/2014/chartex"'


def points(values):
    return "".join(
        f'<c:pt idx="{at}"><c:v>{value}</c:v></c:pt>' for at, value in enumerate(values) if value is not None
    )


def numbers(role, *values, code="General"):
    return f"<c:{role}><c:numCache><c:formatCode>{code}</c:formatCode>{points(values)}</c:numCache></c:{role}>"


def words(*levels):
    return f"<c:cat>{''.join(f'<c:lvl>{points(level)}</c:lvl>' for level in levels)}</c:cat>"


def series(name, *data):
    return f"<c:ser><c:tx><c:v>{name}</c:v></c:tx>{''.join(data)}</c:ser>"


def title(text):
    return f"<c:title><a:p><a:r><a:t>{text}</a:t></a:r></a:p></c:title>"


def chart(*listed, axes="", above=""):
    plot = f"<c:plotArea><c:barChart>{''.join(listed)}</c:barChart>{axes}</c:plotArea>"
    return part("c:chartSpace", f"<c:chart>{above}{plot}</c:chart>")


def in_word(space, body=f"<w:p><w:r><w:drawing>{REFERENCE}</w:drawing></w:r></w:p>"):
    parts = {"word/_rels/document.xml.rels": relations("chart", ["chart.xml"]), "word/chart.xml": space}
    return read(with_parts(docx(body), parts)).markdown.replace("| --- ", "").replace("\n|\n", "\n")


@pytest.mark.parametrize(
    ("space", "shown"),
    [
        (
            chart(series("a|b", words("xyz"), numbers("val", 0.1, None, 0.35, code="0%"))),
            "|  | a\\|b |\n| x | 10% |\n| y |  |\n| z | 35% |",
        ),
        (
            chart(series("A", words(["Q1", "Q2", "Q1"], [2023, None, 2024]), numbers("val", 1, 2, 3))),
            "|  | A |\n| 2023 Q1 | 1 |\n| 2023 Q2 | 2 |\n| 2024 Q1 | 3 |",
        ),
        (
            chart(
                series("A", numbers("cat", 45383), numbers("val", 2.1500000000000004)),
                axes=f"<c:valAx>{title('Metres')}</c:valAx><c:dateAx>{title('Day')}</c:dateAx>",
                above=title("Level"),
            ),
            "**Level**\n\nValues: Metres\n\n| Day | A |\n| 2024-04-01 | 2.15 |",
        ),
        (
            chart(
                series("A", numbers("xVal", 1.5), numbers("yVal", 412), numbers("bubbleSize", 9)),
                series("B", numbers("xVal", 2.5), numbers("yVal", "#N/A")),
            ),
            "| Series | X | Y | Size |\n| A | 1.5 | 412 | 9 |\n| B | 2.5 | #N/A |  |",
        ),
    ],
    ids=["gaps", "levels", "dates", "bubbles"],
)
def test_what_a_chart_plots(space, shown):
    assert in_word(space) == shown


def test_a_waterfall_replaces_its_apology():
    space = (
        f'<cx:chartSpace {EXTENDED}><cx:chartData><cx:data id="0"><cx:strDim>'
        '<cx:lvl><cx:pt idx="0">Fees</cx:pt></cx:lvl></cx:strDim>'
        '<cx:numDim><cx:lvl><cx:pt idx="0">7</cx:pt></cx:lvl></cx:numDim></cx:data></cx:chartData><cx:chart>'
        '<cx:plotArea><cx:series><cx:dataId val="0"/></cx:series></cx:plotArea></cx:chart></cx:chartSpace>'
    )
    choice = (
        '<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"><mc:Choice>'
        f'<w:drawing><cx:chart {EXTENDED} r:id="r0"/></w:drawing></mc:Choice>'
        "<mc:Fallback><w:t>Not available</w:t></mc:Fallback></mc:AlternateContent>"
    )
    assert in_word(space, f"<w:p><w:r>{choice}</w:r></w:p>") == "|  |  |\n| Fees | 7 |"


def test_a_chart_in_a_cell_follows_its_table():
    cells = f"<w:tc>{paragraph(run('a'))}</w:tc><w:tc><w:p><w:r><w:drawing>{REFERENCE}</w:drawing></w:r></w:p></w:tc>"
    shown = in_word(chart(series("A", numbers("val", 7))), f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>")
    assert shown.endswith("|\n\n|  | A |\n| 1 | 7 |") and "| a |" in shown


@pytest.mark.parametrize(
    ("sheet", "shown"), [("A", "(Chart of Rise, from the cells)"), ("'B c'", "|  | Rise |\n| --- | --- |\n| 1 | 9 |")]
)
def test_a_sheets_chart_gives_only_the_data_that_is_not_in_sight(sheet, shown):
    sheets = '<sheet name="A" r:id="r0"/><sheet name="B c" state="hidden" r:id="r1"/>'
    parts = {
        "xl/workbook.xml": part("workbook", f"<sheets>{sheets}</sheets>"),
        "xl/_rels/workbook.xml.rels": relations("worksheet", ["worksheets/sheet1.xml", "hidden.xml"]),
        "xl/hidden.xml": part("worksheet", f'<sheetData><row r="1">{cell("A1", 9)}</row></sheetData>'),
        "xl/worksheets/_rels/sheet1.xml.rels": relations("drawing", ["../drawing.xml"]),
        "xl/drawing.xml": part("xdr:wsDr", f"<xdr:graphicFrame>{REFERENCE}</xdr:graphicFrame>"),
        "xl/_rels/drawing.xml.rels": relations("chart", ["chart.xml"]),
        "xl/chart.xml": chart(series("Rise", f"<c:val><c:f>{sheet}!$A$1:$A$2</c:f></c:val>")),
    }
    data = with_parts(workbook(f'<row r="1">{cell("A1", 7)}</row>', '<drawing r:id="r0"/>'), parts)
    assert read(data).markdown == f"| 7 |\n| --- |\n\n{shown}"


@pytest.mark.parametrize(
    ("domain", "shown"),
    [
        ("", "|  | Head | Flow |\n| --- | --- | --- |\n| May | 1.5 | 412 |"),
        (
            '<chart:domain table:cell-range-address="local-table.$B$2:.$B$2"/>',
            "|  | Flow |\n| --- | --- |\n| 1.5 | 412 |",
        ),
    ],
)
def test_opendocument(domain, shown):
    rows = "".join(
        f"<table:table-row>{''.join(f'<table:table-cell><text:p>{text}</text:p></table:table-cell>' for text in row)}"
        "</table:table-row>"
        for row in (("", "Head", "Flow"), ("May", 1.5, 412))
    )
    ranges = 'chart:values-cell-range-address="local-table.$C$2" chart:label-cell-address="local-table.$C$1"'
    plot = f"<chart:title><text:p>Weir</text:p></chart:title><chart:series {ranges}>{domain}</chart:series>"
    whole = f"<chart:chart>{plot}<table:table>{rows}</table:table></chart:chart>"
    frame = f"<draw:frame><draw:object>{whole}</draw:object></draw:frame>"
    assert read(odf("", f"<text:p>See{frame}</text:p>")).markdown == f"See\n\n**Weir**\n\n{shown}"
