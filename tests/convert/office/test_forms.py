from pathlib import Path

import pytest

from fetchwell import extract
from tests.convert.builders import docx, odf, paragraph, run
from tests.convert.office.parts import read

MENU = '<w:listEntry w:val="Short"/><w:listEntry w:val="Long"/></w:ddList>'


def field(form="", code="", result="", look=""):
    return (
        f'<w:r><w:rPr>{look}</w:rPr><w:fldChar w:fldCharType="begin"><w:ffData>{form}</w:ffData></w:fldChar></w:r>'
        f'<w:r><w:instrText>{code}</w:instrText></w:r><w:r><w:fldChar w:fldCharType="separate"/></w:r>{run(result)}'
        '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (field('<w:checkBox><w:default w:val="1"/></w:checkBox>'), "☒"),
        (field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'), "☐"),
        (field("<w:checkBox><w:checked/></w:checkBox>", result="X"), "☒"),
        (field(f"<w:ddList>{MENU}"), "Short"),
        (field(f'<w:ddList><w:result w:val="1"/>{MENU}', result="Long"), "Long"),
        (field(f'<w:ddList><w:result w:val="9"/>{MENU}'), ""),
        (field(f"<w:ddList>{MENU}", look="<w:vanish/>"), ""),
        (field("<w:textInput/>", "FORMTEXT", "Heron"), "Heron"),
        (field(code=r"EQ \* jc2 \o\ad(\s\up 9(すいもん),水門)"), "水門(すいもん)"),
        (field(code="MACROBUTTON None Sign here"), "Sign here"),
        (control('<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>', run("R")), "☒"),
        (control('<w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>', run("☐")), "☐"),
        ('<w:r><w:sym w:font="Wingdings 2" w:char="F052"/></w:r>', "☑"),
        (f"<w:r><w:ruby><w:rt>{run('mén')}</w:rt><w:rubyBase>{run('门')}</w:rubyBase></w:ruby></w:r>", "门(mén)"),
    ],
    ids=range(14),
)
def test_word(content, shown):
    assert read(docx(paragraph(run("a"), content, run("z")))).markdown == f"a{shown}z"


def test_the_rows_of_a_repeating_section():
    head, *rows = (
        f"<w:tr><w:tc>{paragraph(run(a))}</w:tc><w:tc>{paragraph(run(b))}</w:tc></w:tr>" for a, b in ("ab", "cd", "ef")
    )
    table = f"<w:tbl>{head}{control('', ''.join(control('', row) for row in rows))}</w:tbl>"
    assert read(docx(table)).markdown.endswith("| c | d |\n| e | f |")


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        (r"FORMCHECKBOX {\*\formfield{\fftype1\ffres25\ffdefres1}}", "☒"),
        (r"FORMCHECKBOX {\*\formfield{\fftype1\ffres0\ffdefres1}}", "☐"),
        (r"FORMDROPDOWN {\*\formfield{\fftype2\ffres1{\*\ffl Short}{\*\ffl Long}}}", "Long"),
        (r"EQ \\o\\ad(\\s\\up 9({\fs10 men}),\u27700?)", "水(men)"),
    ],
)
def test_rtf(code, shown):
    assert read(rb"{\rtf1 a{\field{\*\fldinst %s}{\fldrslt }}z\par}" % code.encode()).markdown == f"a{shown}z"


def mark(kind, *settings):
    listed = "".join(f'<field:param field:name="{name}" field:value="{value}"/>' for name, value in settings)
    return f'<field:fieldmark field:type="vnd.oasis.opendocument.field.{kind}">{listed}</field:fieldmark>'


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (mark("FORMCHECKBOX", ("Checkbox_Checked", "true")), "☒"),
        (mark("FORMDROPDOWN", *(("Dropdown_ListEntry", size) for size in "SL"), ("Dropdown_Selected", 1)), "L"),
        ("<text:ruby><text:ruby-base>门</text:ruby-base><text:ruby-text>mén</text:ruby-text></text:ruby>", "门(mén)"),
        ('<draw:control draw:control="box"/>', "☒ Power "),
        ('<draw:control draw:control="text"/>', "Heron"),
        ('<draw:control draw:control="text" draw:display="none"/>', ""),
        ('<draw:control draw:control="list"/>', "Long"),
        ('<draw:control draw:control="secret"/>', ""),
    ],
    ids=range(8),
)
def test_opendocument(content, shown):
    form = (
        '<office:forms><form:form><form:checkbox xml:id="box" form:label="Power" form:current-state="checked"/>'
        '<form:text form:id="text" form:value="Name" form:current-value="Heron"/>'
        '<form:password xml:id="secret" form:value="x"/><form:listbox xml:id="list"><form:option form:label="Short"/>'
        '<form:option form:label="Long" form:current-selected="true"/></form:listbox></form:form></office:forms>'
    )
    assert read(odf("", f"{form}<text:p>a{content}z</text:p>")).markdown == f"a{shown}z"


def test_activex_controls():
    """The file was saved by LibreOffice 7.4."""
    page = extract((Path(__file__).parent / "activex.docx").read_bytes(), workers=0)
    assert page.markdown.split("\n\n")[-3:] == ["☒ Shore power", "☐ Winter storage", "Boat: Grey Heron"]
