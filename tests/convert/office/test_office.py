import struct

import pytest

from fetchwell import extract
from tests.convert.builders import docx, epub, odf, paragraph, pptx, run, xlsx, zipped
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
        (SMALL[:-40], "no_content", "its end is missing"),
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
