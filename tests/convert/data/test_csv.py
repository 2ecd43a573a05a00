import pytest

from fetchwell import extract
from fetchwell.convert import convert
from fetchwell.core.models import Source
from fetchwell.core.options import Style

TABLE = "| Port | Höhe |\n| --- | --- |\n| Köln, Süd | 007 |\n| Hull | -1,5 |"
COMMAS = 'Port,Höhe\n"Köln, Süd",007\nHull,"-1,5"\n'
SEMICOLONS = "Port;Höhe\nKöln, Süd;007\nHull;-1,5\n"


@pytest.mark.parametrize(
    "data",
    [
        COMMAS.encode(),
        COMMAS.encode("utf-8-sig"),
        COMMAS.replace("\n", "\r").encode(),
        COMMAS.replace("\n", "\r\n\r\n").encode(),
        COMMAS.replace("\n", ",,\n,,,\n").encode(),
        b'Port, H\xc3\xb6he\n"K\xc3\xb6ln, S\xc3\xbcd", 007\nHull , "-1,5"',
        SEMICOLONS.encode("cp1252"),
        f"sep=;\n{SEMICOLONS}".encode(),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        SEMICOLONS.replace(";", "|").encode(),
    ],
    ids=range(10),
)
def test_csv_as_people_save_it(data):
    assert extract(data, content_type="text/csv").markdown == TABLE


def test_a_title_above_the_header_is_a_caption():
    page = extract(f"Tides;\n\n{SEMICOLONS}", content_type="text/csv")
    assert (page.title, page.markdown) == ("Tides", f"Tides\n\n{TABLE}")


def test_an_unlabelled_table_is_recognised_and_prose_is_not():
    assert extract(COMMAS).markdown == TABLE
    verse = "Ebb, flood\nNeap, spring\nHigh, low"
    assert extract(verse).markdown == verse


def test_ragged_rows_and_line_breaks_lose_nothing():
    markdown = extract('a,b\n"x\ny",|,extra\n1\n', content_type="text/csv").markdown
    assert markdown == "| a | b |  |\n| --- | --- | --- |\n| x<br>y | \\| | extra |\n| 1 |  |  |"


def test_one_very_wide_row_does_not_widen_the_others():
    data = "x," * 5000 + "\n" + "1,2\n" * 5000
    assert len(extract(data, content_type="text/csv").markdown) < 4 * len(data)


@pytest.mark.parametrize("rows", [3, 50_000])
def test_a_quote_that_is_never_closed_swallows_no_rows(rows):
    page = extract('a,b\n"1,2\n' + "3,4\n" * rows, content_type="text/csv")
    assert page.markdown.count("\n3,4") == rows
    assert "never closed" in page.notices[0]


def test_quotes_in_unquoted_tab_separated_values_are_kept():
    assert extract('a\tb\n"Ebb" tide\t5"\n', content_type="text/csv").markdown.endswith('| "Ebb" tide | 5" |')


def test_a_row_that_was_cut_is_left_out():
    page = convert(Source(data=b"a,b\n1,1000\n2,10", content_type="text/csv", truncated=True), Style())
    assert page.markdown.endswith("| 1 | 1000 |")


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("# From: Hull, Dover\n#\nday,in,out\n1,2,3", "From: Hull, Dover\n\n| day | in | out |"),
        ("# Tides\n#,port\n1,Hull", "Tides\n\n| # | port |"),
        ("Height\n1,5\n-2,25\n", "| Height |\n| --- |\n| 1,5 |\n| -2,25 |"),
        ("port,\nHull,2\nOban,3", "| port |  |\n| --- | --- |\n| Hull | 2 |"),
        (",high\nHull,\nOban,3", "|  | high |\n| --- | --- |\n| Hull |  |"),
    ],
)
def test_neither_comments_nor_values_become_the_header(content, start):
    assert extract(content, content_type="text/csv").markdown.replace("\\#", "#").startswith(start)


@pytest.mark.parametrize(
    ("above", "expected"),
    [("Account,12\n\n", "Account: 12\n\n| Day |"), ("Account:,12\n", "Account: 12\n\n| Day |"), ("a,b\n", "| a | b |")],
)
def test_facts_above_a_header_are_not_the_header(above, expected):
    assert extract(f"{above}Day,In,Out\n1,2,3\n", content_type="text/csv").markdown.startswith(expected)
